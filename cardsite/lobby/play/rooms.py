"""What callers do to rooms: open one, act in it, come and go."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction

from accounts import presence
from accounts.logins import Caller
from cards_core import Refusal
from cards_core.levels import Level
from cardsite.lib import catalogue
from cardsite.lib.limits import Limit
from cardsite.live import database, receipts
from cardsite.lobby import games, schemas
from cardsite.lobby.models import Room
from cardsite.lobby.play import actions, codes, snapshots, store
from cardsite.lobby.play.changes import Edit, Outcome, change
from cardsite.lobby.seats import seating
from cardsite.lobby.table import Reservation, Table

_OPENINGS = Limit("open-room", 120, 60)


def open_room(
    caller: Caller,
    game_name: str,
    options: Mapping[str, Any],
    action_id: str = "",
    *,
    over_http: bool = False,
) -> Table[Any]:
    """Opens a room, and seats the caller as its host."""
    game = games.named(game_name)
    catalogue.require_on(game.name)
    chosen = schemas.parse(game.options_model, options).model_dump()
    _OPENINGS.spend(caller.user_id)

    def seat_host(table: Table[Any]) -> None:
        game.on_options(table)
        actions.act(caller, {"type": "join"}, over_http, table)

    room = _empty_room(game, chosen)
    room.opened_by_id = caller.user_id

    def insert() -> str:
        _insert(room)
        return change(room.code, "open", seat_host).table.code

    code = receipts.once("room", caller.user_id, action_id, [game_name, chosen], insert)
    return store.load(code).table


def open_reserved(
    game_name: str,
    options: Mapping[str, Any],
    players: Sequence[Caller | Level],
    reservation: Reservation,
    prepare: Edit | None = None,
) -> Table[Any]:
    """Opens a room for these people and bots alone, seat by seat. Its opener must close it.

    ``prepare`` may take steps of its own before anything is dealt.
    """
    game = games.named(game_name)

    def seat_all(table: Table[Any]) -> None:
        table.reservation = reservation
        game.on_options(table)
        for player in players:
            if isinstance(player, Caller):
                seating.sit(table, actions.seat_for(player, table.now))
            else:
                seating.add_bot(table, player)
        if prepare:
            prepare(table)

    room = _empty_room(game, schemas.parse(game.options_model, options).model_dump())
    with transaction.atomic():
        _insert(room)
        return change(room.code, "open", seat_all).table


def perform(
    code: str,
    caller: Caller,
    frame: Mapping[str, Any],
    action_id: str = "",
    *,
    over_http: bool = False,
) -> Outcome:
    """Carries out an action, given as a socket would send it. With an id, a retry does no harm.

    ``over_http`` is for a player with no socket, who then counts as online for a while.
    """
    asked = {name: frame[name] for name in frame if name != "id"}
    receipt = receipts.Fingerprint.of(caller.user_id, action_id, asked) if action_id else None

    def act(table: Table[Any]) -> None:
        catalogue.require_on(table.game.name)
        actions.act(caller, frame, over_http, table)

    return change(code, str(frame.get("type"))[:20], act, receipt)


def perform_over_http(
    code: str, caller: Caller, frame: Mapping[str, Any], action_id: str = ""
) -> Outcome:
    """For a view. It waits its turn with the sockets' moves, rather than race them for a lock."""
    return database.write_from_thread(perform, code, caller, frame, action_id, over_http=True)


def look(typed_code: str, caller: Caller) -> dict[str, Any]:
    """A snapshot over HTTP. A program that polls is online; a page shows that by its socket."""
    table = codes.look_up(typed_code, caller.user_id)
    catalogue.require_on(table.game.name)
    if person := table.member(caller.user_id):
        database.write_from_thread(
            presence.touch_http, caller.user_id, table.code, renew_only=not caller.is_program
        )
        if caller.is_program and not person.online:
            table = database.write_from_thread(sync_presence, table.code, caller)
    return snapshots.for_user(table, caller.user_id)


def sync_presence(code: str, newcomer: Caller | None = None) -> Table[Any]:
    """Brings the seats in line with who is connected."""

    def mark(table: Table[Any]) -> None:
        seating.mark_online(table, presence.at(code))
        if newcomer and newcomer.is_program and (person := table.member(newcomer.user_id)):
            person.program = True

    return change(code, "attendance", mark).table


def _empty_room(game: games.Game[Any], options: dict[str, Any]) -> Room:
    table = Table(0, "", game, options, [None] * game.seats_for(options), game.rules.new_state())
    return Room(game=game.name, document=table.dump())


def _insert(room: Room) -> None:
    """Saves a new room under a code that no other has had."""
    for _ in range(10):
        room.code = codes.new()
        with suppress(IntegrityError), transaction.atomic():
            return room.save()
    raise Refusal("unavailable")
