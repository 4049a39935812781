"""A game's page, and the parts that it loads once the game is over."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.views.access import shows_refusals
from cards_core import Refusal
from cards_core import solitaire as rules
from solitaire import boards, challenges, daily, games, records, rival
from solitaire.guests import player_of
from solitaire.models import Game
from solitaire.snapshots import scoring_table, snapshot


@require_safe
@shows_refusals
def game(request: HttpRequest, code: str) -> HttpResponse:
    found = games.find(code)
    if found.user != player_of(request):
        if not found.finished:
            raise Refusal("not_your_game")
        # People share the address that they see, so it works as a challenge too.
        return redirect("solitaire:challenge", code)
    context = {
        "game": found,
        "snapshot": snapshot(found.state),
        "scoring_table": scoring_table(found.scoring),
    }
    return render(request, "solitaire/table.html", context)


def _own_finished_game(request: HttpRequest, code: str) -> Game:
    found = games.find_own(player_of(request), code)
    if not found.finished:
        raise Refusal("game_unfinished")
    return found


@require_safe
@shows_refusals
def result(request: HttpRequest, code: str) -> HttpResponse:
    found = _own_finished_game(request, code)
    context: dict[str, Any] = {
        "game": found,
        "is_best": records.is_personal_best(found.user, found),
    }
    if found.kind == Game.Kind.DAILY and found.deal.day:
        standings = boards.of_day(found.deal.day, found.user, length=0)
        context["place"] = standings[0].place if standings else None
        context["streak"] = daily.streak(found.user)
        context["share_text"] = daily.share_text(found)
    return render(request, "solitaire/result.html", context)


def _grid(name: str, state: rules.State, *, hinted: bool = False) -> dict[str, Any]:
    return {"name": name, "hinted": hinted, **snapshot(state)}


@require_safe
@shows_refusals
def comparison(request: HttpRequest, code: str) -> HttpResponse:
    found = _own_finished_game(request, code)
    deal = found.deal
    rival.ask_to_play(found)
    grids = [_grid(_("You"), found.state, hinted=found.hinted)]
    for other in challenges.others(found):
        grids.append(_grid(other.user.username, other.state, hinted=other.hinted))
    context: dict[str, Any] = {"game": found, "grids": grids}
    if deal.rival_squares:
        context["rival"] = _grid(_("The rival"), deal.state_after(deal.rival_squares))
    return render(request, "solitaire/comparison.html", context)
