"""The bench: those who wait for a seat, and how they come in between deals."""

import random
from typing import Any

from django.utils.translation import gettext_lazy as _

from cards_core import Refusal
from cardsite.lobby.seats import notices, seating
from cardsite.lobby.table import Seat, Table

# The players see a deal's end from their own seats before anybody moves.
ROTATION_SECONDS = 4

_REASONS = {
    "away": _("You were away, so someone on the bench has your seat."),
    "turns": _("It is your turn to sit out, so you are on the bench."),
    "loser": _("The loser sits out in this room, so you are on the bench."),
    "host": _("The host has given your seat to someone on the bench."),
}


def after_deal(table: Table[Any]) -> None:
    for _index, seat in table.taken():
        seat.run += 1
    if waiting(table) or any(seat.sits_out for _index, seat in table.people()):
        table.rotate_at = table.now + ROTATION_SECONDS


def after_dealing(table: Table[Any]) -> None:
    """Those who asked to sit one out are doing so now. A new match is for all who are here."""
    for person in table.bench:
        person.sits_out = False
        if not table.game.in_match(table):
            person.is_newcomer = not person.is_present


def waiting(table: Table[Any]) -> list[Seat]:
    """Those who would take another's seat now, the next first."""
    return [person for person in _willing(table) if not waits_for_match(table, person)]


def waits_for_match(table: Table[Any], person: Seat) -> bool:
    return person.is_newcomer and table.game.in_match(table)


def settle(table: Table[Any]) -> None:
    """Between deals, fills the seats that are empty, and those that someone must give up."""
    is_due = table.rotate_at is not None and table.rotate_at <= table.now
    if table.reservation or (table.rotate_at and not is_due) or table.game.in_play(table):
        return
    table.rotate_at = None
    for index, seat in table.people():
        if seat.sits_out:
            stand_up(table, index)
    empty = [index for index, seat in enumerate(table.seats) if seat is None]
    for index, person in zip(empty, _willing(table), strict=False):
        _bring_in(table, person, index)
    if coming := waiting(table):
        going = _next_out(table, len(coming), is_rotation=is_due)
        for (index, reason), person in zip(going.items(), coming, strict=False):
            _bring_in(table, person, index, reason)


def swap(table: Table[Any], index: int, user_id: int) -> None:
    """The host's choice of who comes in, and for whom."""
    person = next((each for each in table.bench if each.user_id == user_id), None)
    if person is None:
        raise Refusal("not_on_bench")
    is_own_seat = seating.seated_at(table, index).user_id == table.host_id
    _bring_in(table, person, index, "" if is_own_seat else "host")


def stand_up(table: Table[Any], index: int) -> None:
    """Empties a seat. A person goes to the end of the bench, and a bot just goes."""
    seat, table.seats[index] = table.seats[index], None
    if seat and seat.user_id:
        seat.ready, seat.run = False, 0
        table.bench.append(seat)


def _willing(table: Table[Any]) -> list[Seat]:
    return [person for person in table.bench if person.is_present and not person.sits_out]


def _bring_in(table: Table[Any], person: Seat, index: int, reason: str = "") -> None:
    table.bench = [each for each in table.bench if each is not person]
    if reason:
        notices.tell(table, [table.occupant(index)], "benched", _REASONS[reason])
    stand_up(table, index)
    person.ready = person.sits_out = person.away = False
    notices.withdraw(table, person, "benched")
    seating.sit(table, person, index)


def _next_out(table: Table[Any], coming: int, *, is_rotation: bool) -> dict[int, str]:
    """The seats that are given up, in order, each with the reason."""
    going = {index: "away" for index, seat in table.people() if seat.away}
    going |= {index: "" for index, seat in table.taken() if seat.bot}
    rule = table.options["rotation"]
    if is_rotation and rule != "host":
        going |= {index: "away" for index, seat in table.people() if not seat.online}
        for index in _by_rule(table, coming):
            going.setdefault(index, rule)
    return going


def _by_rule(table: Table[Any], coming: int) -> list[int]:
    """Whoever has played longest, or whoever lost most in the last deal."""
    deals = {row.user_id: row.deals for row in table.sheet}
    scores = {row.user_id: row.last_score or 0 for row in table.sheet}
    played = [(index, seat) for index, seat in table.people() if seat.run]
    played.sort(key=lambda each: (-each[1].run, -deals.get(each[1].user_id, 0)))
    if table.options["rotation"] == "turns":
        # If the whole table changed after every deal, the same groups would meet for ever.
        if coming >= len(played) == len(table.seats) and played[0][1].run == 1:
            fewest = deals.get(played[-1][1].user_id)
            played.remove(random.choice([e for e in played if deals.get(e[1].user_id) == fewest]))
        return [index for index, _seat in played]
    if not any(scores.values()):  # A draw has no loser.
        return [index for index, _seat in played[:1]]
    played.sort(key=lambda each: scores.get(each[1].user_id, 0))
    return [index for index, seat in played if scores.get(seat.user_id, 0) <= 0]
