"""A table: all that is inside a room, as the write path holds it. ``Room`` is the row it is in."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

import orjson

from cards_core.levels import Level
from cardsite.lobby import bots, policies
from cardsite.lobby.schemas import Action, RoomOptions

S = TypeVar("S")
Step = dict[str, Any]

# Format 1 lacks the fields from ``bench`` on, and those of ``Seat`` from ``guest`` on. Format 2
# lacks those from ``notices`` and ``away`` on. Both have one ``timer``, which is nobody's.
FORMAT = 3


# These two have no slots, which orjson is slower to serialise.
@dataclass
class Seat:
    """A person (``user_id``) or a bot (``bot`` is its level), in a seat or on the bench."""

    name: str
    user_id: int | None = None
    bot: Level | None = None
    online: bool = False
    offline_since: float | None = None
    ready: bool = False
    total: int = 0
    # Played through an API token.
    program: bool = False
    # A bot moves for this person, perhaps after ``timeouts`` in a row.
    auto: bool = False
    timeouts: int = 0
    # The person has gone, but the game still needs the seat.
    left: bool = False
    guest: bool = False
    avatar: str = ""
    # Deals played since last on the bench.
    run: int = 0
    # The person wants to miss the next deal.
    sits_out: bool = False
    # Their page has been closed for a minute, or their time ran out, and they have not come back.
    away: bool = False
    # They are on the bench, and were not in the room when its match began.
    is_newcomer: bool = False
    fast_bots: bool = False

    @property
    def is_present(self) -> bool:
        return self.online and not self.away

    @property
    def has_gone(self) -> bool:
        return self.away and not self.online


@dataclass
class SheetRow:
    """What a person or a bot has scored in the room, in whichever seats."""

    name: str
    user_id: int | None
    bot: Level | None
    bot_number: int | None
    total: int = 0
    deals: int = 0
    # Their seat and score in the last finished deal; None if they sat it out.
    last_seat: int | None = None
    last_score: int | None = None
    # Their score in the latest run of deals between the same players.
    versus: int = 0


@dataclass(slots=True)
class Reservation:
    """Makes a room part of something larger, such as an event. It has fixed players and no host."""

    # The page that its players go back to.
    url: str
    # How many more deals it may start.
    deals: int
    # Which round it is of, and its table's number there, for its title.
    round: int = 1
    number: int = 1
    is_paused: bool = False
    # Closing the room then voids its deal. Otherwise bots finish it.
    is_called_off: bool = False
    # Bots are playing all the deals that are left, and then the room closes.
    is_ended: bool = False
    kind: Literal["event", "challenge"] = "event"
    # Fragments of HTML for the room's page: more controls in its menu, a question for a player who
    # taps Leave, and what stands in place of Continue after the last deal.
    menu_url: str = ""
    leave_url: str = ""
    panel_url: str = ""


@dataclass(slots=True)
class Standing:
    """Makes a room a club's own table, which stays open when it is empty."""

    url: str
    title: str


@dataclass(slots=True)
class Notice:
    """What was done to a player, and why, by language."""

    user_id: int
    code: str
    text: dict[str, str]


class Vacancy(NamedTuple):
    """A seat that a person has given up, and in which nobody else has played since."""

    seat: int
    user_id: int
    total: int


class Wait(NamedTuple):
    """Something that is timed. The time counts from when ``key`` last changed."""

    key: str
    seconds: float
    # Whether the table shows it as a clock.
    shown: bool = True


class Awaited(NamedTuple):
    """The seats of the people whom a game waits for, and their time. None is no clock."""

    key: str
    seats: Sequence[int]
    seconds: float | None


# A person's timer is the room's "clock", or a shorter one as they are "away". With no clock it
# runs unseen for the others' "patience", stands "stalled" until they start one, and is "hurried".
Stage = Literal["clock", "away", "patience", "stalled", "hurried"]


class Timer(NamedTuple):
    wait: Wait
    started_at: float
    # None for the game's own pause.
    user_id: int | None = None
    stage: Stage = "clock"

    @property
    def ends_at(self) -> float:
        return self.started_at + self.wait.seconds


