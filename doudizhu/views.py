"""The leaderboard of play at tables, and a player's list of deals."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import pgettext

from accounts.views.access import find_player, shows_refusals
from cards_core import Refusal
from cards_core.doudizhu import ratings
from cardsite.lib import leaderboards, paging
from doudizhu import profiles
from doudizhu.models import Standing
from doudizhu.options import VARIANT_NAMES

_ESTABLISHED = {"is_established": True}


@shows_refusals
def leaderboard(request: HttpRequest) -> HttpResponse:
    variant = _asked_variant(request) or "classic"
    rated = Standing.objects.filter(variant=variant, rated_deals__gt=0)
    context = {
        "game": "doudizhu",
        "lines": leaderboards.provisional_last(rated, _ESTABLISHED, "rating", request.user.pk),
        "needs": {"deals": ratings.ESTABLISHED_DEALS, "opponents": ratings.ESTABLISHED_OPPONENTS},
        "variant": variant,
        "variants": VARIANT_NAMES.items(),
    }
    return render(request, "doudizhu/leaderboard.html", context)


@shows_refusals
def history(request: HttpRequest, user_id: int) -> HttpResponse:
    player, variant = find_player(user_id), _asked_variant(request)
    listed = profiles.visible_history(request, player)
    parts, older = paging.newest_first(
        request, listed.filter(result__variant=variant) if variant else listed
    )
    played = {standing.variant for standing in profiles.standings(player)}
    tabs = [(name, label) for name, label in VARIANT_NAMES.items() if name in played]
    context = {
        "player": player,
        "parts": parts,
        "older": older,
        "variant": variant,
        "variants": [(None, pgettext("variants", "All")), *tabs],
    }
    return render(request, "doudizhu/history.html", context)


def _asked_variant(request: HttpRequest) -> str | None:
    variant = request.GET.get("variant") or None
    if variant and variant not in VARIANT_NAMES:
        raise Refusal("not_found")
    return variant
