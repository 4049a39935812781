"""Finding rooms: a user's own, one for Quick play, and one against bots."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from accounts.logins import Caller
from cards_core import Refusal
from cards_core.levels import Level
from cardsite.live import database
from cardsite.lobby import games
from cardsite.lobby.models import Room
from cardsite.lobby.play import rooms, store
from cardsite.lobby.table import Table

MOST_ROOMS = 40


def own_rooms(user_id: int) -> list[Table[Any]]:
    seated = Room.objects.filter(memberships__user=user_id, memberships__is_seated=True)
    return [store.table_of(room) for room in seated.order_by("-pk")[:MOST_ROOMS]]


def quick_play(caller: Caller, game_name: str) -> Table[Any]:
    """Takes a seat in the public room that is nearest to full, or else opens one."""
    game = games.named(game_name)

    def suits(table: Table[Any]) -> bool:
        is_open = table.options["public"] and not table.reservation
        return table.game is game and is_open and game.suits_quick_play(table.options)

    own = next(filter(suits, own_rooms(caller.user_id)), None)
    if own and (game.in_play(own) or len(list(own.members())) > 1):
        return own
    waiting = Room.objects.filter(is_listed=True, game=game_name, free_seats__gt=0)
    others = waiting.exclude(pk=own.id if own else 0).order_by("free_seats", "pk")
    for table in filter(suits, map(store.table_of, others[:MOST_ROOMS])):
        with suppress(Refusal):  # Someone was quicker, or it is barred.
            join = partial(rooms.perform, table.code, caller, {"type": "join"})
            joined = database.write_from_thread(join).table
            break
    else:
        # It is listed before its page has connected, so that the next to ask finds it.
        options = {**game.quick_options, "public": True}
        return own or rooms.open_room(caller, game_name, options, over_http=True)
    if own:
        with suppress(Refusal):  # It has closed meanwhile.
            rooms.perform(own.code, caller, {"type": "leave"})
    return joined


def open_with_bots(
    caller: Caller, game_name: str, options: Mapping[str, Any], level: Level, *, keep: str = ""
) -> Table[Any]:
    """Opens a private room with no clock, and a bot in each other seat.

    The player leaves their idle rooms with bots, except the one whose code is ``keep``.
    """

    def open_room() -> Table[Any]:
        # Or each finished one would stay in the player's list of tables for a day.
        for old in own_rooms(caller.user_id):
            if old.game.name == game_name and old.code != keep and _is_idle_with_bots(old):
                rooms.perform(old.code, caller, {"type": "leave"})
        chosen = {"turn_seconds": None, **options, "public": False}
        table = rooms.open_room(caller, game_name, chosen)
        for _ in table.seats[1:]:
            table = rooms.perform(table.code, caller, {"type": "add_bot", "level": level}).table
        return table

    return database.write_from_thread(open_room)


def _is_idle_with_bots(table: Table[Any]) -> bool:
    is_alone = all(table.seats) and len(list(table.members())) == 1
    is_ordinary = not table.reservation and not table.options.get("match_deals")
    return is_alone and is_ordinary and not table.game.in_play(table)
