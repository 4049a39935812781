"""Who may come into a room, to play or to watch. Every way in asks here."""

from collections.abc import Collection
from typing import Any

from accounts.friends import blocked_between
from cards_core import Refusal
from cardsite.lobby.seats import notices
from cardsite.lobby.table import Table


def is_barred(table: Table[Any], user_id: int | None, blocked: Collection[int]) -> bool:
    """Whether the host removed the user, or a block stands between them and anyone in the room."""
    return user_id in table.removed or any(each.user_id in blocked for each in table.members())


def check_may_join(table: Table[Any], user_id: int, *, is_guest: bool) -> None:
    if has_place(table, user_id):
        return
    if is_barred(table, user_id, blocked_between(user_id)):
        raise notices.refusal("not_allowed", notices.view(table, user_id))
    check_code(table, user_id)
    if is_guest and not table.options["guests"] and table.version:  # The opener may be one.
        raise Refusal("members_only")


def check_may_look(table: Table[Any], user_id: int) -> None:
    if table.closed:
        raise notices.refusal("room_closed", notices.view(table, user_id))
    if table.member(user_id) or (table.reservation and has_place(table, user_id)):
        return
    if not table.options["spectators"] or is_barred(table, user_id, blocked_between(user_id)):
        raise notices.refusal("not_allowed", notices.view(table, user_id))
    check_code(table, user_id)


def has_place(table: Table[Any], user_id: int | None) -> bool:
    """On the bench, or in a seat, though perhaps one that they have left in mid-deal."""
    return user_id not in table.removed and any(
        each and user_id and each.user_id == user_id for each in (*table.seats, *table.bench)
    )


def require_invitation(table: Table[Any]) -> None:
    """After a withdrawn link, which has given the code away. Those who are in, or played, stay."""
    known = [*table.seats, *table.bench, *table.sheet]
    table.invited = sorted({each.user_id for each in known if each and each.user_id})


def is_open_by_code(table: Table[Any]) -> bool:
    return table.invited is None or table.options["public"]


def check_code(table: Table[Any], user_id: int | None) -> None:
    """Refuses a newcomer who has only the code of a room that needs an invitation."""
    is_known = user_id in (table.invited or ()) or has_place(table, user_id)
    if not (is_open_by_code(table) or is_known):
        raise Refusal("needs_invitation")


def admit(table: Table[Any], user_id: int) -> None:
    """Notes that the user has come by a current invitation."""
    if table.invited is not None and user_id not in table.invited:
        table.invited.append(user_id)
