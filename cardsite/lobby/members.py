"""What happens in a player's rooms when their account changes."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from accounts import presence, registry, signals
from accounts.models import User
from cards_core import Refusal
from cardsite.lobby import win_counts
from cardsite.lobby.models import Membership
from cardsite.lobby.pages.invitations import RoomInvitation
from cardsite.lobby.play import rooms
from cardsite.lobby.play.changes import Edit, change
from cardsite.lobby.seats import access, seating
from cardsite.lobby.table import Seat, SheetRow, Table


def register() -> None:
    registry.invitation_kinds[RoomInvitation.name] = RoomInvitation()
    registry.recent_partners.append(_recent_partners)
    registry.profile_panels.append(
        registry.ProfilePanel("lobby/profile_panel.html", win_counts.panel, order=40)
    )
    presence.departed.connect(_on_departure)
    signals.user_changed.connect(_on_change)
    signals.user_banned.connect(_on_ban)


def _recent_partners(user: User) -> list[int]:
    mine = Membership.objects.filter(user=user).order_by("-pk").values("room")[:10]
    others = Membership.objects.filter(room__in=mine).exclude(user=user).order_by("-pk")
    return list(dict.fromkeys(others.values_list("user_id", flat=True)[:50]))


def _on_departure(place: str, user_ids: Collection[int], **_: Any) -> None:
    if place:
        with suppress(Refusal):  # The room has closed.
            rooms.sync_presence(place)


def _on_change(user: User, **_: Any) -> None:
    in_rooms_of(user, "account", lambda table: _relabel(table, user.pk, user))


def _on_ban(user: User, **_: Any) -> None:
    in_rooms_of(user, "ban", lambda table: unseat(table, user))


def forget(user: User) -> None:
    """Takes a user who is being deleted out of their rooms."""

    def edit(table: Table[Any]) -> None:
        unseat(table, user)
        # The others may have a deal to finish, with this seat in it.
        for entry in entries_of(table, user.pk):
            entry.user_id, entry.name = None, "—"

    in_rooms_of(user, "deletion", edit)


def hand_over(table: Table[Any], guest: User, member: User) -> bool:
    """Gives the member the guest's place, and adds up their two lines of the sheet.

    False if both hold cards in the deal in play. The guest's seat is then left as it is.
    """
    was_here = table.member(guest.pk) or table.member(member.pk)
    seats = {seat.user_id: index for index, seat in table.taken()}
    holds_cards = {pk for pk, index in seats.items() if table.game.needs_seat(table, index)}
    if holds_cards >= {guest.pk, member.pk}:
        for row in table.sheet:
            if row.user_id == guest.pk:
                row.user_id, row.name = member.pk, member.username
        _add_up_lines(table, member.pk)
        return False
    if table.member(guest.pk) or guest.pk in holds_cards:
        # One person has one place: the one with cards, else the one that they are using now.
        unseat(table, guest if member.pk in holds_cards else member)
        seating.empty_left_seats(table)
    _relabel(table, guest.pk, member)
    if was_here and not table.member(member.pk):  # The seat with cards was one that they had left.
        seating.join(table, Seat(member.username, member.pk), or_bench=False)
    for notice in table.notices:
        notice.user_id = member.pk if notice.user_id == guest.pk else notice.user_id
    if guest.pk in (table.invited or ()):
        access.admit(table, member.pk)
    table.host_id = member.pk if table.host_id == guest.pk else table.host_id
    table.removed += [member.pk] if guest.pk in table.removed else []
    _add_up_lines(table, member.pk)
    return True


def _add_up_lines(table: Table[Any], user_id: int) -> None:
    lines = [row for row in table.sheet if row.user_id == user_id]
    for line in lines[1:]:
        lines[0].total += line.total
        lines[0].deals += line.deals
        lines[0].versus += line.versus
        if line.last_seat is not None:
            lines[0].last_seat, lines[0].last_score = line.last_seat, line.last_score
        table.sheet = [row for row in table.sheet if row is not line]
    if lines and (person := table.member(user_id)):
        person.total = lines[0].total


def unseat(table: Table[Any], user: User) -> None:
    if person := table.member(user.pk):
        seating.leave(table, person)


def _relabel(table: Table[Any], user_id: int, user: User) -> None:
    for entry in entries_of(table, user_id):
        entry.user_id, entry.name = user.pk, user.username
        if isinstance(entry, Seat):
            entry.guest, entry.avatar = user.is_guest, user.avatar


def entries_of(table: Table[Any], user_id: int) -> Iterator[Seat | SheetRow]:
    entries: list[Seat | SheetRow | None] = [*table.seats, *table.bench, *table.sheet]
    return (each for each in entries if each and each.user_id == user_id)


def in_rooms_of(user: User, kind: str, edit: Edit) -> None:
    memberships = Membership.objects.filter(user=user, room__closed_at=None)
    for code in memberships.order_by("room_id").values_list("room__code", flat=True):
        with suppress(Refusal):  # The room has closed meanwhile.
            change(code, kind, edit)
