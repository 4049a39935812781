"""A room's timers: the game's own pause, and one for each person whom it waits for.

The game says whom it waits for, and what a timeout brings. The room's policy says for how long.
"""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from cards_core import Refusal
from cardsite.lobby.policies import AWAY_SECONDS, HURRY_SECONDS, TIMEOUTS_BEFORE_AWAY
from cardsite.lobby.seats import notices, seating
from cardsite.lobby.table import Awaited, Seat, Stage, Table, Timer, Wait


def set_timers(table: Table[Any]) -> None:
    """A timer runs on for as long as the same person is in the same wait."""
    running = {(each.user_id, each.wait.key): each for each in table.timers}
    table.timers = []
    if pause := table.game.wait(table):
        old = running.get((None, pause.key))
        table.timers.append(Timer(pause, old.started_at if old else table.now))
    if awaited := table.game.awaited(table):
        for person in map(table.occupant, awaited.seats):
            old = running.get((person.user_id, awaited.key))
            if timer := _timer_for(table, person, awaited, old):
                table.timers.append(timer)


def hurry(table: Table[Any]) -> None:
    """Starts a clock on those who have kept the others waiting."""
    if not table.has_timer_at("stalled"):
        raise Refusal("not_stalled")
    table.timers = [
        _hurried(table, each) if each.stage == "stalled" else each for each in table.timers
    ]


def expire(table: Table[Any], timer: Timer, bot_result: Any) -> None:
    """Ends a timer that has run out and, if it is a person's, the others' that have too."""
    if timer.user_id is None:
        table.timers.remove(timer)
        table.game.on_deadline(table, bot_result)
        return
    late: dict[int, bool] = {}
    for each in list(table.timers):
        seat = table.seat_of(each.user_id)
        if seat is None or each.stage == "stalled" or each.ends_at > table.now:
            continue
        table.timers.remove(each)
        if each.stage != "patience":
            is_repeated = table.occupant(seat).timeouts + 1 >= TIMEOUTS_BEFORE_AWAY
            late[seat] = is_repeated or each.stage != "clock"
        elif table.policy.plays_on:
            table.timers.append(_hurried(table, each))
        else:
            table.timers.append(each._replace(stage="stalled"))
    if late:
        table.game.on_timeout(table, late)


def mark_absent(table: Table[Any]) -> None:
    """Marks those who have been offline for long as away, and gives up a deserted room."""
    for person, due in _away_times(table):
        if due <= table.now:
            person.away = True
    if (due_at := _abandoning_time(table)) and due_at <= table.now:
        if not table.reservation:
            notices.tell(table, table.members(), "deserted", _wording_of_desertion(table))
        seating.abandon(table)


def wake_at(table: Table[Any]) -> float | None:
    """When the clock next has something to do here."""
    timer = table.timer
    times = [
        *(due for _person, due in _away_times(table)),
        _abandoning_time(table),
        table.rotate_at,
        timer and timer.ends_at,
    ]
    return min(filter(None, times), default=None)


def discount_outages(
    table: Table[Any], resumed_at: float, outages: Sequence[Sequence[float]]
) -> None:
    """Starts again whatever was being timed when the server stopped."""
    table.timers = [
        each._replace(started_at=max(each.started_at, resumed_at)) for each in table.timers
    ]
    if since := _deserted_since(table):
        table.downtime = sum(end - max(start, since) for start, end in outages if end > since)
        return
    for person in table.members():
        if person.offline_since:
            person.offline_since = max(person.offline_since, resumed_at)


def _timer_for(
    table: Table[Any], person: Seat, awaited: Awaited, running: Timer | None
) -> Timer | None:
    policy = table.policy
    if not (awaited.seconds or policy.plays_on or _others_wait(table, awaited)):
        return None
    if running and running.stage in ("stalled", "hurried"):
        return running
    stage: Stage = "clock" if awaited.seconds else "patience"
    if (seconds := awaited.seconds or policy.patience) is None:
        return None
    if policy.away_turn_seconds and not person.is_present and table.game.in_play(table):
        stage, seconds = "away", min(seconds, policy.away_turn_seconds)
    # It runs on under auto-play, so that switching that on and off wins no time.
    wait = Wait(awaited.key, seconds, shown=stage != "patience" and not person.auto)
    return Timer(wait, running.started_at if running else table.now, person.user_id, stage)


def _others_wait(table: Table[Any], awaited: Awaited) -> bool:
    late = {table.occupant(seat).user_id for seat in awaited.seats}
    return any(person.online and person.user_id not in late for person in table.members())


def _hurried(table: Table[Any], timer: Timer) -> Timer:
    return Timer(Wait(timer.wait.key, HURRY_SECONDS), table.now, timer.user_id, "hurried")


def _away_times(table: Table[Any]) -> list[tuple[Seat, float]]:
    """With nobody online it makes no difference who is away."""
    offline = [(each, each.offline_since) for each in table.members() if not each.away]
    times = [(person, since + AWAY_SECONDS) for person, since in offline if since]
    return [] if times and table.is_deserted else times


def _abandoning_time(table: Table[Any]) -> float | None:
    since, seconds = _deserted_since(table), table.policy.deserted_seconds
    if not (since and seconds):
        return None
    if table.reservation and (table.reservation.deals or table.game.in_play(table)):
        return None
    return since + table.downtime + seconds


def _deserted_since(table: Table[Any]) -> float | None:
    if not table.is_deserted:
        return None
    return max((person.offline_since or table.now for person in table.members()), default=None)


def _wording_of_desertion(table: Table[Any]) -> StrOrPromise:
    if table.game.in_play(table):
        return _("Nobody was at the table for a day, so its game was played out, and counts.")
    return _("Nobody was at the table for a day, so its seats were given up.")
