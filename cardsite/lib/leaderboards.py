"""The lines of any game's leaderboard. ``templates/cardsite/leaderboard.html`` is its page."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet

LENGTH = 50


class Line(NamedTuple):
    # None for a provisional rating.
    place: int | None
    user: Any
    # Rounded to a whole number. Equal scores share a place.
    score: int
    row: Any


def lines(
    rows: QuerySet[Any],
    field: str,
    viewer_id: int | None,
    *,
    then_by: Sequence[str] = ("user",),
    length: int = LENGTH,
) -> list[Line]:
    """The rows that are highest in a field, and then the viewer's if it is further down.

    Each row has a ``user``, and no user has two. Guests and banned players are left out.
    """
    listed = rows.filter(user__is_active=True, user__is_guest=False).select_related("user")
    places: dict[int, int] = {}
    top = []
    for place, row in enumerate(listed.order_by(f"-{field}", *then_by)[:length], start=1):
        score = whole(getattr(row, field))
        top.append(Line(places.setdefault(score, place), row.user, score, row))
    is_missing = viewer_id and all(line.user.pk != viewer_id for line in top)
    if is_missing and (own := listed.filter(user=viewer_id).first()):
        score = whole(getattr(own, field))
        ahead = rows.filter(user__isnull=False, **{f"{field}__gte": score + 0.5})
        # Counted apart, since joining every row to its user would take many times as long.
        unlisted = get_user_model().objects.filter(Q(is_active=False) | Q(is_guest=True))
        left_out = ahead.filter(user__in=unlisted)
        top.append(Line(ahead.count() - left_out.count() + 1, own.user, score, own))
    return top


def provisional_last(
    rows: QuerySet[Any], established: Mapping[str, Any], field: str, viewer_id: int | None
) -> list[Line]:
    """The lines of the rows that match ``established``, and then the others' with no place."""
    provisional = lines(rows.exclude(**established), field, viewer_id)
    ranked = lines(rows.filter(**established), field, viewer_id, length=2 * LENGTH)
    return ranked + [line._replace(place=None) for line in provisional]


def whole(value: float) -> int:
    """As pages round it: a half goes up."""
    return math.floor(value + 0.5)
