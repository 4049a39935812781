"""The bench: those who wait for a seat, and how they come in between deals."""

from typing import Any

from cards_core import Refusal
from cardsite.lobby.seats import seating
from cardsite.lobby.table import Seat, Table

# The players see a deal's end from their own seats before anybody moves.
ROTATION_SECONDS = 4


def after_deal(table: Table[Any]) -> None:
    for _, seat in table.taken():
        seat.run += 1
    if waiting(table) or any(seat.sits_out for _, seat in table.people()):
        table.rotate_at = table.now + ROTATION_SECONDS


def before_deal(table: Table[Any]) -> None:
    """Those who asked to sit one out are doing so now."""
    for person in table.bench:
        person.sits_out = False


def waiting(table: Table[Any]) -> list[Seat]:
    """Those who would take a seat now, the next first."""
    return [person for person in table.bench if person.online and not person.sits_out]


def settle(table: Table[Any]) -> None:
    """Between deals, fills the seats that are empty or a bot's, then rotates if that is due."""
    is_due = table.rotate_at is not None and table.rotate_at <= table.now
    if table.reservation or (table.rotate_at and not is_due) or table.game.in_play(table):
        return
    table.rotate_at = None
    for index, seat in table.people():
        if seat.sits_out:
            stand_up(table, index)
    empty = [index for index, seat in enumerate(table.seats) if seat is None]
    with_bots = [index for index, seat in table.taken() if seat.bot]
    places = [*empty, *with_bots, *(_next_out(table) if is_due else ())]
    for index, person in zip(places, waiting(table), strict=False):
        _bring_in(table, person, index)


def swap(table: Table[Any], index: int, user_id: int) -> None:
    """The host's choice of who comes in, and for whom."""
    person = next((each for each in table.bench if each.user_id == user_id), None)
    if person is None:
        raise Refusal("not_on_bench")
    seating.seated_at(table, index)
    _bring_in(table, person, index)


def stand_up(table: Table[Any], index: int) -> None:
    """Empties a seat. A person goes to the end of the bench, and a bot just goes."""
    seat, table.seats[index] = table.seats[index], None
    if seat and seat.user_id:
        seat.ready, seat.run = False, 0
        table.bench.append(seat)


def _bring_in(table: Table[Any], person: Seat, index: int) -> None:
    table.bench = [each for each in table.bench if each is not person]
    stand_up(table, index)
    person.ready = person.sits_out = False
    seating.sit(table, person, index)


def _next_out(table: Table[Any]) -> list[int]:
    """The seats that the host's rule gives up, in order. Absent players go first."""
    last_scores = {row.user_id: row.last_score or 0 for row in table.sheet}
    deals = {row.user_id: row.deals for row in table.sheet}
    played = [(index, seat) for index, seat in table.people() if seat.run]
    played.sort(key=lambda each: (each[1].online, -each[1].run, -deals.get(each[1].user_id, 0)))
    if table.options["rotation"] == "host":
        return []
    if table.options["rotation"] == "turns":
        return [index for index, _ in played]
    if not any(last_scores.values()):  # A draw has no loser.
        return [index for index, _ in played[:1]]
    played.sort(key=lambda each: last_scores.get(each[1].user_id, 0))
    return [index for index, seat in played if last_scores.get(seat.user_id, 0) <= 0]
