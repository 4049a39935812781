"""The room of a locked club that never closes. The first member who sits down opens it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from accounts.logins import Caller
from accounts.models import User
from cards_core import Refusal
from cardsite.lobby.play import actions, rooms
from cardsite.lobby.play.changes import Edit, change
from cardsite.lobby.seats import access, seating
from cardsite.lobby.table import Standing, Table
from doudizhu.clubs.models import Club
from doudizhu.events import tables


def sit_down(club: Club, caller: Caller) -> None:
    caller = replace(caller, name=club.member(caller.user_id).name)

    def enter(table: Table[Any]) -> None:
        table.standing = Standing(club.members_url, club.name)
        # The club's organisers decide who plays here, and not whoever happened to be host.
        table.removed = [each for each in table.removed if each != caller.user_id]
        access.admit(table, caller.user_id)
        actions.act(caller, {"type": "join", "bench": True}, False, table)

    if club.standing_table is None or club.standing_table.closed_at:
        club.standing_table_id = rooms.open_room(caller, "doudizhu", club.format["options"]).id
    assert club.standing_table
    change(club.standing_table.code, "join", enter)


def bar(club: Club, user_id: int) -> None:
    def edit(table: Table[Any]) -> None:
        if person := table.member(user_id):
            seating.leave(table, person)
        table.removed = list({*table.removed, user_id})

    _edit(club, edit)


def hand_over(club: Club, old: User, new: User, name: str) -> None:
    _edit(club, lambda table: tables.hand_over(table, old, new, name))


def require_invitation(club: Club) -> None:
    _edit(club, access.require_invitation)


def close(club: Club) -> None:
    _edit(club, seating.close)


def _edit(club: Club, edit: Edit) -> None:
    if club.standing_table:
        with suppress(Refusal):  # An admin has closed it.
            change(club.standing_table.code, "club", edit)
