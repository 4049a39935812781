"""The choice of the bots' level under a deal's result. After a few wins it offers the next."""

from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import render

from accounts.views.access import PlayerRequest, for_players
from cardsite.lobby import bots
from doudizhu.home import choice
from doudizhu.models import Part

WINS_FOR_NEXT_LEVEL = 3
_DEALS_RECALLED = 30


@for_players
def picker(request: PlayerRequest) -> HttpResponse:
    names: list[str] = list(bots.LEVELS)
    level = choice.one_of(names, "level", request.GET.get("level", ""))
    wins = _recent_wins(request.user.pk, level)
    above = names[names.index(level) + 1 :] if wins >= WINS_FOR_NEXT_LEVEL else []
    context = {
        "levels": bots.LEVELS,
        "level": level,
        "wins": wins,
        "offered": above[:1],
        "variant": request.GET.get("variant", "classic"),
    }
    return render(request, "home/levels.html", context)


def _recent_wins(user_id: int, level: str) -> int:
    """How many of their last deals the user won against bots of this level alone."""
    parts = Part.objects.filter(user=user_id, result__is_retry=False, result__attempt=None)
    recent = parts.order_by("-pk").values_list("result", "score")[:_DEALS_RECALLED]
    won = [result_id for result_id, score in recent if score > 0]
    others = Part.objects.filter(result__in=won).exclude(user=user_id)
    opponents = defaultdict(set)
    for result_id, bot in others.values_list("result", "bot"):
        opponents[result_id].add(bot)
    return list(opponents.values()).count({level})
