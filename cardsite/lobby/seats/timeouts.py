"""All that a room times: the game's waits, stalls, absent players and its own closing.

A game says how long a turn is, and what its end brings: ``wait`` and ``on_deadline`` in turns.py.
"""

from collections.abc import Sequence
from typing import Any

from cards_core import Refusal
from cardsite.lobby.seats import seating
from cardsite.lobby.table import Seat, Stall, Table, Timer, Wait

# How long an absent player keeps a place in a public room, and a deserted room stays open.
PUBLIC_SEAT_SECONDS = 60
DESERTED_SECONDS = 24 * 3600
# The others can't free a seat or change the options until one of them is the host.
ABSENT_HOST_SECONDS = 60
# Where there is no clock: how long before the others may start one, and how long it then runs.
STALL_SECONDS = 45
HURRY_SECONDS = 30

_PATIENCE = "patience "


def set_timer(table: Table[Any]) -> None:
    wait = table.game.wait(table)
    stall_key = None if wait else table.game.wait_without_clock(table)
    if table.stall and table.stall.key != stall_key:
        table.stall = None
    if stall_key and not table.stall:
        wait = Wait(_PATIENCE + stall_key, STALL_SECONDS, shown=False)
    elif table.stall and table.stall.is_hurried:
        wait = Wait(f"hurried {stall_key}", HURRY_SECONDS)
    running = table.timer if wait and table.timer and table.timer.wait.key == wait.key else None
    table.timer = wait and Timer(wait, running.started_at if running else table.now)


def expire_timer(table: Table[Any], timer: Timer, bot_result: Any) -> None:
    if timer.wait.key.startswith(_PATIENCE):
        table.stall = Stall(timer.wait.key.removeprefix(_PATIENCE))
    else:
        table.game.on_deadline(table, bot_result)


def hurry(table: Table[Any]) -> None:
    if table.stall is None:
        raise Refusal("not_stalled")
    table.stall.is_hurried = True


def keep_host(table: Table[Any]) -> None:
    """Replaces a host who has left, or stays away while others wait."""
    handover = _handover_time(table)
    if table.member(table.host_id) is None or (handover and handover <= table.now):
        table.host_id = max(table.members(), key=lambda person: person.online).user_id


def wake_at(table: Table[Any]) -> float | None:
    """When the clock next has something to do here."""
    times = [
        *(due for _, due in _evictions(table)),
        _closing_time(table),
        _handover_time(table),
        table.rotate_at,
        table.timer and table.timer.ends_at,
    ]
    return min(filter(None, times), default=None)


def discount_outages(
    table: Table[Any], resumed_at: float, outages: Sequence[Sequence[float]]
) -> None:
    """Starts again whatever was being timed when the server stopped."""
    if table.timer and table.timer.started_at < resumed_at:
        table.timer = table.timer._replace(started_at=resumed_at)
    if since := _deserted_since(table):
        table.downtime = sum(end - max(start, since) for start, end in outages if end > since)
        return
    for person in table.members():
        if person.offline_since:
            person.offline_since = max(person.offline_since, resumed_at)


def drop_absent(table: Table[Any]) -> None:
    closing_time = _closing_time(table)
    if closing_time and closing_time <= table.now:
        seating.close(table)
    for person, due in _evictions(table):
        if due <= table.now:
            seating.leave(table, person)


def _evictions(table: Table[Any]) -> list[tuple[Seat, float]]:
    """When each absent player of a public room loses their place, so that others can have it."""
    if not table.options["public"] or table.reservation or table.is_deserted:
        return []
    seated = [
        seat
        for index, seat in table.people()
        if seat.offline_since and not table.game.needs_seat(table, index)
    ]
    return [
        (person, person.offline_since + PUBLIC_SEAT_SECONDS)
        for person in (*seated, *table.bench)
        if person.offline_since
    ]


def _handover_time(table: Table[Any]) -> float | None:
    host = table.member(table.host_id)
    away_since = host and host.offline_since
    return away_since + ABSENT_HOST_SECONDS if away_since and not table.is_deserted else None


def _closing_time(table: Table[Any]) -> float | None:
    since = _deserted_since(table)
    return since and since + table.downtime + DESERTED_SECONDS


def _deserted_since(table: Table[Any]) -> float | None:
    if table.closed or table.reservation or not table.is_deserted:
        return None
    return max(person.offline_since or table.now for person in table.members())
