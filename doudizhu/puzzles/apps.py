"""Connects puzzles to profiles and the home page."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "doudizhu.puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from accounts import registry
        from cardsite.lobby.pages import home_items
        from doudizhu.puzzles import standings, views

        home_items.add_today(views.today, game="doudizhu", order=20)
        registry.profile_panels.append(
            registry.ProfilePanel("puzzles/profile_panel.html", standings.panel, order=11)
        )
