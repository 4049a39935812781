"""Playing a finished deal again against the bots, from any turn."""

from functools import partial
from typing import Any

from accounts.logins import Caller
from cards_core import Refusal
from cards_core.competition.solo import OPPONENTS
from cards_core.doudizhu import records
from cardsite.live import database
from cardsite.lobby.pages import listing
from cardsite.lobby.play import rooms
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import seating
from cardsite.lobby.table import Reservation, Table
from doudizhu.challenges import access, opening, playing
from doudizhu.models import Result
from doudizhu.table.game import DouDizhu


def try_from(caller: Caller, result: Result, seat: int, turn: int) -> Table[Any]:
    """Takes ``seat`` after ``turn`` turns of play, as they were played."""
    for field, value, count in (
        ("seat", seat, len(result.record["hands"])),
        ("turn", turn, len(result.record["history"])),
    ):
        if not 0 <= value < count:
            raise Refusal("invalid", field=field, reason=f"0 to {count - 1}")
    return database.write_from_thread(_open, caller, result, seat, turn)


def _open(caller: Caller, result: Result, seat: int, turn: int) -> Table[Any]:
    # Or each try that was given up would stay in the player's list of tables.
    for old in filter(_is_unfinished_try, listing.own_rooms(caller.user_id)):
        rooms.perform(old.code, caller, {"type": "leave"})
    options, url = opening.options_of(result), f"{result.get_absolute_url()}#turn-{turn}"
    resume = partial(_resume, result.record, turn, url)
    if access.is_held(result):
        reservation = Reservation(url, deals=0, kind="challenge")
        return playing.open_table(caller, options, seat, reservation, resume)

    def reseat_and_resume(table: Table[Any]) -> None:
        person = table.occupant(0)
        table.seats = [None] * len(table.seats)
        seating.sit(table, person, seat)
        while not all(table.seats):
            seating.add_bot(table, OPPONENTS)
        resume(table)

    table = listing.open_with_bots(caller, DouDizhu.name, options, OPPONENTS, keep=result.room.code)
    return change(table.code, "retry", reseat_and_resume).table


def _is_unfinished_try(table: Table[Any]) -> bool:
    """0.2.0 gave "Play these cards" an origin too, which names its challenge."""
    origin = table.state.origin if table.game.name == DouDizhu.name else None
    return bool(origin and table.state.in_play and not origin.get("challenge"))


def _resume(record: records.Record, turn: int, url: str, table: Table[Any]) -> None:
    given = opening.given_of(record) | {"origin": {"url": url}}
    table.step(None, {"type": "give", "deals": [given]})
    table.step(None, DouDizhu().opening_step(table))
    for actor, action, after in records.steps(record):
        if len(after.history) > turn:
            break
        table.step(actor, {**action, "auto": True})
