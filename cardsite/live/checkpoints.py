"""Copies SQLite's write-ahead log into the database, in a way that cannot corrupt it.

Before 3.51.3, a checkpoint can lose commits if another connection resets the log at that moment
(SQLite's "WAL-reset bug"). Only a connection that holds the write lock resets the log. So none
checkpoints by itself (``wal_autocheckpoint=0``), and the writer holds the lock, writing nothing,
while a second connection makes the checkpoint. That also keeps out views and other processes.
"""

from functools import cached_property

from django.db import DEFAULT_DB_ALIAS, Error, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from cardsite.live import outages

# Moves wait meanwhile, so a checkpoint is kept to a few milliseconds' work.
WRITES_BETWEEN = 100


class Checkpoints:
    """For the writer's thread."""

    _writes = 0

    def count(self, writes: int) -> None:
        self._writes += writes
        if self._writes >= WRITES_BETWEEN:
            self._writes = 0
            try:
                with self._second.cursor() as cursor, transaction.atomic():
                    # The other modes would wait for every reader, such as a backup.
                    cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            except Error as error:
                outages.report(error)

    @cached_property
    def _second(self) -> BaseDatabaseWrapper:
        return connections.create_connection(DEFAULT_DB_ALIAS)
