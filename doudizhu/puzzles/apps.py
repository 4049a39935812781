"""Connects puzzles to profiles."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "doudizhu.puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from accounts import registry
        from doudizhu.puzzles import standings

        registry.profile_panels.append(
            registry.ProfilePanel("puzzles/profile_panel.html", standings.panel, order=11)
        )
