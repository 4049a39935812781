"""Carries out an action on a loaded table: a room's own here, any other by its game."""

from collections.abc import Mapping
from typing import Any

from accounts import presence
from accounts.logins import Caller
from cards_core import Refusal
from cardsite.lobby import schemas
from cardsite.lobby.play import chat
from cardsite.lobby.schemas import Action, Chat, Join, Remove, Report, SetOptions, Swap, Switch
from cardsite.lobby.seats import access, bench, notices, seating, timeouts
from cardsite.lobby.table import Seat, Table

_ROOM_ACTIONS: dict[str, type[Action]] = {
    "join": Join,
    "leave": Action,
    "options": SetOptions,
    "remove": Remove,
    "hurry": Action,
    "sit_out": Switch,
    "fast_bots": Switch,
    "dismiss": Action,
    "swap": Swap,
    "chat": Chat,
    "report": Report,
}


def act(caller: Caller, frame: Mapping[str, Any], over_http: bool, table: Table[Any]) -> None:
    kind = frame.get("type")
    model = isinstance(kind, str) and (table.game.actions.get(kind) or _ROOM_ACTIONS.get(kind))
    if not model:
        raise Refusal("unknown_type", type=str(kind)[:40])
    action = schemas.parse(model, frame)

    if isinstance(action, Join):
        access.check_may_join(table, caller.user_id, is_guest=caller.is_guest)
        seating.join(table, seat_for(caller, table.now), or_bench=action.bench)
    person = table.member(caller.user_id)
    if person and over_http:
        presence.touch_http(caller.user_id, table.code)
    if person and (over_http or isinstance(action, Join)):
        seating.mark_online(table, presence.at(table.code))
    if person and caller.is_program:
        person.program = True
    if kind != "fast_bots":  # A page sends that by itself.
        notices.clear(table, caller.user_id)
        if person:
            person.away = False

    if kind == "dismiss":
        access.check_may_look(table, caller.user_id)
    elif isinstance(action, Chat):
        chat.say(table, caller, action)
    elif isinstance(action, Report):
        chat.report(table, caller, action.line)
    elif person and kind not in table.game.actions:
        _act_in_room(table, person, action)
    elif (seat := table.seat_of(caller.user_id)) is not None:
        table.game.act(table, seat, action)
    else:
        raise Refusal("not_seated")


def seat_for(caller: Caller, now: float) -> Seat:
    return Seat(
        caller.name, caller.user_id, offline_since=now, guest=caller.is_guest, avatar=caller.avatar
    )


def _act_in_room(table: Table[Any], person: Seat, action: Action) -> None:
    match action:
        case Action(type="leave"):
            seating.leave(table, person)
        case Action(type="hurry"):
            timeouts.hurry(table)
        case Switch(type="sit_out"):
            if not table.game.has_bench or table.reservation:
                raise Refusal("no_bench")
            person.sits_out = action.on
        case Switch(type="fast_bots"):
            person.fast_bots = action.on
        case SetOptions():
            seating.require_host(table, person.user_id)
            seating.require_between_deals(table)
            seating.set_options(table, action.options)
        case Swap():
            seating.require_host(table, person.user_id)
            seating.require_between_deals(table)
            bench.swap(table, action.seat, action.user_id)
        case Remove():
            seating.require_host(table, person.user_id)
            seating.remove(table, _to_remove(table, action))


def _to_remove(table: Table[Any], action: Remove) -> Seat:
    if action.seat is not None:
        return seating.seated_at(table, action.seat)
    if action.user_id is None:
        raise Refusal("invalid", field="seat", reason="Field required")
    if person := table.member(action.user_id):
        return person
    raise Refusal("not_on_bench")
