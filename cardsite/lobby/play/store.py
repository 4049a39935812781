"""Reads and writes rooms."""

from typing import Any, NamedTuple

import orjson
from django.db import connection

from cards_core import Refusal
from cardsite.lib import sql
from cardsite.live.receipts import Fingerprint
from cardsite.lobby import games
from cardsite.lobby.models import Move, Room
from cardsite.lobby.table import Table

_STEPS_FORMAT = 1

_LOAD = _LOCK = "SELECT id, code, game, version, document, wake_at FROM lobby_room WHERE code = %s"
if connection.vendor == "postgresql":  # On SQLite every transaction has locked the whole database.
    _LOCK += " FOR NO KEY UPDATE"
# Not joined to the lock: it must see the move of whoever held that last.
_FIND_MOVE = """
    SELECT version, digest FROM lobby_move
    WHERE room_id = (SELECT id FROM lobby_room WHERE code = %s) AND key = %s
"""
_APPEND = """
    INSERT INTO lobby_move (room_id, version, kind, steps, made_at, key, digest)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
"""
_SAVE = """
    UPDATE lobby_room SET version = %s, document = %s, wake_at = %s WHERE id = %s AND version = %s
"""
_IS_MEMBER = """
    SELECT 1 FROM lobby_membership JOIN lobby_room ON lobby_room.id = room_id
    WHERE code = %s AND user_id = %s AND is_seated
"""
_SAVE_SUMMARY = """
    UPDATE lobby_room SET status = %s, is_listed = %s, free_seats = %s, closed_at = %s WHERE id = %s
"""
_UNSEAT = "UPDATE lobby_membership SET is_seated = FALSE WHERE room_id = %s AND user_id = %s"
_SEAT = """
    INSERT INTO lobby_membership (room_id, user_id, is_seated) VALUES (%s, %s, TRUE)
    ON CONFLICT (room_id, user_id) DO UPDATE SET is_seated = TRUE
"""


class Summary(NamedTuple):
    """What searches and lists know of a room. Most moves leave it as it was."""

    status: str
    is_listed: bool
    free_seats: int
    members: frozenset[int]
    options: dict[str, Any]

    @classmethod
    def of(cls, table: Table[Any]) -> "Summary":
        status = Room.Status.PLAYING if table.game.in_play(table) else Room.Status.WAITING
        return cls(
            status=Room.Status.CLOSED if table.closed else status,
            is_listed=table.options["public"] and not table.reservation and not table.is_deserted,
            free_seats=sum(seat is None for seat in table.seats),
            members=frozenset(each.user_id for each in table.members() if each.user_id),
            options=table.options,
        )


class Stored(NamedTuple):
    """A table, and its row as it was read."""

    table: Table[Any]
    document: str
    wake_at: float | None
    # The version that the action in hand made before, if it is a retry.
    acknowledged: int | None = None


def load(code: str) -> Stored:
    return _stored(sql.rows(_LOAD, code))


def lock(code: str, receipt: Fingerprint | None) -> Stored:
    """Loads a room, which nobody else can then change until this transaction ends."""
    if receipt is None:
        return _stored(sql.rows(_LOCK, code))
    rooms, moves = sql.run((_LOCK, [code]), (_FIND_MOVE, [code, receipt.key]))
    version, digest = moves[0] if moves else (None, "")
    receipt.check(digest)
    return _stored(rooms, version)


def _stored(rows: list[Any], acknowledged: int | None = None) -> Stored:
    if not rows:
        raise Refusal("room_not_found")
    [(pk, code, game, version, document, wake_at)] = rows
    if not document:
        raise Refusal("room_closed")
    table = Table.load(pk, code, games.named(game), version, document)
    return Stored(table, document, wake_at, acknowledged)


def is_member(code: str, user_id: int) -> bool:
    """Without loading the room."""
    return bool(sql.rows(_IS_MEMBER, code, user_id))


def versions(room_codes: list[str]) -> list[tuple[str, int]]:
    return sql.rows_in("SELECT code, version FROM lobby_room WHERE code IN", room_codes)


def table_of(room: Room) -> Table[Any]:
    return Table.load(room.pk, room.code, games.named(room.game), room.version, room.document)


def save(
    table: Table[Any], document: str, wake_at: float | None, kind: str, receipt: Fingerprint | None
) -> None:
    """Stores a table as its next version, and appends the move that made it so."""
    steps = orjson.dumps({"format": _STEPS_FORMAT, "steps": table.steps}).decode()
    table.version += 1
    is_saved, _ = sql.run(
        (_SAVE, [table.version, document, wake_at, table.id, table.version - 1]),
        (_APPEND, [table.id, table.version, kind, steps, table.now, *(receipt or (None, ""))]),
    )
    if not is_saved:
        raise Refusal("unavailable")


def save_summary(table: Table[Any], before: Summary, after: Summary) -> None:
    listing = [str(after.status), after.is_listed, after.free_seats]
    sql.run(
        (_SAVE_SUMMARY, [*listing, sql.now() if table.closed else None, table.id]),
        *((_UNSEAT, [table.id, user_id]) for user_id in before.members - after.members),
        *((_SEAT, [table.id, user_id]) for user_id in after.members - before.members),
    )


def set_wake_at(table: Table[Any], wake_at: float | None) -> None:
    Room.objects.filter(pk=table.id).update(wake_at=wake_at)


def replay(table: Table[Any]) -> Any:
    """The game's state, worked out afresh from the stored moves."""
    state = table.game.rules.new_state()
    moves = Move.objects.filter(room_id=table.id, version__lte=table.version).order_by("version")
    for stored in moves.values_list("steps", flat=True):
        for seat, step in orjson.loads(stored)["steps"]:
            state = table.game.rules.apply(state, seat, step)
    return state
