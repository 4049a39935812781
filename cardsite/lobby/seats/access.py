"""Who may come into a room, to play or to watch. Every way in asks here."""

from collections.abc import Collection
from typing import Any

from accounts.friends import blocked_between
from cards_core import Refusal
from cardsite.lobby.table import Table


def is_barred(table: Table[Any], user_id: int | None, blocked: Collection[int]) -> bool:
    """Whether the host removed the user, or a block stands between them and anyone in the room."""
    return user_id in table.removed or any(each.user_id in blocked for each in table.members())


def check_may_join(table: Table[Any], user_id: int, *, is_guest: bool) -> None:
    if has_place(table, user_id):
        return
    if is_barred(table, user_id, blocked_between(user_id)):
        raise Refusal("not_allowed")
    if is_guest and not table.options["guests"] and table.host_id:  # The opener may be one.
        raise Refusal("members_only")


def check_may_look(table: Table[Any], user_id: int) -> None:
    if table.closed:
        raise Refusal("room_closed")
    if table.member(user_id) or (table.reservation and has_place(table, user_id)):
        return
    if not table.options["spectators"] or is_barred(table, user_id, blocked_between(user_id)):
        raise Refusal("not_allowed")


def has_place(table: Table[Any], user_id: int | None) -> bool:
    """On the bench, or in a seat, though perhaps one that they have left in mid-deal."""
    return user_id not in table.removed and any(
        each and user_id and each.user_id == user_id for each in (*table.seats, *table.bench)
    )
