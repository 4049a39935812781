"""What the lobby needs from a table game, and the games that have registered."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol

from django.utils.module_loading import import_string
from django_stubs_ext import StrOrPromise

from cards_core import Refusal
from cardsite.lib import catalogue
from cardsite.lobby import bots
from cardsite.lobby.schemas import Action, RoomOptions
from cardsite.lobby.table import Awaited, S, Seat, Step, Table, Wait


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


class Rules(Protocol[S]):
    """A game's pure rules, usually a module of ``cards_core``. ``S`` is its immutable state."""

    def new_state(self) -> S:
        """Where every replay starts. Options and chance reach the state through steps."""

    def apply(self, state: S, seat: int | None, step: Step, /) -> S:
        """The state after a seat's step or the house's, or a refusal."""

    def dump(self, state: S, /) -> Any: ...

    def load(self, stored: Any, /) -> S: ...


class Game(ABC, Generic[S]):
    """A game that is played in rooms. One with fixed seats and turns is a ``TurnBasedGame``.

    The methods that change a table run inside the move's transaction, with the room locked, so
    they may write the game's own rows. A refusal undoes all of it. They must change nothing but
    the table and the database, since a change whose shared commit fails is made again.
    """

    name: str
    rules: Rules[S]
    # Its tile. These come from its app's ``GameConfig``, if that names it.
    title: StrOrPromise
    blurb: StrOrPromise
    emblem: str
    # The button that starts a game without other people. It posts to the URL named ``solo_url``.
    solo_label: StrOrPromise
    solo_url: str
    # The room's page, which extends lobby/room.html.
    template: str
    # A template under the form that opens a room, with other ways to play.
    other_ways = ""
    seat_count: int
    has_bench = False
    options_model: type[RoomOptions]
    option_fields: Sequence[Option] = ()
    presets: Sequence[Preset] = ()
    # Those of a room that Quick play opens.
    quick_options: Mapping[str, Any] = {}
    actions: Mapping[str, type[Action]]

    @cached_property
    def default_options(self) -> dict[str, Any]:
        return self.options_model().model_dump()

    def first_options(self) -> dict[str, Any]:
        """What the form offers someone who has not hosted yet. It may suit their language."""
        return self.options_model().model_dump()

    def describe(self, options: Mapping[str, Any], /) -> list[str]:
        """The game's own options, as short phrases in the reader's language."""
        return []

    def seats_for(self, options: Mapping[str, Any], /) -> int:
        return self.seat_count

    def suits_quick_play(self, options: Mapping[str, Any], /) -> bool:
        """Whether Quick play may seat someone in a public room with these options."""
        return True

    def player_name(self, seat: Seat, index: int) -> str:
        return seat.name

    @abstractmethod
    def views(self, table: Table[S], seats: Sequence[int | None]) -> list[dict[str, Any] | None]:
        """Each seat's ``game`` in a snapshot: the only way by which the state leaves the server."""

    def shared_view(self, table: Table[S]) -> dict[str, Any]:
        """More fields for the top of a snapshot, which everybody may see."""
        return {}

    @abstractmethod
    def in_play(self, table: Table[S]) -> bool:
        """Whether cards are out. Options and seats then stay, and spectators keep quiet."""

    def needs_seat(self, table: Table[S], seat: int) -> bool:
        """Whether the seat must be kept for now, though its player has left."""
        return self.in_play(table)

    @abstractmethod
    def act(self, table: Table[S], seat: int, action: Action) -> None:
        """Carries out one of ``actions``."""

    @abstractmethod
    def advance(self, table: Table[S]) -> None:
        """Does what follows by itself, such as dealing. Called after every change."""

    def wait(self, table: Table[S]) -> Wait | None:
        """The game's own pause, as before a bot or a dealer moves. It ends in ``on_deadline``."""
        return None

    def bot_job(self, table: Table[S]) -> bots.BotJob | None:
        """A search to run in another process when the pause ends."""
        return None

    def on_deadline(self, table: Table[S], bot_result: Any, /) -> None:
        """The pause has ended. ``bot_result`` is the search's; None if it failed or was slow."""

    def awaited(self, table: Table[S]) -> Awaited | None:
        """The people whom the game waits for. Each has a timer, which ends in ``on_timeout``."""
        return None

    def on_timeout(self, table: Table[S], late: Mapping[int, bool]) -> None:
        """Goes on without these seats. With each is whether its player now counts as away."""

    def in_match(self, table: Table[S]) -> bool:
        """Whether some deals of a match are played and more are to come. Newcomers then wait."""
        return False

    def on_sit(self, table: Table[S], seat: int) -> None:
        """A person or a bot has taken the seat, which was empty."""

    def on_leave(self, table: Table[S], seat: int) -> None:
        """The seat is marked ``left``, and will be emptied once ``needs_seat`` allows."""

    def on_options(self, table: Table[S]) -> None:
        """The room has just opened, or its host has changed ``table.options``."""

    def on_close(self, table: Table[S]) -> None:
        """The room is closing, perhaps in mid-play. The seats are still there."""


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
