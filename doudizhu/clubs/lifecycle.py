"""Opens a club, and deletes one."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from accounts.api import ACTIONS
from accounts.logins import Caller
from cards_core import Refusal
from cardsite.live import database, receipts
from cardsite.lobby.play import codes
from doudizhu.clubs import changes, members, schedule, standing_table
from doudizhu.clubs.models import Club, Evening, Member, Result
from doudizhu.clubs.schemas import NewClub
from doudizhu.events.models import Event


def open_club(
    caller: Caller, asked: NewClub, key: str = "", set_up: Callable[[Club], None] | None = None
) -> Club:
    def save() -> int:
        club = Club.objects.create(code=codes.new(), **dict(asked))
        members.join(club, caller.user_id, caller.name)
        club.members.update(is_organiser=True)
        if set_up:
            changes.change(club.pk, set_up)
        return club.pk

    ACTIONS.spend(caller.user_id)
    club = Club.objects.filter(pk=receipts.once("club", caller.user_id, key, asked, save)).first()
    if club is None:  # A retry, after the club was deleted.
        raise Refusal("club_not_found")
    return club


def replace_link(club: Club) -> None:
    """Whoever had the old one may know the codes of the club's table and evenings too."""
    club.code = codes.new()
    Event.objects.filter(evening__club=club).update(needs_invitation=True)
    standing_table.require_invitation(club)


def delete(club: Club) -> None:
    """Its events and their replays stay with those who played them."""
    for evening in club.evenings.exclude(state=Evening.State.CLOSED):
        schedule.call_off(evening)
    club.evenings.update(state=Evening.State.CLOSED, due_at=None, event_version=None)
    club.members.update(user=None)
    standing_table.close(club)
    club.is_deleted = True


def prune() -> None:
    """Removes deleted clubs, and the events of evenings that were called off once open."""
    called_off = Event.objects.filter(has_parent=True, evening=None, round=0)
    database.delete_in_slices(
        called_off.filter(finished_at__lt=timezone.now() - timedelta(hours=1))
    )
    for model, club in ((Result, "evening__club"), (Evening, "club"), (Member, "club")):
        database.delete_in_slices(model._default_manager.filter(**{f"{club}__is_deleted": True}))
    database.delete_in_slices(Club.objects.filter(is_deleted=True))
