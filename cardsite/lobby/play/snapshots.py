"""What each person may see of a room."""

import time
from typing import Any

import orjson

from cardsite.live.hub import Message
from cardsite.lobby import bots
from cardsite.lobby.seats import access, bench, notices
from cardsite.lobby.table import Seat, Table, Timer


def group(code: str) -> str:
    return f"room.{code}"


def for_user(table: Table[Any], user_id: int) -> dict[str, Any]:
    access.check_may_look(table, user_id)
    (own,) = _own_parts(table, [table.seat_of(user_id)])
    shared: dict[str, Any] = orjson.loads(_shared(table))
    return shared | own | {"notices": notices.view(table, user_id)}


def for_everyone(table: Table[Any]) -> Message:
    """What all see and what each sees besides, as text, for a socket to ``pick`` from."""
    message: Message = {"version": table.version, "closed": table.closed}
    message["notices"] = {str(n.user_id): notices.view(table, n.user_id) for n in table.notices}
    if table.closed:
        return message
    viewers: dict[str, int | None] = {str(seat.user_id): index for index, seat in table.people()}
    if table.options["spectators"] or table.bench:
        viewers["spectator"] = None
    seen = zip(viewers, _own_parts(table, list(viewers.values())), strict=True)
    views = {viewer: orjson.dumps(own).decode() for viewer, own in seen}
    return message | {
        "shared": _shared(table).decode(),
        "views": views,
        "removed": table.removed,
        "only": _allowed_spectators(table),
    }


def pick(message: Message, user_id: int) -> str:
    own_notices = message["notices"].get(str(user_id), [])
    if message["closed"]:
        raise notices.refusal("room_closed", own_notices)
    view: str | None = message["views"].get(str(user_id))
    if view is None and (message["only"] is None or user_id in message["only"]):
        view = message["views"]["spectator"]
    if view is None or user_id in message["removed"]:
        raise notices.refusal("not_allowed", own_notices)
    told = orjson.dumps(own_notices).decode()
    return f'{message["shared"][:-1]},"notices":{told},{view[1:]}'  # The three as one object.


def _allowed_spectators(table: Table[Any]) -> list[int | None] | None:
    """Who gets the spectators' view, where not everybody does."""
    benched = [person.user_id for person in table.bench]
    if not table.options["spectators"]:
        return benched
    return None if access.is_open_by_code(table) else [*benched, *(table.invited or ())]


def _own_parts(table: Table[Any], seats: list[int | None]) -> list[dict[str, Any]]:
    views = table.game.views(table, seats)
    shown = sorted((each for each in table.timers if each.wait.shown), key=lambda t: t.ends_at)
    return [
        {"seat": seat, "game": view, **_clock(table, shown, seat)}
        for seat, view in zip(seats, views, strict=True)
    ]


def _clock(table: Table[Any], shown: list[Timer], seat: int | None) -> dict[str, float | None]:
    """A seat's own clock, or else the one that runs out first."""
    if not shown:
        return {"clock_seconds": None, "seconds_left": None}
    user_id = None if seat is None else table.occupant(seat).user_id
    clock = next((each for each in shown if each.user_id == user_id), shown[0])
    left = max(0, round(clock.ends_at - time.time(), 1))
    return {"clock_seconds": clock.wait.seconds, "seconds_left": left}


def _shared(table: Table[Any]) -> bytes:
    shared = {
        "type": "snapshot",
        "code": table.code,
        "game_name": table.game.name,
        "version": table.version,
        "seats": [
            seat and _seat_view(seat, seat.bot and bots.number(index, len(table.seats)))
            for index, seat in enumerate(table.seats)
        ],
        "bench": [
            _seat_view(each, None, bench.waits_for_match(table, each)) for each in table.bench
        ],
        "sheet": table.sheet,
        "host": table.seat_of(table.host_id),
        "host_id": table.host_id,
        "stalled": table.has_timer_at("stalled"),
        "hurried": table.has_timer_at("hurried"),
        "reservation": table.reservation,
        "standing": table.standing,
        "options": table.options,
        "in_play": table.game.in_play(table),
        "paused_by": table.paused_by,
        **table.game.shared_view(table),
    }
    return orjson.dumps(shared)


def _seat_view(seat: Seat, bot_number: int | None, waits_for_match: bool = False) -> dict[str, Any]:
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
        "away": seat.away,
        "waits_for_match": waits_for_match,
        "fast_bots": seat.fast_bots,
    }
