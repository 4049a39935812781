"""What a login, a deletion and a download do with a player's challenges."""

from django.db.models import QuerySet
from django.utils import timezone
from django_stubs_ext import StrOrPromise

from accounts import registry
from accounts.models import User
from accounts.relations import Erased, LeftOut, Moved, Section, Unlinked, declare
from doudizhu.challenges import entries
from doudizhu.challenges.models import Attempt, Challenge, Entry, SoloRating


def _move_guest(guest: User, member: User) -> list[StrOrPromise]:
    had_two_tries = entries.hand_over(Entry.objects.filter(user=guest), member)
    return [entries.KEPT_FIRST] if had_two_tries else []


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
