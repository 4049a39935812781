"""What a login, a deletion and a download do with a player's rooms, options and chat."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.friends import blocked_between
from accounts.models import User
from accounts.relations import Erased, LeftOut, Moved, Section, Unlinked, declare
from cardsite.lobby import members, win_counts
from cardsite.lobby.models import ChatLine, ChatReport, HostOptions, Membership, Room, Tally
from cardsite.lobby.seats import access
from cardsite.lobby.table import Table


def _export(user: User) -> dict[str, Any]:
    memberships = Membership.objects.filter(user=user)
    lines = ChatLine.objects.filter(user=user).values_list(
        "room__code", "said_at", "text", "phrase"
    )
    reports = ChatReport.objects.filter(reporter=user)
    return {
        "rooms": memberships.values("room__code", "room__game", "is_seated").iterator(),
        "opened": Room.objects.filter(opened_by=user).values("code", "opened_at").iterator(),
        "options": list(HostOptions.objects.filter(user=user).values("game", "options")),
        "chat": (
            {"room": code, "said_at": said_at.isoformat(), "text": text or phrase}
            for code, said_at, text, phrase in lines.iterator()
        ),
        "reports": reports.values("room__code", "text", "reported_at").iterator(),
    }


def _move_places(guest: User, member: User) -> list[StrOrPromise]:
    """A reserved room is left to whatever reserved it, which knows more of its players."""
    blocked = blocked_between(member.pk)
    notes: list[StrOrPromise] = []

    def hand_over(table: Table[Any]) -> None:
        if table.reservation:
            return
        is_kept_out = not table.member(member.pk) and access.is_barred(table, member.pk, blocked)
        if table.member(guest.pk) and is_kept_out:
            members.unseat(table, guest)
            notes.append(_("You have left a room that this account may not join."))
        elif not members.hand_over(table, guest, member):
            notes.append(_("This account has a seat in the same deal, so a bot has your other."))

    members.in_rooms_of(guest, "account", hand_over)
    # Copied, since the guest's deletion finds by these any seat that is still theirs.
    rooms = Membership.objects.filter(user=guest).values_list("room", flat=True)
    copies = [Membership(room_id=room, user=member, is_seated=False) for room in rooms]
    Membership.objects.bulk_create(copies, ignore_conflicts=True)
    return notes


_LOBBY = Section("lobby", _export)

declare(
    Membership, "user", login=_move_places, deletion=Erased(first=members.forget), download=_LOBBY
)
declare(Room, "opened_by", login=Moved(), deletion=Unlinked(), download=_LOBBY)
declare(HostOptions, "user", login=Moved(key=["game"]), deletion=Erased(), download=_LOBBY)
declare(ChatLine, "user", login=Moved(), deletion=Erased(), download=_LOBBY)
declare(ChatReport, "reporter", login=Moved(key=["line"]), deletion=Unlinked(), download=_LOBBY)
declare(
    ChatReport,
    "author",
    login=Moved(),
    deletion=Unlinked(),
    download=LeftOut("It would tell the author who reported them. The line is in their chat."),
)
declare(
    Tally,
    "user",
    login=win_counts.move_guest,
    deletion=Erased(),
    download=Section("wins_and_losses", win_counts.export),
)
