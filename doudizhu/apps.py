"""Registers Dou Dizhu with the lobby and with accounts."""

from django.utils.translation import gettext_lazy as _

from cardsite.lib import catalogue


class DouDizhuConfig(catalogue.GameConfig):
    name = "doudizhu"
    verbose_name = _("Dou Dizhu")
    blurb = _("China’s favourite card game: two farmers race the landlord to an empty hand.")
    emblem = "BJ LJ 2S 2H 2C 2D"
    has_leaderboard = True
    room_game = "doudizhu.table.game.DouDizhu"
    api_router = "doudizhu.api.router"
    refusals = "doudizhu.refusals.REFUSALS"

    def ready(self) -> None:
        from accounts import registry
        from cards_core.doudizhu import bots
        from cardsite.live import compute, periodic
        from cardsite.lobby.pages import home_items
        from doudizhu import profiles
        from doudizhu.home import play
        from doudizhu.replays import reviews

        super().ready()
        home_items.panels[self.label] = play.panel
        compute.warm_up_with(bots.warm_up, is_live=True)
        periodic.every(0.5, reviews.work)
        registry.profile_panels.append(
            registry.ProfilePanel("doudizhu/profile_panel.html", profiles.panel, order=10)
        )
