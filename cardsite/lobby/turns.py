"""A game with fixed seats and turns: getting ready, bots, auto-play, pauses and timeouts."""

import logging
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol

from django.utils.translation import gettext_lazy as _

from accounts import presence
from cards_core import Refusal
from cards_core.levels import Level
from cardsite.lobby import bots, win_counts
from cardsite.lobby.games import Game, Rules
from cardsite.lobby.schemas import Action, AddBot, Move, Switch, TurnOptions
from cardsite.lobby.seats import bench, seating, sheet
from cardsite.lobby.table import S, Step, Table, Wait

logger = logging.getLogger(__name__)

View = Mapping[str, Any]

# In a room with no clock, so that someone who has gone can't hold up the others.
OFFLINE_TURN_SECONDS = 120
# In a reserved room other tables wait too, so a bot soon plays for someone who has gone.
RESERVED_OFFLINE_SECONDS = 10
# And even with no clock, for someone who has put their phone down.
RESERVED_LONGEST_SECONDS = 180
TIMEOUTS_BEFORE_AUTO = 2
# What the last to get ready has in a public room, and everybody in a reserved one.
READY_SECONDS = 30

_TURN_ACTIONS: dict[str, type[Action]] = {
    "ready": Action,
    "unready": Action,
    "add_bot": AddBot,
    "auto": Switch,
    "pause": Action,
    "resume": Action,
}


class TurnRules(Rules[S], Protocol[S]):
    def in_play(self, state: S, /) -> bool: ...

    def turn(self, state: S, /) -> int:
        """It rises with each turn, and never repeats in a room."""

    def waiting_for(self, state: S, /) -> Sequence[int]: ...

    def view(self, state: S, seat: int | None, /) -> dict[str, Any] | None:
        """All that a seat or a spectator may see. None before the first deal."""

    def scores(self, state: S, /) -> Sequence[int]:
        """By seat, once a deal is over: above zero for a win. With no winner it is a draw."""


