"""What happens in a player's rooms when their account changes, and the data they hold on them."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from django.db.models.signals import pre_delete

from accounts import presence, registry, signals
from accounts.models import User
from cards_core import Refusal
from cardsite.lobby import win_counts
from cardsite.lobby.models import ChatLine, HostOptions, Membership
from cardsite.lobby.pages.invitations import RoomInvitation
from cardsite.lobby.play import rooms
from cardsite.lobby.play.changes import Edit, change
from cardsite.lobby.seats import seating
from cardsite.lobby.table import Seat, SheetRow, Table
from cardsite.lobby.turns import TurnBasedGame


def register() -> None:
    registry.invitation_kinds[RoomInvitation.name] = RoomInvitation()
    registry.recent_partners.append(_recent_partners)
    registry.add_exporter("lobby", _export)
    registry.exporters["wins_and_losses"] = win_counts.export
    registry.guest_movers += [_move_guest, win_counts.move_guest]
    registry.profile_panels.append(
        registry.ProfilePanel("lobby/profile_panel.html", win_counts.panel, order=40)
    )
    presence.departed.connect(_on_departure)
    signals.user_changed.connect(_on_change)
    signals.user_banned.connect(_on_ban)
    pre_delete.connect(_on_deletion, sender=User)


def _recent_partners(user: User) -> list[int]:
    mine = Membership.objects.filter(user=user).order_by("-pk").values("room")[:10]
    others = Membership.objects.filter(room__in=mine).exclude(user=user).order_by("-pk")
    return list(dict.fromkeys(others.values_list("user_id", flat=True)[:50]))


def _export(user: User) -> dict[str, Any]:
    memberships = Membership.objects.filter(user=user)
    lines = ChatLine.objects.filter(user=user).select_related("room")
    return {
        "rooms": memberships.values("room__code", "room__game", "is_seated").iterator(),
        "options": list(HostOptions.objects.filter(user=user).values("game", "options")),
        "chat": (
            {"room": line.room.code, "said_at": line.said_at.isoformat(), "text": str(line)}
            for line in lines.defer("room__document").iterator()
        ),
    }


def _on_departure(place: str, user_ids: Collection[int], **_: Any) -> None:
    if place:
        with suppress(Refusal):  # The room has closed.
            rooms.sync_presence(place)


def _on_change(user: User, **_: Any) -> None:
    _in_rooms_of(user, "account", lambda table: relabel(table, user.pk, user))


def _on_ban(user: User, **_: Any) -> None:
    _in_rooms_of(user, "ban", lambda table: _unseat(table, user))


def _on_deletion(instance: User, **_: Any) -> None:
    def forget(table: Table[Any]) -> None:
        _unseat(table, instance)
        # The others may have a deal to finish, with this seat in it.
        for entry in _entries(table, instance.pk):
            entry.user_id, entry.name = None, "—"

    _in_rooms_of(instance, "deletion", forget)


def _move_guest(guest: User, member: User) -> list[str]:
    """A guest who logs in keeps their place, where nothing but the room knows whose it is."""

    def hand_over(table: Table[Any]) -> None:
        is_free = not any(_entries(table, member.pk)) and member.pk not in table.removed
        if is_free and isinstance(table.game, TurnBasedGame) and not table.reservation:
            relabel(table, guest.pk, member)
            table.host_id = member.pk if table.host_id == guest.pk else table.host_id

    _in_rooms_of(guest, "account", hand_over)
    return []


def _unseat(table: Table[Any], user: User) -> None:
    if person := table.member(user.pk):
        seating.leave(table, person)


def relabel(table: Table[Any], user_id: int, user: User) -> None:
    for entry in _entries(table, user_id):
        entry.user_id, entry.name = user.pk, user.username
        if isinstance(entry, Seat):
            entry.guest, entry.avatar = user.is_guest, user.avatar


def _entries(table: Table[Any], user_id: int) -> Iterator[Seat | SheetRow]:
    entries: list[Seat | SheetRow | None] = [*table.seats, *table.bench, *table.sheet]
    return (each for each in entries if each and each.user_id == user_id)


def _in_rooms_of(user: User, kind: str, edit: Edit) -> None:
    memberships = Membership.objects.filter(user=user, room__closed_at=None)
    for code in memberships.order_by("room_id").values_list("room__code", flat=True):
        with suppress(Refusal):  # The room has closed meanwhile.
            change(code, kind, edit)
