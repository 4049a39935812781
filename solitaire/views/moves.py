"""The JSON routes that the table calls while a game is played."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from pydantic import BaseModel, Field, StrictInt, ValidationError

from cards_core import Refusal
from cardsite import errors
from cardsite.lib.limits import Limit
from cardsite.live.database import OUTAGES
from solitaire import games, rival
from solitaire.guests import player_of
from solitaire.models import Game
from solitaire.snapshots import snapshot

HINTS = Limit("solitaire-hints", times=60, seconds=60)


class Turn(BaseModel):
    turn: StrictInt = Field(ge=0)


class Placement(Turn):
    square: StrictInt


def _for_own_game(
    view: Callable[[HttpRequest, Game], dict[str, Any]],
) -> Callable[..., JsonResponse]:
    @never_cache
    @wraps(view)
    def wrapped(request: HttpRequest, code: str) -> JsonResponse:
        try:
            with errors.raised_by("solitaire"):
                return JsonResponse(view(request, games.find_own(player_of(request), code)))
        except ValidationError as error:
            refusal = errors.from_validation(error)
        except Refusal as error:
            refusal = error
        except OUTAGES:
            refusal = Refusal("unavailable")
        return JsonResponse(errors.body(refusal), status=errors.status(refusal))

    return wrapped


@require_GET
@_for_own_game
def state(request: HttpRequest, game: Game) -> dict[str, Any]:
    return snapshot(game.state)


@require_POST
@_for_own_game
def place(request: HttpRequest, game: Game) -> dict[str, Any]:
    placement = Placement.model_validate_json(request.body)
    games.place(game, placement.turn, placement.square)
    if game.finished:
        rival.ask_to_play(game)
    return snapshot(game.state)


@require_POST
@_for_own_game
def hint(request: HttpRequest, game: Game) -> dict[str, Any]:
    turn = Turn.model_validate_json(request.body).turn
    HINTS.spend(game.user_id)
    return {"turn": turn, "square": rival.hint(game, turn)}
