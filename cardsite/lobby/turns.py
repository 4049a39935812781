"""A game with fixed seats and turns: getting ready, bots, auto-play, pauses and timeouts."""

import logging
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import presence
from cards_core import Refusal
from cards_core.levels import Level
from cardsite.lobby import bots, win_counts
from cardsite.lobby.games import Game
from cardsite.lobby.schemas import Action, AddBot, Move, Switch, TurnOptions
from cardsite.lobby.seats import bench, notices, seating, sheet
from cardsite.lobby.table import Awaited, Rules, S, Step, Table, Wait

logger = logging.getLogger(__name__)

View = Mapping[str, Any]

# Of a table that has been ended. Other rooms wait while they are made.
_BOT_MOVES_AT_ONCE = 3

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

    def word_timeout(self, table: Table[S]) -> StrOrPromise:
        """Tells a player what ``timeout_move`` is about to do."""
        return _("Your time ran out, so a move was made for you. Next time, a bot takes over.")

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
        return {"awaited": self._awaited_seats(table), "rotating": table.rotate_at is not None}

    def act(self, table: Table[S], seat: int, action: Action) -> None:
        player = table.occupant(seat)
        match action:
            case Move():
                self._check_turn(table, action.turn)
                step = action.model_dump(exclude={"turn"}, by_alias=True, exclude_none=True)
                player.auto, player.timeouts = False, 0
                self._move(table, seat, step)
            case Action(type="ready"):
                seating.require_between_deals(table)
                self.on_ready(table, seat, action)
                player.ready = True
            case Action(type="unready"):
                player.ready = False
            case AddBot():
                # Nobody has to wait for a host who is a stranger, or who is not playing.
                is_held_up = table.has_timer_at("stalled") or table.has_timer_at("hurried")
                has_host = table.seat_of(table.host_id) is not None or table.reservation
                if has_host and not (table.options["public"] or is_held_up):
                    seating.require_host(table, player.user_id)
                seating.require_between_deals(table)
                seating.add_bot(table, action.level, action.seat)
            case _ if not self.in_play(table):
                raise Refusal("wrong_phase")
            case Switch() if not table.policy.has_auto_play:
                raise Refusal("no_auto_play")
            case Switch():
                player.auto, player.timeouts = action.on, 0
            case Action(type="pause") if not table.policy.may_pause:
                raise Refusal("no_pause_in_public")
            case _:
                table.paused_by = seat if action.type == "pause" else None

    def advance(self, table: Table[S]) -> None:
        if self._may_start(table) and not self._awaited_seats(table) and _all_connected(table):
            self._start(table)

    def wait(self, table: Table[S]) -> Wait | None:
        if _is_ended(table):
            return Wait("ending", 0, shown=False)
        turn, people = self.rules.turn(table.state), table.people()
        if table.policy.deals_after and self._may_start(table):
            return Wait(f"deal {turn}", table.policy.deals_after)
        if (due := self.bot_to_move(table)) is None:
            return None
        is_fast = bool(people) and all(seat.fast_bots for _index, seat in people)
        # Two bots may move in one turn, and neither must get the other's search.
        key = f"turn {turn} seat {due[0]}"
        return Wait(key, bots.pause_seconds(turn, is_fast=is_fast), shown=False)

    def bot_to_move(self, table: Table[S]) -> tuple[int, Level] | None:
        """The seat for which a bot moves next, and that bot's level."""
        if self.in_play(table) and not _is_stopped(table):
            for seat in self.rules.waiting_for(table.state):
                if level := self._bot_level(table, seat):
                    return seat, level
        return None

    def bot_job(self, table: Table[S]) -> bots.BotJob | None:
        if (due := self.bot_to_move(table)) is None:
            return None
        seat, level = due
        search = self.bot_search(self._view(table, seat), level)
        return bots.BotJob(search, bots.LEVELS[level].budget_seconds) if search else None

    def on_deadline(self, table: Table[S], bot_result: Any, /) -> None:
        if _is_ended(table):
            self._play_towards_end(table)
        elif due := self.bot_to_move(table):
            self._move_for_bot(table, due[0], bot_result)
        elif table.policy.deals_after and self._may_start(table):
            text = _("Other tables were waiting, so the deal began before you were ready.")
            notices.tell(table, map(table.occupant, self._awaited_seats(table)), "dealt", text)
            self._start(table)

    def awaited(self, table: Table[S]) -> Awaited | None:
        if _is_stopped(table):
            return None
        if not self.in_play(table):
            return self._awaited_between_deals(table)
        seats = [i for i in self.rules.waiting_for(table.state) if not table.occupant(i).left]
        people = [index for index in seats if table.occupant(index).user_id]
        return Awaited(f"turn {self.rules.turn(table.state)}", people, self.turn_seconds(table))

    def on_timeout(self, table: Table[S], late: Mapping[int, bool]) -> None:
        if not self.in_play(table):
            self._go_on_without(table, [index for index in late if not table.occupant(index).ready])
            return
        for seat, is_away in late.items():
            if seat not in self.rules.waiting_for(table.state):  # Another's move ended the turn.
                continue
            player = table.occupant(seat)
            player.timeouts += 1
            if is_away or player.auto:
                text = _("Your time ran out, so a bot took over for you.")
                notices.tell(table, [player], "timeout", text)
                player.auto = player.away = True
                self._move_for_bot(table, seat, None)
            else:
                notices.tell(table, [player], "timeout", self.word_timeout(table))
                self._move(table, seat, {**self.timeout_move(table, seat), "timeout": True})

    def on_leave(self, table: Table[S], seat: int) -> None:
        table.occupant(seat).auto = self.in_play(table)
        if table.paused_by == seat:
            table.paused_by = None

    def on_close(self, table: Table[S]) -> None:
        """Walking away is no escape from a lost deal: it is played out, and counts."""
        if reservation := table.reservation:
            if table.policy.has_auto_play and not reservation.is_called_off:
                self.play_out(table)
        elif table.is_deserted:
            self.play_out(table)

    def play_out(self, table: Table[S]) -> None:
        """Has bots finish the deal at once, with no search."""
        while self.in_play(table):
            self._move_for_bot(table, self._awaited_seats(table)[0], None)

    def _play_towards_end(self, table: Table[S]) -> None:
        assert table.reservation
        for _move in range(_BOT_MOVES_AT_ONCE):
            if self.in_play(table):
                self._move_for_bot(table, self._awaited_seats(table)[0], None)
            elif table.reservation.deals:
                self._start(table)
            else:
                seating.close(table)
                return

    # Between deals

    def _awaited_seats(self, table: Table[S]) -> list[int]:
        """The seats that must move or, between deals, get ready."""
        if self.in_play(table):
            return list(self.rules.waiting_for(table.state))
        return [index for index, seat in table.people() if not (seat.ready and seat.online)]

    def _may_start(self, table: Table[S]) -> bool:
        if self.in_play(table) or table.rotate_at or not all(table.seats):
            return False
        if table.reservation and (table.reservation.deals == 0 or is_paused(table)):
            return False
        return table.policy.plays_on or bool(table.people())

    def _start(self, table: Table[S]) -> None:
        if table.reservation:
            table.reservation.deals -= 1
        table.step(None, self.opening_step(table))
        table.clear_ready()
        bench.after_dealing(table)
        for _index, seat in table.taken():
            seat.auto = seat.left

    def _awaited_between_deals(self, table: Table[S]) -> Awaited | None:
        """Those who are not ready, once someone is. At a table with a free seat, the host."""
        ready = [index for index, seat in table.people() if seat.ready and seat.online]
        if self._may_start(table):
            if table.policy.deals_after or not (ready or bench.waiting(table)):
                return None
            key = f"ready {self.rules.turn(table.state)}"
            return Awaited(key, self._awaited_seats(table), table.policy.ready_seconds)
        host = table.seat_of(table.host_id)
        if all(table.seats) or host is None or table.options["public"] or ready in ([], [host]):
            return None
        return Awaited("fill", [host], None)

    def _go_on_without(self, table: Table[S], unready: Sequence[int]) -> None:
        people = [table.occupant(index) for index in unready]
        if table.policy.unready == "leave":
            text = _("You were not ready in time, so you no longer have a place here.")
            notices.tell(table, people, "lost_place", text)
            for person in people:
                seating.leave(table, person)
        else:
            text = _("You were not ready in time, so you are on the bench.")
            notices.tell(table, people, "benched", text)
            for index, person in zip(unready, people, strict=True):
                person.away = True
                bench.stand_up(table, index)
            if any(person.user_id == table.host_id for person in people):
                seating.pass_host(table)

    # In play

    def _check_turn(self, table: Table[S], turn: int) -> None:
        if turn != self.rules.turn(table.state) and self.rules.view(table.state, None):
            raise Refusal("stale_turn")
        if not self.in_play(table) or _is_ended(table):
            raise Refusal("wrong_phase")
        if is_paused(table):
            raise Refusal("paused")

    def _move(self, table: Table[S], seat: int, step: Step) -> None:
        table.step(seat, step)
        if not self.in_play(table):
            scores = self.rules.scores(table.state)
            sheet.add_deal(table, scores)
            self.record(table, scores)
            for _index, player in table.taken():
                player.away |= player.auto
                player.auto, player.timeouts = False, 0
            bench.after_deal(table)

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


def is_paused(table: Table[Any]) -> bool:
    return table.paused_by is not None or bool(table.reservation and table.reservation.is_paused)


def _is_ended(table: Table[Any]) -> bool:
    return bool(table.reservation and table.reservation.is_ended)


def _is_stopped(table: Table[Any]) -> bool:
    """Whether neither clocks nor bots' pauses run."""
    is_left_alone = table.is_deserted and not table.policy.plays_on
    return is_left_alone or is_paused(table) or _is_ended(table)


def _all_connected(table: Table[Any]) -> bool:
    """A seat still shows as online just after its socket closed. That is not enough to deal."""
    present = presence.at(table.code, strictly=True)
    return all(seat.user_id in present for _index, seat in table.people())
