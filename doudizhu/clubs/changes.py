"""The one write path of a club. It locks the club first, then any event, then any room."""

from collections.abc import Callable

from django.db import transaction

from accounts.api import ACTIONS
from accounts.logins import Caller
from cards_core import Refusal
from cardsite.live import receipts
from cardsite.lobby.play import codes
from doudizhu.clubs.models import Club, Member

CLUBS = Club.objects.filter(is_deleted=False)


def find(typed_code: str, user_id: int | None, address: str = "") -> Club:
    return codes.find(CLUBS, typed_code, user_id, address, missing="club_not_found")


def change(club_id: int, edit: Callable[[Club], object]) -> None:
    with transaction.atomic():
        club = CLUBS.select_for_update(no_key=True).filter(pk=club_id).first()
        if club is None:
            raise Refusal("club_not_found")
        edit(club)
        club.save()


def perform(
    club: Club, caller: Caller, edit: Callable[[Club], object], key: str = "", asked: object = None
) -> None:
    """A user's change. With a ``key``, a retry of what was ``asked`` does no harm."""
    ACTIONS.spend(caller.user_id)
    receipts.once("club", caller.user_id, key, [club.pk, asked], lambda: change(club.pk, edit))
    club.refresh_from_db()


def organise(
    club: Club, caller: Caller, edit: Callable[[Club], object], key: str = "", asked: object = None
) -> None:
    """As ``perform``, for what only an organiser may do."""

    def checked(locked: Club) -> None:
        organiser(locked, caller.user_id)
        edit(locked)

    perform(club, caller, checked, key, asked)


def organiser(club: Club, user_id: int) -> Member:
    member = club.present.filter(user_id=user_id, is_organiser=True).first()
    if member is None:
        raise Refusal("not_club_organiser")
    return member
