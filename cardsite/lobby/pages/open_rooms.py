"""The home page's list of public rooms. Each row is drawn once, for all its readers."""

from collections.abc import Set
from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.friends import blocked_between
from cardsite.lib.site_settings import site
from cardsite.lobby import games, options
from cardsite.lobby.models import Room
from cardsite.lobby.pages.listing import MOST_ROOMS
from cardsite.lobby.play import store
from cardsite.lobby.seats import access, seating
from cardsite.lobby.table import Table


class Row(NamedTuple):
    table: Table[Any]
    html: SafeString


def for_user(user_id: int) -> list[Row]:
    """Public rooms with someone in them, those with free seats first. A stranger's id is 0."""
    public = Room.objects.filter(is_listed=True).exclude(game__in=site.games_off)
    listed = public.order_by("-free_seats", "pk")[:MOST_ROOMS]
    blocked = blocked_between(user_id)
    rows = (_row(*room, get_language()) for room in listed.values_list("code", "version"))
    return [row for row in rows if _is_open_to(row.table, user_id, blocked)]


def facts(table: Table[Any]) -> dict[str, Any]:
    """What templates say of a room."""
    return {
        "code": table.code,
        "game": games.of(table),
        "players": [
            {"name": table.name_of(index), "bot": seat.bot} for index, seat in table.taken()
        ],
        "seat_count": len(table.seats),
        "has_room": not all(table.seats),
        "has_bench": seating.has_bench_room(table),
        "in_play": table.game.in_play(table),
        "may_watch": table.options["spectators"],
        "tags": options.describe(table),
    }


@lru_cache(maxsize=8 * MOST_ROOMS)
def _row(code: str, _version: int, _language: str) -> Row:
    table = store.load(code).table
    return Row(table, render_to_string("lobby/open_room.html", {"room": facts(table)}))


def _is_open_to(table: Table[Any], user_id: int, blocked: Set[int]) -> bool:
    return not table.member(user_id) and not access.is_barred(table, user_id, blocked)
