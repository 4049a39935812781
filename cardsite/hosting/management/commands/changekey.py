"""`cardsite changekey`: replaces the site's secret key, after a leak or a loss."""

import secrets
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from cardsite.hosting import cluster, keys, preparing, startup


class Command(BaseCommand):
    help = (
        "Make CARDSITE_SECRET_KEY, or else a new random key, the site's. "
        "This logs everybody out, and ends the links in mail already sent."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        key = settings.SECRET_KEY if settings.SECRET_KEY_IS_GIVEN else secrets.token_urlsafe(50)
        with (
            cluster.alone("The site is running. Stop all its processes, then change the key."),
            preparing.lock(),
        ):
            # First, or the backup before an upgrade would need the old key.
            if keys.is_recorded():
                keys.record(key)
            keys.use(key)
            startup.migrate()
            keys.check()
        self.stdout.write("The site has a new secret key. Everybody must log in again.")
