"""Writes the whole database as it stood at one moment, without holding up any game."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from cardsite.hosting import keys, preparing
from cardsite.hosting.backup import archive
from cardsite.hosting.backup.tables import Row, Schema
from cardsite.lib import logs

# Passes rows on. It may pause between them, or stop the backup with an error.
Watch = Callable[[Iterable[Row]], Iterable[Row]]


def save(file: IO[bytes], watch: Watch = iter) -> int:
    """Returns how many rows it saved. It migrates nothing, so it is safe before an upgrade."""
    preparing.open_database()
    with _snapshot():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        schema = Schema(migrations, "The database")
        if not keys.is_recorded():
            raise CommandError(
                f"{preparing.database_name()} holds no site. Run this with the same settings, and "
                "as the same user, as `cardsite serve`."
            )
        keys.check()
        header = archive.Header(
            made_at=timezone.now(), secret_key=settings.SECRET_KEY, migrations=migrations
        )
        sections = (
            archive.Section(
                archive.Heading(table=name, columns=list(table.fields), last_id=table.last_id()),
                watch(table.rows()),
            )
            for name, table in schema.tables.items()
        )
        return archive.write(file, header, sections)


def save_as(path: Path, watch: Watch = iter) -> int:
    """The file appears, or replaces an older one, only once it is on disk and read back."""
    with reporting_failures(path):
        handle, name = tempfile.mkstemp(dir=path.resolve().parent, prefix=f".{path.name}.")
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                rows = save(file, watch)
                file.flush()
                os.fsync(handle)
            read_through(draft, watch)
            draft.replace(path.resolve())
        finally:
            draft.unlink(missing_ok=True)
    return rows


def read_through(path: Path, watch: Watch = iter) -> archive.Header:
    """Refuses a backup that is damaged anywhere."""
    with path.open("rb") as file:
        backup = archive.Reader(file)
        for section in backup.sections():
            for _row in watch(section.rows):
                pass
    return backup.header


@contextmanager
def reporting_failures(target: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"Cannot write {target} ({error.strerror}).") from None
    except DatabaseError as error:
        raise CommandError(f"The database failed ({logs.first_line(error)}).") from None


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # Not ``atomic``: on this site that begins by taking SQLite's one write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
