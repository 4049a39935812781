"""A finished deal's pages: its replay, its record, and sharing them."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.views.access import PlayerRequest, View, for_players, is_fragment, shows_refusals
from cards_core import Refusal
from doudizhu.challenges import access
from doudizhu.models import Part, Result
from doudizhu.replays import reviews, viewing


def _suggests_logging_in(view: View) -> View:
    """A private deal may be the visitor's own, played on another device."""

    @shows_refusals
    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            is_member = request.user.is_authenticated and not request.user.is_guest
            if refusal.code != "replay_private" or is_member:
                raise
            return render(request, "replays/private.html", status=403)

    return wrapped


@_suggests_logging_in
def replay_of_room(request: HttpRequest, code: str, number: int) -> HttpResponse:
    return redirect(viewing.find_in_room(request.user.pk, code, number))


@_suggests_logging_in
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    result = viewing.find(request.user.pk, slug=slug)
    own = viewing.part_of(result, request.user.pk)
    data = {
        **players_of(result),
        "code": own and result.room.code,
        "number": result.number,
        "seat": own and own.seat,
        "frames": viewing.frames(result),
        "is_retry": result.is_retry,
    }
    is_at_table = own and result.room.memberships.filter(user=own.user_id).exists()
    context = {
        "result": result,
        "own": own,
        "is_at_table": is_at_table,
        "is_held": access.is_held(result),
        "challenge_url": access.challenge_url(result, request.user.pk),
        "data": data,
    }
    return render(request, "replays/replay.html", context)


def players_of(result: Result) -> dict[str, Any]:
    """What a page's script needs to draw the deal's seats and jokers."""
    parts = result.parts.all()
    return {
        "names": [part.name for part in parts],
        "faces": [
            {"user_id": part.user_id, "avatar": part.user and part.user.avatar, "bot": part.bot}
            for part in parts
        ],
        "big_joker": result.big_joker,
    }


@_suggests_logging_in
def download(request: HttpRequest, slug: str) -> HttpResponse:
    result = viewing.find(request.user.pk, slug=slug)
    disposition = f'attachment; filename="doudizhu-{result.slug}.json"'
    return JsonResponse(
        viewing.download(result),
        # All ASCII, so that it still verifies after an editor has saved it in a code page.
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": disposition},
    )


@require_POST
@for_players
def share(request: PlayerRequest, slug: str) -> HttpResponse:
    part = viewing.own_part(viewing.find(request.user.pk, slug=slug), request.user.pk)
    viewing.share(part)
    return _sharing(request, part)


@require_POST
@for_players
def unshare(request: PlayerRequest, slug: str) -> HttpResponse:
    part = viewing.own_part(viewing.find(request.user.pk, slug=slug), request.user.pk)
    viewing.unshare(part)
    return _sharing(request, part)


def _sharing(request: HttpRequest, own: Part) -> HttpResponse:
    if not is_fragment(request):
        return redirect(own.result)
    own.result.refresh_from_db(fields=["is_open", "is_shared"])
    return render(request, "replays/sharing.html", {"result": own.result, "own": own})


@require_POST
@for_players
def review_again(request: PlayerRequest, slug: str) -> HttpResponse:
    part = viewing.own_part(viewing.find(request.user.pk, slug=slug), request.user.pk)
    reviews.forget_if_outdated(part)
    return redirect(f"{part.result.get_absolute_url()}#review")
