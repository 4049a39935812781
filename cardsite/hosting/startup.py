"""Makes the database ready to serve, safely when several processes start at once."""

import logging

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from cardsite.hosting import keys, preparing
from cardsite.hosting.admin import saved
from cardsite.hosting.backup import folder
from cardsite.lib import catalogue, logs
from cardsite.lib.site_settings import SETTINGS, site

logger = logging.getLogger(__name__)


def prepare_database() -> None:
    _check_games_off()
    with preparing.lock():
        migrate()
        keys.check()
        saved.reload()


def migrate() -> None:
    try:
        executor = MigrationExecutor(connection)
        applied = executor.loader.applied_migrations
        preparing.refuse_newer(executor.loader, applied, "The database")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if not applied:
            _create_tables(executor)
        elif connection.vendor == "postgresql":
            call_command("migrate", interactive=False, verbosity=0)
        else:
            if keys.is_recorded():
                _copy_before_upgrade()
            # In one transaction, so that a failure leaves what the previous release can open.
            with preparing.one_transaction():
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(
            f"{preparing.database_name()}: cannot prepare the database ({logs.first_line(error)})."
        ) from None


def _create_tables(executor: MigrationExecutor) -> None:
    with preparing.one_transaction():
        preparing.create_tables(apps, executor.loader.disk_migrations)
        for app in apps.get_app_configs():
            create_permissions(app, verbosity=0)


def _copy_before_upgrade() -> None:
    keys.check()
    try:
        path = folder.make("before-upgrade")
    except CommandError as error:
        raise CommandError(
            f"The database needs an upgrade, and no backup could be made first. {error} "
            "Mend that, or run `cardsite migrate` to upgrade without one."
        ) from None
    logger.info("Upgrading the database. The previous release can restore %s", path)


def _check_games_off() -> None:
    names = [game.label for game in catalogue.games()]
    if SETTINGS["games_off"].given and not site.games_off < set(names):
        raise CommandError(f"CARDSITE_GAMES_OFF must name some, not all, of: {', '.join(names)}.")
