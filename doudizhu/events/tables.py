"""The rooms in which an event's tables play: opening them, changing them and closing them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from accounts.logins import Caller
from accounts.models import User
from accounts.sockets import notify
from cards_core import Refusal
from cards_core.competition import duplicate
from cards_core.competition.seating import Lineup
from cards_core.levels import Level
from cardsite.lobby import members
from cardsite.lobby.play import rooms
from cardsite.lobby.play.changes import Edit, change
from cardsite.lobby.seats import seating
from cardsite.lobby.table import Reservation, Table
from doudizhu.events.models import Entrant, Event, RoundTable

BOT_LEVEL: Level = "normal"


def open_table(event: Event, number: int, lineup: Lineup, callers: Mapping[int, Caller]) -> None:
    """Opens a table of the current round, and calls its players' pages to it."""

    def give_deals(table: Table[Any]) -> None:
        deals = [
            {
                "secret": duplicate.secret_of(event.secret, event.round, deal),
                "first": duplicate.first_bidder(deal, event.seats),
            }
            for deal in range(1, event.deals + 1)
        ]
        table.step(None, {"type": "give", "deals": deals, "held": True})

    room = rooms.open_reserved(
        "doudizhu",
        event.options,
        [BOT_LEVEL if each is None else callers[each] for each in lineup],
        Reservation(
            event.get_absolute_url(),
            event.deals,
            event.round,
            number,
            menu_url=reverse("doudizhu:events:menu", args=[event.code]),
            leave_url=reverse("doudizhu:events:leaving", args=[event.code]),
        ),
        give_deals if event.is_duplicate else None,
    )
    event.tables.create(round=event.round, number=number, room_id=room.id, lineup=lineup)
    for entrant_id in filter(None, lineup):
        notify(callers[entrant_id].user_id, "summons", url=reverse("lobby:room", args=[room.code]))


def current(event: Event) -> QuerySet[RoundTable]:
    tables = event.tables.filter(round=event.round).select_related("room")
    return tables.defer("room__document")


def table_of(event: Event, entrant: Entrant) -> RoundTable | None:
    return next((table for table in current(event) if entrant.pk in table.lineup), None)


def edit_room(table: RoundTable, edit: Edit) -> None:
    with suppress(Refusal):  # The organiser, or an admin, has ended it.
        change(table.room.code, "event", edit)


def hand_over(room: Table[Any], old: User, new: User, name: str) -> None:
    """Gives a user another's seat and line of the sheet, under the name that they play by."""
    members.hand_over(room, old, new)
    for entry in members.entries_of(room, new.pk):
        entry.name = name


def disown(room: Table[Any], user_id: int) -> None:
    """Their seat, which a bot plays, is no longer theirs to take back."""
    for entry in members.entries_of(room, user_id):
        entry.user_id = None


def end(table: RoundTable) -> None:
    """Bots then play the rest of its round, by ``play_on`` or by the room's clock."""

    def mark(room: Table[Any]) -> None:
        assert room.reservation
        room.reservation.is_ended = True

    edit_room(table, mark)
    table.is_ended = True
    table.save(update_fields=["is_ended"])


def play_on(table: RoundTable) -> bool:
    """Makes a few moves at a table that has been ended. Says whether there are more."""
    with suppress(Refusal):  # The clock has made the last.
        room = change(table.room.code, "event", lambda it: it.game.on_deadline(it, None)).table
        return not room.closed
    return False


def set_paused(event: Event, *, is_paused: bool) -> None:
    def mark(room: Table[Any]) -> None:
        assert room.reservation
        room.reservation.is_paused = is_paused

    for table in current(event):
        edit_room(table, mark)


def close_all(event: Event) -> set[int]:
    """Closes the current round's rooms, where a deal in play is void. Returns who was in them."""
    present: set[int] = set()

    def call_off(room: Table[Any]) -> None:
        assert room.reservation
        present.update(seat.user_id for seat in room.members() if seat.user_id)
        room.reservation.is_called_off = True
        seating.close(room)

    for table in current(event):
        edit_room(table, call_off)
    return present
