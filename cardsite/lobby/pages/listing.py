"""Finding rooms: a user's own, a public one with anyone in it, and one against bots."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from django.urls import reverse

from accounts.logins import Caller
from cards_core import Refusal
from cards_core.levels import Level
from cardsite.lib.site_settings import site
from cardsite.live import database
from cardsite.lobby import games
from cardsite.lobby.models import Room
from cardsite.lobby.play import rooms, store
from cardsite.lobby.table import Table

MOST_ROOMS = 40


def own_rooms(user_id: int, game_name: str = "") -> list[Table[Any]]:
    """The newest first: of one game, or of all that are on."""
    seated = Room.objects.filter(memberships__user=user_id, memberships__is_seated=True)
    wanted = seated.filter(game=game_name) if game_name else seated.exclude(game__in=site.games_off)
    return [store.table_of(room) for room in wanted.order_by("-pk")[:MOST_ROOMS]]


def is_ordinary(table: Table[Any]) -> bool:
    """Not part of an event, a challenge or a club."""
    return not table.reservation and not table.standing


def deal_url(table: Table[Any]) -> str:
    """At ``#deal`` the page says "ready" by itself, with its part of the shuffle."""
    return reverse("lobby:room", args=[table.code]) + "#deal"


def quick_play(
    caller: Caller,
    game_name: str,
    options: Mapping[str, Any] | None = None,
    suits: Callable[[Mapping[str, Any]], bool] | None = None,
) -> Table[Any]:
    """Takes a seat in the fullest public room whose options suit, or opens one with ``options``."""
    game = games.named(game_name)

    def is_suitable(table: Table[Any]) -> bool:
        is_open = table.options["public"] and is_ordinary(table)
        return is_open and (suits or game.suits_quick_play)(table.options)

    own = next(filter(is_suitable, own_rooms(caller.user_id, game_name)), None)
    if own and (game.in_play(own) or len(list(own.members())) > 1):
        return own
    waiting = Room.objects.filter(is_listed=True, game=game_name, free_seats__gt=0)
    others = waiting.exclude(pk=own.id if own else 0).order_by("free_seats", "pk")
    for table in filter(is_suitable, map(store.table_of, others[:MOST_ROOMS])):
        with suppress(Refusal):  # Someone was quicker, or it is barred.
            join = partial(rooms.perform, table.code, caller, {"type": "join"})
            joined = database.write_from_thread(join).table
            break
    else:
        # It is listed before its page has connected, so that the next to ask finds it.
        chosen = {**(options or game.first_options()), **game.quick_options, "public": True}
        return own or rooms.open_room(caller, game_name, chosen, over_http=True)
    if own:
        database.write_from_thread(_leave, caller, own.code)
    return joined


def open_with_bots(
    caller: Caller, game_name: str, options: Mapping[str, Any], level: Level, *, keep: str = ""
) -> Table[Any]:
    """Opens a private room with no clock, and a bot in each other seat.

    The player leaves their idle rooms with bots, except the one whose code is ``keep``, or each
    finished one would stay on their home page for a day.
    """
    for old in own_rooms(caller.user_id, game_name):
        if old.code != keep and is_idle_with_bots(old):
            database.write_from_thread(_leave, caller, old.code)

    def open_room() -> Table[Any]:
        chosen = {"turn_seconds": None, **options, "public": False}
        table = rooms.open_room(caller, game_name, chosen)
        for _ in table.seats[1:]:
            table = rooms.perform(table.code, caller, {"type": "add_bot", "level": level}).table
        return table

    return database.write_from_thread(open_room)


def is_idle_with_bots(table: Table[Any]) -> bool:
    is_alone = all(table.seats) and len(list(table.members())) == 1
    is_single_deals = is_ordinary(table) and not table.options.get("match_deals")
    return is_alone and is_single_deals and not table.game.in_play(table)


def _leave(caller: Caller, code: str) -> None:
    with suppress(Refusal):  # It has closed meanwhile.
        rooms.perform(code, caller, {"type": "leave"})
