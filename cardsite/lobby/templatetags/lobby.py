"""The top bar's places, and the bots' levels for any page that offers or names a bot."""

from django import template
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from cardsite.lib import catalogue
from cardsite.lobby import bots
from cardsite.lobby.pages import home_items

register = template.Library()

_PLAY = home_items.Place(
    pgettext_lazy("the top bar", "Play"), "lobby:front", "play", 10, "", ("/lobby/",)
)


@register.simple_tag
def bar_places(path: str) -> list[tuple[home_items.Place, str, bool]]:
    """Each place, its address, and whether the page at ``path`` is in it."""
    places = sorted([_PLAY, *home_items.places], key=lambda place: place.order)
    urls = {place: reverse(place.url_name) for place in places if catalogue.is_on(place.game)}
    return [(each, url, path == url or path.startswith(each.paths)) for each, url in urls.items()]


@register.simple_tag
def bot_levels() -> dict[str, dict[str, str]]:
    return {
        level: {"label": str(each.label), "bot_name": str(each.bot_name)}
        for level, each in bots.LEVELS.items()
    }
