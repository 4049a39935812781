"""What a login, a ban, a deletion and a download do with someone's places in clubs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import guests, registry, signals
from accounts.models import User
from accounts.relations import Section, Unlinked, declare
from cards_core import Refusal
from doudizhu.clubs import changes, lifecycle, members
from doudizhu.clubs.models import Club, Correction, Evening, Member, Result

Status = Member.Status


def _move_guest(guest: User, user: User) -> list[StrOrPromise]:
    notes: list[StrOrPromise] = []

    def hand_over(club: Club, place: Member) -> None:
        own = club.members.filter(user=user).first()
        was_in = own is not None and own.is_in
        is_removed = own is not None and own.status == Status.REMOVED
        if own and own.claims:
            own.delete()
            own = None
        if own is None:
            own, place.user = place, user
            own.save()
        else:
            if not was_in and place.status in (Status.IN, Status.REMOVED):
                own.status = place.status
            members.absorb(club, own, place)
        is_new = own.is_in and not (was_in or own.is_organiser)
        if is_new and (is_removed or members.is_blocked(club, user.pk)):
            members.withdraw(club, own, Status.REMOVED if is_removed else Status.LEFT)
            notes.append(_("A club that you joined as a guest is not open to this account."))

    _in_clubs_of(guest, hand_over)
    return notes


def _forget(user: User) -> None:
    """Their results stay, with no name. A club that nobody is left to run is deleted."""

    def edit(club: Club, place: Member) -> None:
        if place.is_organiser and not members.find_successor(club, place):
            lifecycle.delete(club)
        # A guest who left, and has since expired, has not asked for their name to go.
        if not (user.is_active and guests.idle().filter(pk=user.pk).exists()):
            place.name = place.name_key = ""
            club.members.filter(claims=place).delete()
        members.withdraw(club, place, Status.LEFT)
        club.members.filter(user=user).update(user=None)

    _in_clubs_of(user, edit)


def _on_ban(user: User, **_: Any) -> None:
    """A club with nobody else to run it stays theirs, in case the ban is lifted."""

    def edit(club: Club, place: Member) -> None:
        if not place.is_organiser or members.find_successor(club, place):
            members.withdraw(club, place, Status.LEFT if place.claims else Status.REMOVED)

    _in_clubs_of(user, edit)


def _in_clubs_of(user: User, edit: Callable[[Club, Member], None]) -> None:
    def edit_own(club: Club) -> None:
        if place := club.members.filter(user=user).first():
            edit(club, place)

    for club_id in Member.objects.filter(user=user).order_by("club").values_list("club", flat=True):
        with suppress(Refusal):  # It has been deleted meanwhile.
            changes.change(club_id, edit_own)


def _export(user: User) -> dict[str, Any]:
    place = ("club__name", "name", "status", "is_organiser", "reminder_language", "joined_at")
    evening = ("evening__club__name", "evening__date")
    results = Result.objects.filter(member__user=user).order_by("pk")
    coming = Evening.objects.filter(coming__user=user)
    corrections = Correction.objects.filter(by__user=user)
    return {
        "places": Member.objects.filter(user=user).values(*place).iterator(),
        "results": results.values(*evening, "played_score", "score", "percent").iterator(),
        "coming": coming.values("club__name", "starts_at").iterator(),
        "corrections": corrections.values(*evening, "reason", "made_at").iterator(),
    }


def _in_any_club() -> QuerySet[Any, Any]:
    return Member.objects.filter(status=Status.IN, user__isnull=False).values("user")


declare(
    Member,
    "user",
    login=_move_guest,
    deletion=Unlinked(first=_forget),
    download=Section("clubs", _export),
)
registry.kept_guests.append(_in_any_club)
signals.user_banned.connect(_on_ban)
