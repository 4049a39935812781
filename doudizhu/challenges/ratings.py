"""Solo ratings: moving one by a deal, and its rank."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from cards_core.competition import solo_rating
from cardsite.lib.leaderboards import whole
from doudizhu.challenges.models import Attempt, SoloRating

RANK_NAMES = (
    pgettext_lazy("rank", "Farmhand"),
    pgettext_lazy("rank", "Tenant"),
    pgettext_lazy("rank", "Smallholder"),
    pgettext_lazy("rank", "Steward"),
    pgettext_lazy("rank", "Merchant"),
    pgettext_lazy("rank", "Squire"),
    pgettext_lazy("rank", "Magistrate"),
    pgettext_lazy("rank", "Governor"),
    pgettext_lazy("rank", "Chancellor"),
)
_CHART_DEALS = 200


class Rank(NamedTuple):
    rating: int
    name: StrOrPromise
    # At the top there is no next rank.
    next_name: StrOrPromise = ""
    points_to_go: int = 0


def rate_if_known(attempt: Attempt) -> None:
    """A program that takes a deal over can't win rating with it, nor undo a loss."""
    par, user_id = attempt.deal.par, attempt.entry.user_id
    if not (attempt.is_rated and user_id) or (par is None and attempt.score is not None):
        return
    result = 0 if attempt.score is None or par is None else solo_rating.outcome(attempt.score, par)
    if attempt.is_program and result:
        attempt.is_rated = False
    else:
        own, _is_new = SoloRating.objects.select_for_update().get_or_create(user_id=user_id)
        attempt.rating = solo_rating.rate(own.rating, own.rated_deals, result)
        attempt.rating_change = whole(attempt.rating) - whole(own.rating)
        attempt.rated_at = timezone.now()
        own.rating, own.rated_deals = attempt.rating, own.rated_deals + 1
        own.save(force_update=True)
    attempt.save(update_fields=["is_rated", "rating", "rating_change", "rated_at"])


def rank_of(rating: float) -> Rank:
    shown = whole(rating)
    index = solo_rating.rank(shown)
    if index == len(solo_rating.RANKS):
        return Rank(shown, RANK_NAMES[index])
    return Rank(shown, RANK_NAMES[index], RANK_NAMES[index + 1], solo_rating.RANKS[index] - shown)


def ladder() -> Sequence[tuple[int | None, StrOrPromise]]:
    """Each rank's lowest rating and its name, from the top."""
    return list(zip((None, *solo_rating.RANKS), RANK_NAMES, strict=True))[::-1]


def summary(user_id: int | None) -> dict[str, object]:
    """For challenges/rating.html."""
    own = SoloRating.objects.filter(user=user_id or 0).first()
    if own is None:
        return {}
    rated = Attempt.objects.filter(entry__user=user_id, rating__isnull=False).order_by("-rated_at")
    return {
        "solo": own,
        "rank": rank_of(own.rating),
        "deals_to_go": max(0, solo_rating.ESTABLISHED - own.rated_deals),
        "chart": list(rated.values_list("rating", flat=True)[:_CHART_DEALS])[::-1],
    }
