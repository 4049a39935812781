"""Opens the database for a process that may change its tables, one such process at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.apps.registry import Apps
from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from cardsite.lib import logs

_MIGRATION_LOCK = 0xCA2D5


@contextmanager
def lock() -> Iterator[None]:
    """Opens the database, and waits for any other process that is preparing it."""
    with data_folder_lock():
        open_database()
        with _migration_lock():
            yield


@contextmanager
def data_folder_lock() -> Iterator[None]:
    """Waits for any other process that is preparing the same data folder."""
    with (settings.DATA_DIR / "prepare.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def open_database() -> None:
    try:
        if connection.vendor == "postgresql":
            # The pool would retry until its timeout, and then not say what was wrong.
            with connection.wrap_database_errors:
                driver = connection.Database  # type: ignore[attr-defined]
                driver.connect(**connection.get_connection_params()).close()
        connection.ensure_connection()
    except DatabaseError as error:
        raise CommandError(
            f"{database_name()}: cannot open the database ({logs.first_line(error)})."
        ) from None


def database_name() -> str:
    """How a message names the database: by its setting, never by its password."""
    if connection.vendor == "postgresql":
        return "DATABASE_URL"
    return f"CARDSITE_DATA_DIR ({settings.DATA_DIR})"


@contextmanager
def one_transaction() -> Iterator[None]:
    # SQLite can change tables within a transaction only if its checks were off before it.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def create_tables(apps: Apps, migrations: Iterable[tuple[str, str]]) -> None:
    """Straight from the models. Replaying the migrations that led to them would take seconds."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for migration in migrations:
        recorder.record_applied(*migration)


def refuse_newer(loader: MigrationLoader, applied: Iterable[tuple[str, str]], what: str) -> None:
    """Old code would misread, or damage, tables that a later release has changed."""
    known = set(loader.disk_migrations)
    known.update(old for each in loader.disk_migrations.values() for old in each.replaces)
    if unknown := sorted(set(applied) - known):
        raise CommandError(
            f"{what} is from a newer release of Cardsite (it has the migration "
            f"{'.'.join(unknown[0])}). Upgrade Cardsite, or restore an older backup."
        )


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Processes on different machines share no data folder, so PostgreSQL holds their lock."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
