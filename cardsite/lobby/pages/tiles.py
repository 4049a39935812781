"""The games as the front page and the lobby show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django_stubs_ext import StrOrPromise

from cardsite.lib import catalogue
from cardsite.lobby import games

_ROOM_BUTTONS = "lobby/tile_buttons.html"


@dataclass(frozen=True)
class Tile:
    name: str
    title: StrOrPromise
    blurb: StrOrPromise
    emblem: str
    picture: str = ""
    buttons: str = _ROOM_BUTTONS
    is_extra: bool = False
    links: Sequence[tuple[StrOrPromise, str]] = ()

    @property
    def game(self) -> games.Game[Any] | None:
        return games.registered.get(self.name)


def context() -> dict[str, Any]:
    """For lobby/tiles.html, and the game that "Play now" deals."""
    tiles = {config.label: _tile(config) for config in catalogue.games()}
    for name, game in games.registered.items():
        tiles.setdefault(name, Tile(name, game.title, game.blurb, game.emblem))
    return {
        "featured": next((config for config in catalogue.games() if config.play_now), None),
        "tiles": [tile for tile in tiles.values() if not tile.is_extra],
        "extra_tiles": [tile for tile in tiles.values() if tile.is_extra],
    }


def _tile(config: catalogue.GameConfig) -> Tile:
    return Tile(
        name=config.label,
        title=config.verbose_name,
        blurb=config.blurb,
        emblem=config.emblem,
        picture=config.picture,
        buttons=config.buttons or _ROOM_BUTTONS,
        is_extra=config.is_extra,
        links=config.links,
    )