@dataclass(slots=True)
class Table(Generic[S]):
    """Each change loads its own ``Table``, so a refused one is simply thrown away."""

    id: int
    code: str
    game: "TableGame[S]"
    options: dict[str, Any]
    seats: list[Seat | None]
    state: S
    version: int = 0
    host_id: int | None = None
    timers: list[Timer] = field(default_factory=list)
    paused_by: int | None = None
    # Users whom the host removed, and who may not come back.
    removed: list[int] = field(default_factory=list)
    vacancies: list[Vacancy] = field(default_factory=list)
    closed: bool = False
    # Those who wait for a seat, the next to play first.
    bench: list[Seat] = field(default_factory=list)
    # When the bench comes in, after a deal.
    rotate_at: float | None = None
    sheet: list[SheetRow] = field(default_factory=list)
    reservation: Reservation | None = None
    # How long the site has been down since everybody left.
    downtime: float = 0
    notices: list[Notice] = field(default_factory=list)
    standing: Standing | None = None
    # Once a link has been withdrawn: the users who may come in by the room's code.
    invited: list[int] | None = None

    # These two belong to the change in hand, and are not in the document.
    now: float = field(default_factory=time.time)
    steps: list[tuple[int | None, Step]] = field(default_factory=list)

    def step(self, seat: int | None, step: Step) -> None:
        """Changes the game's state, in the only way that leaves a record to replay."""
        self.state = self.game.rules.apply(self.state, seat, step)
        self.steps.append((seat, step))

    def seat_of(self, user_id: int | None) -> int | None:
        return next((index for index, seat in self.people() if seat.user_id == user_id), None)

    def occupant(self, index: int) -> Seat:
        """Whoever is in a seat that is known to be taken."""
        seat = self.seats[index]
        assert seat is not None
        return seat

    def taken(self) -> list[tuple[int, Seat]]:
        return [(index, seat) for index, seat in enumerate(self.seats) if seat]

    def people(self) -> list[tuple[int, Seat]]:
        """The seats of those who are not bots and have not left."""
        return [
            (index, seat)
            for index, seat in enumerate(self.seats)
            if seat and seat.user_id and not seat.left
        ]

    def members(self) -> Iterator[Seat]:
        """The people in seats, then those on the bench."""
        yield from (seat for seat in self.seats if seat and seat.user_id and not seat.left)
        yield from self.bench

    def member(self, user_id: int | None) -> Seat | None:
        return next((each for each in self.members() if each.user_id == user_id), None)

    def names(self) -> list[str]:
        """Of all who are seated, for a page."""
        return [self.name_of(index) for index, _ in self.taken()]

    def name_of(self, index: int) -> str:
        """In the reader's language, if it is a bot."""
        seat = self.occupant(index)
        if seat.bot in bots.LEVELS:
            return bots.name(seat.bot, index, len(self.seats))
        return seat.name

    @property
    def is_deserted(self) -> bool:
        return not any(each.online for each in self.members())

    @property
    def policy(self) -> policies.Policy:
        if self.reservation:
            return policies.RESERVED[self.reservation.kind]
        if self.standing:
            return policies.STANDING
        return policies.PUBLIC if self.options["public"] else policies.PRIVATE

    @property
    def timer(self) -> Timer | None:
        """The one that runs out first."""
        running = (each for each in self.timers if each.stage != "stalled")
        return min(running, key=lambda each: each.ends_at, default=None)

    def has_timer_at(self, stage: Stage) -> bool:
        return any(each.stage == stage for each in self.timers)

    def clear_ready(self) -> None:
        for _, seat in self.taken():
            seat.ready = seat.bot is not None

    def dump(self) -> str:
        document = {
            "format": FORMAT,
            "options": self.options,
            "seats": self.seats,
            "host_id": self.host_id,
            "timers": [[list(wait), *rest] for wait, *rest in self.timers],
            "paused_by": self.paused_by,
            "removed": self.removed,
            "vacancies": list(map(list, self.vacancies)),
            "closed": self.closed,
            "bench": self.bench,
            "rotate_at": self.rotate_at,
            "sheet": self.sheet,
            "reservation": self.reservation,
            "downtime": self.downtime,
            "notices": self.notices,
            "standing": self.standing,
            "invited": self.invited,
            "state": self.game.rules.dump(self.state),
        }
        return orjson.dumps(document).decode()

    @classmethod
    def load(cls, pk: int, code: str, game: "TableGame[S]", version: int, text: str) -> "Table[S]":
        document = orjson.loads(text)
        if document["format"] > FORMAT:
            raise ValueError(f"Room {code} was stored by a newer release of Cardsite.")
        if document["format"] < FORMAT:
            _upgrade(document)
        reservation, standing = document["reservation"], document["standing"]
        return cls(
            id=pk,
            code=code,
            game=game,
            version=version,
            # The game may have gained options since the room was stored.
            options=game.default_options | document["options"],
            seats=[seat and Seat(**seat) for seat in document["seats"]],
            state=game.rules.load(document["state"]),
            host_id=document["host_id"],
            timers=[Timer(Wait(*wait), *rest) for wait, *rest in document["timers"]],
            paused_by=document["paused_by"],
            removed=document["removed"],
            vacancies=[Vacancy(*each) for each in document["vacancies"]],
            closed=document["closed"],
            bench=[Seat(**each) for each in document["bench"]],
            rotate_at=document["rotate_at"],
            sheet=[SheetRow(**row) for row in document["sheet"]],
            reservation=reservation and Reservation(**reservation),
            downtime=document["downtime"],
            notices=[Notice(**each) for each in document["notices"]],
            standing=standing and Standing(**standing),
            invited=document["invited"],
        )


class Rules(Protocol[S]):
    """A game's pure rules, usually a module of ``cards_core``. ``S`` is its immutable state."""

    def new_state(self) -> S:
        """Where every replay starts. Options and chance reach the state through steps."""

    def apply(self, state: S, seat: int | None, step: Step, /) -> S:
        """The state after a seat's step or the house's, or a refusal."""

    def dump(self, state: S, /) -> Any: ...

    def load(self, stored: Any, /) -> S: ...


class TableGame(ABC, Generic[S]):
    """What a table asks of its game. A game subclasses ``games.Game``, which adds its pages.

    The methods that change a table run inside the move's transaction, with the room locked, so
    they may write the game's own rows. A refusal undoes all of it. They must change nothing but
    the table and the database, since a change whose shared commit fails is made again.
    """

    name: str
    rules: Rules[S]
    seat_count: int
    has_bench = False
    options_model: type[RoomOptions]
    actions: Mapping[str, type[Action]]

    @cached_property
    def default_options(self) -> dict[str, Any]:
        return self.options_model().model_dump()

    def seats_for(self, options: Mapping[str, Any], /) -> int:
        return self.seat_count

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


def _upgrade(document: dict[str, Any]) -> None:
    """Adds what formats 1 and 2 lack. The room's next change sets each person's own timer."""
    document["timers"] = [document["timer"]] if document["timer"] else []
    for name in ("bench", "sheet", "notices"):
        document.setdefault(name, [])
    for name in ("rotate_at", "reservation", "standing", "invited"):
        document.setdefault(name, None)
    document.setdefault("downtime", 0)
    if len(document["sheet"]) == len(document["seats"]):  # They have played only each other.
        for row in document["sheet"]:
            row["versus"] = row["total"]
