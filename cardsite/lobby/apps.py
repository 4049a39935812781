"""Connects the lobby to accounts and starts its periodic jobs."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LobbyConfig(AppConfig):
    name = "cardsite.lobby"
    verbose_name = _("Lobby")

    def ready(self) -> None:
        from cardsite.live import periodic
        from cardsite.lobby import games, members, pruning, refusals
        from cardsite.lobby.play import clock, consumer

        refusals.register()
        members.register()
        games.register_catalogue()
        periodic.every(clock.SWEEP_SECONDS, clock.sweep)
        periodic.every(consumer.CATCH_UP_SECONDS, consumer.catch_up)
        periodic.every_in_thread(3600, pruning.prune)
