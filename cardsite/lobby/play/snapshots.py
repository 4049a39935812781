"""What each person may see of a room."""

import time
from typing import Any

import orjson

from cards_core import Refusal
from cardsite.live.hub import Message
from cardsite.lobby import bots
from cardsite.lobby.seats import access
from cardsite.lobby.table import Seat, Table


def group(code: str) -> str:
    return f"room.{code}"


def for_user(table: Table[Any], user_id: int) -> dict[str, Any]:
    access.check_may_look(table, user_id)
    (own,) = _own_parts(table, [table.seat_of(user_id)])
    shared: dict[str, Any] = orjson.loads(_shared(table))
    return shared | own


def for_everyone(table: Table[Any]) -> Message:
    """What all see and what each sees besides, as text, for a socket to ``pick`` from."""
    message: Message = {"version": table.version, "closed": table.closed}
    if table.closed:
        return message
    viewers: dict[str, int | None] = {str(seat.user_id): index for index, seat in table.people()}
    if table.options["spectators"] or table.bench:
        viewers["spectator"] = None
    seen = zip(viewers, _own_parts(table, list(viewers.values())), strict=True)
    views = {viewer: orjson.dumps(own).decode() for viewer, own in seen}
    # Who gets the spectators' view, where not everybody does.
    only = None if table.options["spectators"] else [person.user_id for person in table.bench]
    return message | {
        "shared": _shared(table).decode(),
        "views": views,
        "removed": table.removed,
        "only": only,
    }


def pick(message: Message, user_id: int) -> str:
    if message["closed"]:
        raise Refusal("room_closed")
    view: str | None = message["views"].get(str(user_id))
    if view is None and (message["only"] is None or user_id in message["only"]):
        view = message["views"]["spectator"]
    if view is None or user_id in message["removed"]:
        raise Refusal("not_allowed")
    return f"{message['shared'][:-1]},{view[1:]}"  # The two objects as one.


def _own_parts(table: Table[Any], seats: list[int | None]) -> list[dict[str, Any]]:
    views = table.game.views(table, seats)
    return [{"seat": seat, "game": view} for seat, view in zip(seats, views, strict=True)]


def _shared(table: Table[Any]) -> bytes:
    clock = table.timer if table.timer and table.timer.wait.shown else None
    shared = {
        "type": "snapshot",
        "code": table.code,
        "game_name": table.game.name,
        "version": table.version,
        "seats": [
            seat and _seat_view(seat, seat.bot and bots.number(index, len(table.seats)))
            for index, seat in enumerate(table.seats)
        ],
        "bench": [_seat_view(person, None) for person in table.bench],
        "sheet": table.sheet,
        "host": table.seat_of(table.host_id),
        "host_id": table.host_id,
        "stalled": table.stall is not None and not table.stall.is_hurried,
        "hurried": table.stall is not None and table.stall.is_hurried,
        "reservation": table.reservation,
        "options": table.options,
        "in_play": table.game.in_play(table),
        "paused_by": table.paused_by,
        "clock_seconds": clock and clock.wait.seconds,
        "seconds_left": clock and max(0, round(clock.ends_at - time.time(), 1)),
        **table.game.shared_view(table),
    }
    return orjson.dumps(shared)


def _seat_view(seat: Seat, bot_number: int | None) -> dict[str, Any]:
    return {
        "name": seat.name,
        "user_id": seat.user_id,
        "bot": seat.bot,
        "program": seat.program,
        "online": seat.online and not seat.left,
        "ready": seat.ready,
        "auto": seat.auto,
        "timeouts": seat.timeouts,
        "left": seat.left,
        "total": seat.total,
        "bot_number": bot_number,
        "guest": seat.guest,
        "avatar": seat.avatar,
        "sits_out": seat.sits_out,
    }
