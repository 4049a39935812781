"""Finds what each app keeps about a user, and starts this app's periodic jobs."""

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players")

    def ready(self) -> None:
        from accounts import presence, receivers, refusals, sockets  # noqa: F401
        from accounts.data import (
            deletion,
            pruning,
        )
        from accounts.mail import queue
        from cardsite.live import periodic

        autodiscover_modules("user_data")
        periodic.every(1, presence.keep_up)
        periodic.every(sockets.NEWS_SECONDS, sockets.spread_news)
        periodic.every(sockets.HEARTBEAT_SECONDS, sockets.check_logins)
        periodic.every(0.5, queue.keep_sending)
        periodic.every_in_thread(3600, pruning.prune)
        periodic.every_in_thread(300, deletion.finish_interrupted)
