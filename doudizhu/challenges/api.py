"""The web API of challenges."""

from typing import Annotated, Any

from django.http import HttpResponse
from ninja import Body, Router

from accounts.api import REFUSALS, CallerRequest, IdempotencyKey
from cards_core import text
from cardsite.lib.addresses import public_url
from doudizhu.challenges import downloads, finding, opening, playing, standings
from doudizhu.challenges.models import Challenge
from doudizhu.challenges.progress import Progress
from doudizhu.challenges.schemas import ChallengeView, NewChallenge

router = Router(tags=["Dou Dizhu challenges"])

_CHALLENGE = {200: ChallengeView, **REFUSALS}


@router.post("", response=_CHALLENGE, operation_id="OpenChallenge")
def open_challenge(
    request: CallerRequest,
    body: Annotated[NewChallenge, Body(default_factory=NewChallenge)],
    key: IdempotencyKey = "",
) -> dict[str, Any]:
    """Opens a challenge, which anybody with its code may play."""
    return _view(opening.open_for_friends(request.auth.user_id, body, key), request)


@router.get("/{code}", response=_CHALLENGE, operation_id="GetChallenge")
def get_challenge(request: CallerRequest, code: str) -> dict[str, Any]:
    """The challenge, with the caller's results. The code `daily` is today's."""
    return _view(_find(request, code), request)


@router.post("/{code}/play", response=_CHALLENGE, operation_id="PlayChallenge")
def play(request: CallerRequest, code: str, key: IdempotencyKey = "") -> dict[str, Any]:
    """Opens the caller's next deal, or returns them to the one in play. `leave` gives it up."""
    challenge = _find(request, code)
    playing.play(request.auth, challenge, key)
    return _view(challenge, request)


@router.get(
    "/{code}/record", response={200: dict[str, Any], **REFUSALS}, operation_id="GetChallengeRecord"
)
def get_record(request: CallerRequest, code: str) -> HttpResponse:
    """A closed challenge's deals and standings, as `cardsite verify` reads them."""
    record = downloads.record(_find(request, code), request.auth.user_id)
    return HttpResponse(record, content_type="application/json")


def _find(request: CallerRequest, code: str) -> Challenge:
    if text.tidy(code[:20]).lower() == "daily":
        return opening.today()
    return finding.find(code, request.auth.user_id)


def _view(challenge: Challenge, request: CallerRequest) -> dict[str, Any]:
    progress = Progress(challenge, request.auth.user_id)
    room = progress.in_play and progress.in_play.room
    return {
        "code": challenge.code,
        "url": public_url(challenge.get_absolute_url()),
        "status": "closed" if challenge.is_closed else "open",
        "closes_at": challenge.closes_at,
        "deals": challenge.deal_count,
        "options": challenge.options,
        "commitment": progress.commitment,
        "room": room and room.code,
        "results": [
            {
                "deal": each.deal.number,
                "score": each.score,
                "par": None if each.is_given_up and not challenge.is_closed else each.deal.par,
                "percent": each.percent,
            }
            for each in progress.ended
        ],
        "standings": [
            line._asdict() | {"program": line.is_program}
            for line in standings.leaders(challenge, request.auth.user_id)
        ],
    }
