"""Playing a finished deal again against the bots: from any turn, or by a friend's link."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db import transaction

from accounts.logins import Caller
from cards_core import Refusal
from cards_core.doudizhu import records
from cards_core.doudizhu.game import GameState
from cards_core.levels import Level
from cardsite.lobby.pages import listing
from cardsite.lobby.play import rooms
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import seating
from cardsite.lobby.table import Table
from doudizhu.models import Challenge, Part, Result
from doudizhu.table.game import DouDizhu

_LEVEL: Level = "strong"


def try_from(caller: Caller, result: Result, seat: int, turn: int) -> Table[GameState]:
    """Takes ``seat`` after ``turn`` turns of play, as they were played."""
    for field, value, count in (
        ("seat", seat, len(result.record["hands"])),
        ("turn", turn, len(result.record["history"])),
    ):
        if not 0 <= value < count:
            raise Refusal("invalid", field=field, reason=f"0 to {count - 1}")
    origin = {"url": f"{result.get_absolute_url()}#turn-{turn}", "challenge": None}
    with transaction.atomic():
        # Or each try that was given up would stay in the player's list of tables.
        for old in _unfinished(caller.user_id, challenge_id=None):
            rooms.perform(old.code, caller, {"type": "leave"})
        return _open(caller, result, seat, turn, origin)


def accept(caller: Caller, challenge: Challenge) -> Table[GameState]:
    """Takes the seat at the first card, so that all who compare have one landlord and stake."""
    for table in _unfinished(caller.user_id, challenge.pk):
        return table
    origin = {"url": challenge.get_absolute_url(), "challenge": challenge.pk}
    return _open(caller, challenge.part.result, challenge.part.seat, 0, origin)


def find_challenge(slug: str) -> Challenge:
    found = Challenge.objects.select_related("part__result", "part__user").filter(slug=slug).first()
    if found is None:
        raise Refusal("not_found")
    return found


def first_tries(challenge: Challenge) -> list[Part]:
    """Each friend's first, the best score first. After it they know the cards."""
    parts = Part.objects.filter(result__challenge=challenge, user__isnull=False)
    first: dict[int | None, Part] = {}
    for part in parts.select_related("result", "user").order_by("pk"):
        first.setdefault(part.user_id, part)
    return sorted(first.values(), key=lambda part: -part.score)


def _unfinished(user_id: int, challenge_id: int | None) -> list[Table[GameState]]:
    return [
        table
        for table in listing.own_rooms(user_id)
        if table.game.name == DouDizhu.name and table.state.in_play and table.state.origin
        if table.state.origin["challenge"] == challenge_id
    ]


@transaction.atomic
def _open(
    caller: Caller, result: Result, seat: int, turn: int, origin: Mapping[str, Any]
) -> Table[GameState]:
    record = result.record
    options = {
        "variant": result.variant,
        "bidding": record["bidding"],
        "big_joker": result.big_joker,
        "counter": True,
        "hints": origin["challenge"] is None,
        **{name: record.get(name, False) for name in ("doubling", "landlord_double", "open_hand")},
    }
    table = listing.open_with_bots(caller, DouDizhu.name, options, _LEVEL, keep=result.room.code)
    return change(table.code, "retry", partial(_resume, record, seat, turn, origin)).table


def _resume(
    record: records.Record, seat: int, turn: int, origin: Mapping[str, Any], table: Table[GameState]
) -> None:
    person = table.occupant(0)
    table.seats = [None] * len(table.seats)
    seating.sit(table, person, seat)
    while not all(table.seats):
        seating.add_bot(table, _LEVEL)

    given = {name: record[name] for name in ("secret", "values", "redeals")}
    given |= {"first": record["bids"][0]["seat"], "origin": origin}
    table.step(None, {"type": "give", "deals": [given]})
    table.step(None, DouDizhu().opening_step(table))
    for actor, action, after in records.steps(record):
        if len(after.history) > turn:
            break
        table.step(actor, {**action, "auto": True})
