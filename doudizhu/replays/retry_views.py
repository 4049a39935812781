"""The buttons "Try it from here" and "Play these cards"."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.logins import Caller
from accounts.views.access import PlayerRequest, admits_guests, for_players
from cards_core import Refusal
from cardsite.live import database
from doudizhu.challenges import opening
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
    return redirect(database.write_from_thread(opening.open_same_cards, part))


def _number(request: HttpRequest, field: str) -> int:
    try:
        return int(request.POST.get(field, "")[:9])
    except ValueError:
        raise Refusal("invalid", field=field, reason="a whole number") from None
