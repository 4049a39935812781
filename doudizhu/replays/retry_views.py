"""The pages of "Try it from here" and "Play these cards"."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.logins import Caller
from accounts.views.access import PlayerRequest, admits_guests, for_players, shows_refusals
from cards_core import Refusal
from cards_core.doudizhu import records
from doudizhu.models import Challenge, Part
from doudizhu.replays import retries, viewing


@require_POST
@admits_guests
def try_from(request: PlayerRequest, slug: str) -> HttpResponse:
    result = viewing.find(request.user.pk, slug=slug)
    seat, turn = _number(request, "seat"), _number(request, "turn")
    return redirect(
        "lobby:room", retries.try_from(Caller.of(request.user), result, seat, turn).code
    )


@require_POST
@for_players
def make_challenge(request: PlayerRequest, slug: str) -> HttpResponse:
    part = viewing.own_part(viewing.find(request.user.pk, slug=slug), request.user.pk)
    return redirect(Challenge.objects.get_or_create(part=part)[0])


@shows_refusals
def challenge(request: HttpRequest, slug: str) -> HttpResponse:
    """Until the visitor has played the cards, it shows neither them nor how anybody did."""
    found, user_id = retries.find_challenge(slug), request.user.pk
    parts = [found.part, *retries.first_tries(found)]
    has_played = bool(user_id) and any(part.user_id == user_id for part in parts)
    context = {
        "challenge": found,
        "is_owner": has_played and found.part.user_id == user_id,
        "tries": [_compared(part, user_id) for part in parts] if has_played else None,
    }
    return render(request, "replays/challenge.html", context)


@require_POST
@admits_guests
def accept(request: PlayerRequest, slug: str) -> HttpResponse:
    found = retries.find_challenge(slug)
    if any(part.user_id == request.user.pk for part in [found.part, *retries.first_tries(found)]):
        return redirect(found)
    return redirect("lobby:room", retries.accept(Caller.of(request.user), found).code)


@require_POST
@for_players
def withdraw(request: PlayerRequest, slug: str) -> HttpResponse:
    found = retries.find_challenge(slug)
    if found.part.user_id != request.user.pk:
        raise Refusal("not_your_deal")
    found.delete()
    return redirect(found.part.result)


def _compared(part: Part, user_id: int | None) -> dict[str, Any]:
    *_, deal = records.replay(part.result.record)
    turns = enumerate(deal.history)
    return {
        "part": part,
        "is_viewer": part.user_id == user_id,
        "may_watch": part.user_id == user_id or part.result.is_open,
        "plays": [cards for i, cards in turns if cards and deal.player_of(i) == part.seat],
        "left": deal.hands[part.seat],
    }


def _number(request: HttpRequest, field: str) -> int:
    try:
        return int(request.POST.get(field, "")[:9])
    except ValueError:
        raise Refusal("invalid", field=field, reason="a whole number") from None
