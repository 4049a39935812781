"""Practice against two bots: starting it in one tap, its level, and the tutorial before it."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.logins import Caller
from accounts.views.access import PlayerRequest, admits_guests, for_players
from cards_core import Refusal
from cards_core.levels import LEVELS, Level
from cardsite.lobby import bots, games
from cardsite.lobby.pages import listing
from cardsite.lobby.play import codes
from cardsite.lobby.table import Table
from doudizhu.models import Part

WINS_FOR_NEXT_LEVEL = 3
_DEALS_RECALLED = 30
_OPTIONS = {"counter": True, "hints": True, "doubling": False, "turn_seconds": None}


@require_POST
@admits_guests
def practise(request: PlayerRequest) -> HttpResponse:
    """Seats the player with two bots. The page says "ready", with its part of the shuffle."""
    caller = Caller.of(request.user)
    level = _level_named(request.POST.get("level", ""))
    if level is None:
        if table := next(filter(_is_unfinished, listing.own_rooms(caller.user_id)), None):
            return redirect("lobby:room", table.code)
        recent = _recent_deals(caller.user_id)
        level = recent[0][0] if recent else LEVELS[0]
    options = games.named("doudizhu").first_options() | _OPTIONS
    table = listing.open_with_bots(caller, "doudizhu", options, level)
    return redirect(reverse("lobby:room", args=[table.code]) + "#deal")


@for_players
def levels(request: PlayerRequest) -> HttpResponse:
    """The picker under a practice deal's result. After a few wins it offers the next level."""
    level = _level_named(request.GET.get("level", "")) or LEVELS[0]
    wins = _recent_deals(request.user.pk).count((level, True))
    above = LEVELS[LEVELS.index(level) + 1 :] if wins >= WINS_FOR_NEXT_LEVEL else ()
    context = {"levels": bots.LEVELS, "level": level, "wins": wins, "offered": above[:1]}
    return render(request, "table/practice_levels.html", context)


def tutorial(request: HttpRequest) -> HttpResponse:
    """A player who came from a room is led back to it."""
    code = codes.tidy(request.GET.get("room", ""))
    return render(request, "learn/tutorial.html", {"code": code if code.isalnum() else ""})


def _level_named(name: str) -> Level | None:
    for level in LEVELS:
        if level == name.strip().lower():
            return level
    if name:
        raise Refusal("invalid", field="level", reason=f"choose one of {', '.join(LEVELS)}")
    return None


def _is_unfinished(table: Table[Any]) -> bool:
    is_alone = table.game.name == "doudizhu" and len(list(table.members())) == 1
    is_practice = is_alone and not table.reservation and _OPTIONS.items() <= table.options.items()
    return is_practice and table.game.in_play(table)


def _recent_deals(user_id: int) -> list[tuple[Level, bool]]:
    """The level, and whether the user won, of their last deals against bots alone, newest first."""
    parts = Part.objects.filter(user=user_id, result__is_retry=False)
    own = list(parts.order_by("-pk")[:_DEALS_RECALLED])
    others = Part.objects.filter(result__in=[part.result_id for part in own]).exclude(user=user_id)
    opponents = defaultdict(set)
    for result_id, bot in others.values_list("result", "bot"):
        opponents[result_id].add(bot)
    return [
        (level, part.score > 0)
        for part in own
        for level in LEVELS
        if opponents[part.result_id] == {level}
    ]
