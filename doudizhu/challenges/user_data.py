"""What a login, a deletion and a download do with a player's challenges."""

from contextlib import suppress
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import registry
from accounts.models import User
from accounts.relations import Erased, LeftOut, Moved, Section, Unlinked, declare
from cards_core import Refusal
from cardsite.lobby import members
from cardsite.lobby.play.changes import change
from cardsite.lobby.table import Table
from doudizhu.challenges import access, attempts, standings
from doudizhu.challenges.models import Attempt, Challenge, Entry, SoloRating

_KEPT_FIRST = _("Where you had played a challenge’s deal twice, your first try was kept.")


def _move_guest(guest: User, member: User) -> list[StrOrPromise]:
    had_two_tries = False
    for entry in Entry.objects.filter(user=guest).select_related("challenge"):
        if own := Entry.objects.filter(challenge=entry.challenge, user=member).first():
            had_two_tries |= _drop_second_tries(entry, own)
            entry.attempts.update(entry=own)
            entry.delete()
        else:
            own, entry.user = entry, member
            entry.save(update_fields=["user"])
        for attempt in own.attempts.select_related("room", "deal__challenge"):
            if access.knew_cards([guest.pk, member.pk], attempt):
                _take_out_of_field(attempt)
            if attempt.room and not attempt.room.closed_at:
                with suppress(Refusal):  # It has closed meanwhile.
                    change(attempt.room.code, "account", partial(_hand_over, guest, member))
        standings.note_change(own.challenge, own.pk)
    return [_KEPT_FIRST] if had_two_tries else []


def _drop_second_tries(*entries: Entry) -> bool:
    firsts: dict[int, Attempt] = {}
    tries = list(Attempt.objects.filter(entry__in=entries).order_by("started_at", "pk"))
    for attempt in tries:
        first = firsts.setdefault(attempt.deal_id, attempt)
        if first is attempt:
            continue
        # The first try was still to be finished when the second had shown all the cards.
        was_shown_at = attempt.ended_at if attempt.score is not None else None
        if was_shown_at and was_shown_at < (first.ended_at or timezone.now()):
            _take_out_of_field(first)
        _take_out_of_field(attempt)
        attempt.delete()
        if attempt.room:
            attempts.close_room(attempt.room.code, _KEPT_FIRST)
    return len(tries) > len(firsts)


def _take_out_of_field(attempt: Attempt) -> None:
    locked = attempt.deal.challenge.deals.select_for_update().get(pk=attempt.deal_id)
    attempts.count_in_field(attempt, locked, -1)
    attempt.is_counted = False
    attempt.save(update_fields=["is_counted"])


def _hand_over(guest: User, member: User, table: Table[object]) -> None:
    if table.member(guest.pk):
        members.hand_over(table, guest, member)


def _rated_deals(user: User) -> QuerySet[Challenge]:
    return Challenge.objects.filter(opener=user, kind=Challenge.Kind.RATED)


def _export(user: User) -> dict[str, object]:
    """The records of the finished deals are in Dou Dizhu's section."""
    own = Attempt.objects.filter(entry__user=user).order_by("pk")
    tries = own.select_related("deal__challenge", "result").defer("deal__given", "result__record")
    opened = Challenge.objects.filter(opener=user, kind=Challenge.Kind.FRIENDS)
    entered = Entry.objects.filter(user=user, challenge__kind=Challenge.Kind.FRIENDS)
    return {
        "solo_rating": SoloRating.objects.filter(user=user).values("rating", "rated_deals").first(),
        "opened": opened.values("code", "deal_count", "options", "closes_at").iterator(),
        "entered": entered.values_list("challenge__code", flat=True).iterator(),
        "deals": (
            {
                "challenge": each.deal.challenge.code,
                "kind": each.deal.challenge.kind,
                "day": each.deal.challenge.day,
                "deal": each.deal.number,
                "started_at": each.started_at,
                "ended_at": each.ended_at,
                "replay": each.result and each.result.slug,
                "score": each.score,
                "par": None if each.score is None else each.deal.par,
                "percent": each.percent,
                "in_field": each.is_counted,
                "rating": each.rating,
            }
            for each in tries.iterator(200)
        ),
    }


_CHALLENGES = Section("challenges", _export)

declare(
    Challenge,
    "opener",
    login=Moved(),
    deletion=Unlinked(along_with=_rated_deals),
    download=_CHALLENGES,
)
declare(Entry, "user", login=_move_guest, deletion=Unlinked(), download=_CHALLENGES)
declare(
    SoloRating,
    "user",
    login=LeftOut("A guest has no rating."),
    deletion=Erased(),
    download=_CHALLENGES,
)
registry.kept_guests.append(
    lambda: Entry.objects.filter(
        user__isnull=False, challenge__closes_at__gt=timezone.now()
    ).values("user")
)
