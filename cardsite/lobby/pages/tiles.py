"""The games as the home page shows them."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from cardsite.lib import catalogue
from cardsite.lobby import games


@dataclass(frozen=True)
class Tile:
    name: str
    title: StrOrPromise
    blurb: StrOrPromise
    emblem: str
    picture: str
    # A POST there starts a game.
    play_url: str
    links: list[tuple[StrOrPromise, str]]


def offered() -> list[Tile]:
    """The main games first. A game that has registered without a ``GameConfig`` has a tile too."""
    configs = sorted(catalogue.offered(), key=lambda config: config.is_extra)
    tiles = {config.label: _of_config(config) for config in configs}
    for name, game in games.registered.items():
        if name not in tiles and catalogue.is_on(name):
            play_url, links = _ways_into_rooms(name)
            tiles[name] = Tile(name, game.title, game.blurb, game.emblem, "", play_url, links)
    return list(tiles.values())


def _of_config(config: catalogue.GameConfig) -> Tile:
    play_url, links = _ways_into_rooms(config.label) if config.room_game else ("", [])
    return Tile(
        name=config.label,
        title=config.verbose_name,
        blurb=config.blurb,
        emblem=config.emblem,
        picture=config.picture,
        play_url=reverse(config.play_now) if config.play_now else play_url,
        links=links + [(label, reverse(url_name)) for label, url_name in config.links],
    )


def _ways_into_rooms(name: str) -> tuple[str, list[tuple[StrOrPromise, str]]]:
    solo = games.named(name).solo_url
    play_url = reverse(solo) if solo else reverse("lobby:bots", args=[name])
    return play_url, [(_("With friends"), reverse("lobby:new", args=[name]))]
