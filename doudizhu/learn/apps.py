"""Gives Learn its place in the top bar."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LearnConfig(AppConfig):
    name = "doudizhu.learn"

    def ready(self) -> None:
        from cardsite.lobby.pages.home_items import Place, places

        paths = ("/doudizhu/learn/", "/doudizhu/puzzles/", "/doudizhu/rules/")
        places.append(Place(_("Learn"), "doudizhu:learn:home", "book", 30, "doudizhu", paths))