class TurnBasedGame(Game[S]):
    """A game gives its ``rules``, its ``moves``, the step that starts a deal, and its bots."""

    rules: TurnRules[S]
    # By type. An entry for "ready" gives that action fields of its own.
    moves: Mapping[str, type[Action]]
    options_model: type[TurnOptions] = TurnOptions
    has_bench = True
    solo_label = _("Play a bot")
    solo_url = ""

    @abstractmethod
    def opening_step(self, table: Table[S]) -> Step:
        """The house's step that starts a deal, with whatever is drawn for it."""

    @abstractmethod
    def bot_move(self, view: View, level: Level, bot_result: Any) -> Step:
        """A bot's step, from its seat's view. ``bot_result`` is its search's, if one finished."""

    def bot_search(self, view: View, level: Level) -> Callable[[], Any] | None:
        """For a move that is too slow to choose with the room locked. It must pickle."""
        return None

    def timeout_move(self, table: Table[S], seat: int) -> Step:
        return self.bot_move(self._view(table, seat), "easy", None)

    def auto_level(self, table: Table[S]) -> Level:
        """Of the bot that plays for a person."""
        return "normal"

    def turn_seconds(self, table: Table[S]) -> float | None:
        seconds: int | None = table.options["turn_seconds"]
        return seconds

    def on_ready(self, table: Table[S], seat: int, action: Action) -> None:
        """A player is about to be marked as ready."""

    def record(self, table: Table[S], scores: Sequence[int]) -> None:
        """Stores a finished deal's outcome: by default, in each player's wins and losses."""
        win_counts.count(table, scores)

    # What the lobby calls

    @cached_property
    def actions(self) -> Mapping[str, type[Action]]:  # type: ignore[override]
        return {**_TURN_ACTIONS, **self.moves}

    def in_play(self, table: Table[S]) -> bool:
        return self.rules.in_play(table.state)

    def views(self, table: Table[S], seats: Sequence[int | None]) -> list[dict[str, Any] | None]:
        views = [self.rules.view(table.state, seat) for seat in seats]
        return [view and view | {"actions": []} for view in views] if is_paused(table) else views

    def shared_view(self, table: Table[S]) -> dict[str, Any]:
        return {"awaited": self._awaited(table), "rotating": table.rotate_at is not None}

    def act(self, table: Table[S], seat: int, action: Action) -> None:
        player = table.occupant(seat)
        match action:
            case Move():
                self._check_turn(table, action.turn)
                step = action.model_dump(exclude={"turn"}, by_alias=True, exclude_none=True)
                self._move(table, seat, step)
                player.auto, player.timeouts = False, 0
            case Action(type="ready"):
                seating.require_between_deals(table)
                self.on_ready(table, seat, action)
                player.ready = True
            case Action(type="unready"):
                player.ready = False
            case AddBot():
                # Nobody has to wait for a host who is a stranger, or who has walked away.
                if not (table.options["public"] or table.stall):
                    seating.require_host(table, player.user_id)
                seating.require_between_deals(table)
                seating.add_bot(table, action.level, action.seat)
            case _ if not self.in_play(table):
                raise Refusal("wrong_phase")
            case Switch():
                player.auto, player.timeouts = action.on, 0
            case Action(type="pause") if table.options["public"] or table.reservation:
                raise Refusal("no_pause_in_public")
            case _:
                table.paused_by = seat if action.type == "pause" else None

    def advance(self, table: Table[S]) -> None:
        if self._may_start(table) and not self._awaited(table) and _all_connected(table):
            self._start(table)

    def wait(self, table: Table[S]) -> Wait | None:
        if not self.in_play(table):
            return self._wait_for_ready(table)
        if (due := self._next_due(table)) is None:
            return None
        seconds, seat = due
        turn = self.rules.turn(table.state)
        is_clockless = self.turn_seconds(table) is None and table.occupant(seat).online
        return Wait(f"turn {turn}", seconds, not (self._bot_level(table, seat) or is_clockless))

    def wait_without_clock(self, table: Table[S]) -> str | None:
        if table.reservation or is_paused(table):
            return None
        if self.in_play(table):
            awaited = {table.occupant(seat).user_id for seat in self._awaited(table)}
            others_wait = any(p.online and p.user_id not in awaited for p in table.members())
            return f"turn {self.rules.turn(table.state)}" if others_wait else None
        return f"ready {self._awaited(table)} {all(table.seats)}" if _is_eager(table) else None

    def bot_job(self, table: Table[S]) -> bots.BotJob | None:
        due = self._next_due(table)
        if due is None or (level := self._bot_level(table, due[1])) is None:
            return None
        search = self.bot_search(self._view(table, due[1]), level)
        return bots.BotJob(search, bots.LEVELS[level].budget_seconds) if search else None

    def on_deadline(self, table: Table[S], bot_result: Any, /) -> None:
        if not self.in_play(table):
            self._end_wait_for_ready(table)
            return
        due = self._next_due(table)
        seat = due[1] if due else self._awaited(table)[0]
        player = table.occupant(seat)
        if table.reservation and not player.online:
            player.auto = True
        if self._bot_level(table, seat):
            self._move_for_bot(table, seat, bot_result)
            return
        player.timeouts += 1
        player.auto = table.stall is not None or player.timeouts >= TIMEOUTS_BEFORE_AUTO
        self._move(table, seat, {**self.timeout_move(table, seat), "timeout": True})

    def on_leave(self, table: Table[S], seat: int) -> None:
        table.occupant(seat).auto = self.in_play(table)
        if table.paused_by == seat:
            table.paused_by = None

    def on_close(self, table: Table[S]) -> None:
        """Walking away is no escape from a lost deal: it is played out, and counts."""
        if table.reservation is None:
            if table.is_deserted:
                self.play_out(table)
        elif not table.reservation.is_called_off:
            self.play_out(table)
            while table.reservation.deals:
                self._start(table)
                self.play_out(table)

    def play_out(self, table: Table[S]) -> None:
        """Has bots finish the deal at once, with no search."""
        while self.in_play(table):
            self._move_for_bot(table, self._awaited(table)[0], None)

    # Between deals

    def _awaited(self, table: Table[S]) -> list[int]:
        """The seats that must move or, between deals, get ready."""
        if self.in_play(table):
            return list(self.rules.waiting_for(table.state))
        return [index for index, seat in table.people() if not (seat.ready and seat.online)]

    def _may_start(self, table: Table[S]) -> bool:
        if self.in_play(table) or table.rotate_at or not all(table.seats):
            return False
        if table.reservation:
            return table.reservation.deals > 0 and not is_paused(table)
        return bool(table.people())

    def _start(self, table: Table[S]) -> None:
        if table.reservation:
            table.reservation.deals -= 1
        table.step(None, self.opening_step(table))
        table.clear_ready()
        bench.before_deal(table)
        for _index, seat in table.taken():
            seat.auto = seat.left

    def _wait_for_ready(self, table: Table[S]) -> Wait | None:
        if not self._may_start(table):
            return None
        if table.reservation:
            return Wait(f"ready {table.reservation.deals}", READY_SECONDS)
        awaited = self._awaited(table)
        if not (table.options["public"] and awaited and _is_eager(table)):
            return None
        is_last = len(awaited) == 1
        return Wait(f"ready {is_last}", READY_SECONDS if is_last else 2 * READY_SECONDS)

    def _end_wait_for_ready(self, table: Table[S]) -> None:
        if table.reservation:
            self._start(table)
            return
        late = [(index, table.occupant(index)) for index in self._awaited(table)]
        for index, seat in late:
            if table.options["public"]:
                seating.leave(table, seat)
            else:
                bench.stand_up(table, index)
                seat.sits_out = True
        if any(seat.user_id == table.host_id for _index, seat in late):
            table.host_id = None

    # In play

    def _check_turn(self, table: Table[S], turn: int) -> None:
        if turn != self.rules.turn(table.state) and self.rules.view(table.state, None):
            raise Refusal("stale_turn")
        if not self.in_play(table):
            raise Refusal("wrong_phase")
        if is_paused(table):
            raise Refusal("paused")

    def _move(self, table: Table[S], seat: int, step: Step) -> None:
        table.step(seat, step)
        if not self.in_play(table):
            scores = self.rules.scores(table.state)
            sheet.add_deal(table, scores)
            self.record(table, scores)
            bench.after_deal(table)
            for _index, player in table.taken():
                player.auto, player.timeouts = False, 0

    def _move_for_bot(self, table: Table[S], seat: int, bot_result: Any) -> None:
        level = self._bot_level(table, seat) or "easy"
        is_stand_in = {} if table.occupant(seat).bot else {"auto": True}
        try:
            step = self.bot_move(self._view(table, seat), level, bot_result)
            self._move(table, seat, step | is_stand_in)
        except Refusal:
            logger.exception("A bot chose a move that the rules refuse")
            self._move(table, seat, self.timeout_move(table, seat) | is_stand_in)

    def _view(self, table: Table[S], seat: int) -> View:
        view = self.rules.view(table.state, seat)
        assert view is not None
        return view

    def _bot_level(self, table: Table[S], seat: int) -> Level | None:
        player = table.occupant(seat)
        return self.auto_level(table) if player.auto else player.bot

    def _next_due(self, table: Table[S]) -> tuple[float, int] | None:
        """The seconds that this turn allows the seat whose time runs out first, and that seat."""
        is_stopped = is_paused(table) or (table.is_deserted and not table.reservation)
        if is_stopped or not self.in_play(table):
            return None
        allowed = [(self._seconds_allowed(table, seat), seat) for seat in self._awaited(table)]
        return min(
            ((seconds, seat) for seconds, seat in allowed if seconds is not None), default=None
        )

    def _seconds_allowed(self, table: Table[S], seat: int) -> float | None:
        if self._bot_level(table, seat):
            return bots.pause_seconds(self.rules.turn(table.state))
        seconds, is_online = self.turn_seconds(table), table.occupant(seat).online
        if table.reservation:
            seconds = seconds or RESERVED_LONGEST_SECONDS
            return seconds if is_online else min(seconds, RESERVED_OFFLINE_SECONDS)
        return seconds or (None if is_online else OFFLINE_TURN_SECONDS)


def is_paused(table: Table[Any]) -> bool:
    return table.paused_by is not None or bool(table.reservation and table.reservation.is_paused)


def _is_eager(table: Table[Any]) -> bool:
    """Whether someone is waiting for the others, or for the host to fill the table."""
    ready = [seat.user_id for _, seat in table.people() if seat.ready and seat.online]
    if all(table.seats):
        return bool(ready or bench.waiting(table)) and table.rotate_at is None
    return any(user_id != table.host_id for user_id in ready)


def _all_connected(table: Table[Any]) -> bool:
    """A seat still shows as online just after its socket closed. That is not enough to deal."""
    present = presence.at(table.code, strictly=True)
    return all(seat.user_id in present for _, seat in table.people())
