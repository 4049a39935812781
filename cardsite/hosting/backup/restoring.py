"""Replaces the database with a backup, in one transaction: a failure changes nothing.

The tables are built as they were in the release that made the backup, filled, and then migrated
as in any upgrade. So this needs no knowledge of old releases.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from cardsite.hosting import cluster, keys, preparing
from cardsite.hosting.backup import archive
from cardsite.hosting.backup.tables import Schema
from cardsite.lib import logs, sql

# All data follows a user, guests included, but for the Solitaire games of 0.1.0's visitors.
_SIGNS_OF_USE = {"accounts_user", "solitaire_game"}
_BAD_ROW = DatabaseError, ValidationError, ValueError, TypeError, OverflowError, RecursionError


def check(header: archive.Header) -> Schema:
    """Refuses a backup that this release, with these settings, could not restore."""
    if settings.SECRET_KEY_IS_GIVEN and header.secret_key != settings.SECRET_KEY:
        raise CommandError(
            "CARDSITE_SECRET_KEY is not the key of the site in this backup. Unset it, and the "
            "site will use the backup's key."
        )
    return Schema(header.migrations, "The backup")


def is_site_in_use() -> bool:
    tables = _SIGNS_OF_USE.intersection(connection.introspection.table_names())
    return any(sql.rows(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)


def restore(backup: archive.Reader, *, replace: bool) -> None:
    schema = check(backup.header)
    with (
        cluster.alone("The site is running. Stop all its processes, then restore."),
        preparing.lock(),
        _all_or_nothing(),
    ):
        if is_site_in_use() and not replace:
            raise CommandError(
                f"{preparing.database_name()} already holds a site's data. To erase it and "
                "restore the backup in its place, add --replace."
            )
        _drop_tables()
        preparing.create_tables(schema.apps, backup.header.migrations)
        _fill_tables(schema, backup)
        _check_references_from_now_on()
        call_command("migrate", interactive=False, verbosity=0)
    keys.use(backup.header.secret_key)


@contextmanager
def _all_or_nothing() -> Iterator[None]:
    try:
        with preparing.one_transaction():
            yield
    except DatabaseError as error:
        raise CommandError(f"The database refused the backup ({logs.first_line(error)}).") from None


def _check_references_from_now_on() -> None:
    """Tables are filled in any order, but PostgreSQL cannot alter one that has checks pending."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def _drop_tables() -> None:
    """By their apps' names, which finds a newer release's tables and spares other programs'."""
    apps = {app for app, _ in MigrationRecorder(connection).applied_migrations()}
    prefixes = tuple(f"{app}_" for app in {*apps, "django"})
    names = [name for name in connection.introspection.table_names() if name.startswith(prefixes)]
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in names:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")


def _fill_tables(schema: Schema, backup: archive.Reader) -> None:
    unfilled = dict(schema.tables)
    for section in backup.sections():
        heading = section.heading
        table = unfilled.pop(heading.table, None)
        if table is None or sorted(heading.columns) != sorted(table.fields):
            raise CommandError(f"The backup's table {heading.table!r} does not fit its release.")
        try:
            table.fill(heading.columns, section.rows)
        except _BAD_ROW as error:
            raise CommandError(
                f"A row of {table.name} cannot be restored ({logs.first_line(error)})."
            ) from None
        table.continue_after(heading.last_id)
    if unfilled:
        raise CommandError(f"The backup lacks the table {min(unfilled)}.")
    connection.check_constraints()
