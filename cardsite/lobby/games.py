"""The games that are played in rooms: how pages offer each, and which have registered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.module_loading import import_string
from django_stubs_ext import StrOrPromise

from cards_core import Refusal
from cardsite.lib import catalogue
from cardsite.lobby.table import S, Table, TableGame


@dataclass(frozen=True)
class Option:
    """A field of the options form: a list of ``choices``, else a tick box or a whole number."""

    name: str
    label: StrOrPromise
    choices: Mapping[Any, StrOrPromise] | None = None
    help: StrOrPromise = ""
    # A line on each choice. Such an option is not folded away, but stands above the presets.
    lines: Mapping[Any, StrOrPromise] | None = None


@dataclass(frozen=True)
class Preset:
    label: StrOrPromise
    help: StrOrPromise
    # Those that differ from the defaults. It leaves alone any option that no preset names.
    options: Mapping[str, Any]


class Game(TableGame[S]):
    """A game that is played in rooms, and how pages offer it.

    ``TableGame`` has what runs it. One with fixed seats and turns is a ``TurnBasedGame``.
    """

    # Its tile. These come from its app's ``GameConfig``, if that names it.
    title: StrOrPromise
    blurb: StrOrPromise
    emblem: str
    # The name of the URL to which its tile posts, to start a game without other people.
    solo_url: str
    # The room's page, which extends lobby/room.html.
    template: str
    # A template under the form that opens a room, with other ways to play.
    other_ways = ""
    option_fields: Sequence[Option] = ()
    presets: Sequence[Preset] = ()
    # Those of a room that Quick play opens.
    quick_options: Mapping[str, Any] = {}

    def first_options(self) -> dict[str, Any]:
        """What the form offers someone who has not hosted yet. It may suit their language."""
        return self.options_model().model_dump()

    def describe(self, options: Mapping[str, Any], /) -> list[str]:
        """The game's own options, as short phrases in the reader's language."""
        return []

    def suits_quick_play(self, options: Mapping[str, Any], /) -> bool:
        """Whether Quick play may seat someone in a public room with these options."""
        return True


registered: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    """For a game whose app has no ``GameConfig``: call it from ``ready()``."""
    registered[game.name] = game


def register_catalogue() -> None:
    for config in catalogue.games():
        if config.room_game:
            game = import_string(config.room_game)()
            game.title, game.blurb, game.emblem = config.verbose_name, config.blurb, config.emblem
            register(game)


def named(name: str) -> Game[Any]:
    try:
        return registered[name]
    except KeyError:
        raise Refusal("unknown_game", game=name[:40]) from None


def of(table: Table[Any]) -> Game[Any]:
    return named(table.game.name)
