"""Starts the hosting app's periodic jobs."""

from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "cardsite.hosting"

    def ready(self) -> None:
        from cardsite.hosting.admin import saved
        from cardsite.hosting.backup import nightly
        from cardsite.live import database, periodic

        periodic.every(saved.RELOAD_SECONDS, lambda: database.read(saved.reload))
        periodic.every(nightly.CHECK_SECONDS, nightly.start_if_due)
