"""A player's Dou Dizhu: the profile panel, the history and the export."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models import Exists, F, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest

from accounts.models import User
from doudizhu.challenges.models import Attempt
from doudizhu.models import Part, Review, Standing
from doudizhu.replays import viewing

_CHART_DEALS = 200
_EXPORT_CHUNK = 50


def history(user: User) -> QuerySet[Part]:
    """The user's parts, the latest first, with all that a row of the list shows."""
    parts = Part.objects.filter(user=user).order_by("-pk").select_related("result")
    parts = parts.annotate(
        is_challenge=Exists(Attempt.objects.filter(room=OuterRef("result__room")))
    )
    others = Prefetch("result__parts", Part.objects.select_related("user"))
    return parts.defer("result__record").prefetch_related(others)


def visible_history(request: HttpRequest, user: User) -> QuerySet[Part]:
    """Whom someone plays with in private is their own business."""
    return history(user) if request.user == user else history(user).filter(result__is_open=True)


def standings(user: User) -> list[Standing]:
    """One for each variant that the user has played, the most played first."""
    deals = F("landlord_deals") + F("farmer_deals")
    return list(Standing.objects.filter(user=user).order_by(deals.desc(), "pk"))


def panel(request: HttpRequest, user: User) -> dict[str, Any]:
    played, parts = standings(user), visible_history(request, user)[:5]
    if not (played or parts):
        return {}
    main, others = played[0] if played else None, played[1:]
    rated = Part.objects.filter(user=user, rating__isnull=False).order_by("-pk")
    charted = rated.filter(result__variant=main.variant) if main else rated.none()
    return {
        "standing": main,
        "other_standings": others,
        "ratings": list(charted.values_list("rating", flat=True)[:_CHART_DEALS])[::-1],
        "parts": parts,
    }


def export(user: User) -> dict[str, Any]:
    reviews = Review.objects.filter(part__user=user)
    by_variant = {row["variant"]: row for row in Standing.objects.filter(user=user).values()}
    return {
        "standing": by_variant.get("classic"),
        "standings": list(by_variant.values()),
        "deals": _exported_deals(user),
        "reviews": reviews.values("part__result__slug", "marks", "judged").iterator(chunk_size=500),
    }


def _exported_deals(user: User) -> Iterator[dict[str, Any]]:
    """Without prefetching, whose reference cycles would keep the records in memory."""
    own = Part.objects.filter(user=user).order_by("-pk").select_related("result")
    seats = Part.objects.select_related("user", "result").defer("result__record")
    parts = own.iterator(_EXPORT_CHUNK)
    while chunk := list(islice(parts, _EXPORT_CHUNK)):
        players = defaultdict(list)
        for seat in seats.filter(result__in=[part.result_id for part in chunk]):
            players[seat.result_id].append(seat.name)
        for part in chunk:
            record = viewing.download(part.result, players[part.result_id])
            yield {"seat": part.seat, "record": record}
