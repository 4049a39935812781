"""The pages of one deal of a challenge: its result at the table, and its field and plays."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.views.access import PlayerRequest, for_players, shows_refusals
from cards_core import Refusal
from cards_core.competition import solo
from cardsite.lib.limits import client_address
from cardsite.lobby.play import codes
from doudizhu.challenges import access, finding, ratings
from doudizhu.challenges.models import Attempt, Challenge, Deal
from doudizhu.challenges.pages import comparison
from doudizhu.challenges.pages.views import friend_ids
from doudizhu.challenges.progress import Progress

_IN_PANEL, _ON_PAGE = 3, 30


@for_players
def result(request: PlayerRequest, code: str, number: int) -> HttpResponse:
    """The top of the table's result panel."""
    found = _find(request, code, number)
    progress = Progress(found.challenge, request.user.pk)
    own = next((each for each in progress.ended if each.deal_id == found.pk), None)
    if own is None:
        raise Refusal("deal_not_finished")
    context: dict[str, object] = {
        "challenge": found.challenge,
        "own": own,
        "next_action": _next_action(progress, own),
    }
    if access.may_see(request.user.pk, found):
        people = comparison.people(own.deal, request.user.pk, friend_ids(request), _IN_PANEL)
        is_in_field = own.is_counted and own.score is not None
        context["others"] = [*people, *comparison.bots(own.deal)]
        context["more"] = sum(own.deal.counts.values()) - len(people) - is_in_field
    if own.rating is not None:
        context["rank"] = ratings.rank_of(own.rating)
        context["old_rank"] = ratings.rank_of(own.rating - (own.rating_change or 0))
    return render(request, "challenges/result.html", context)


@for_players
def leaving(request: PlayerRequest, code: str, number: int) -> HttpResponse:
    """What the table asks before a player leaves it."""
    found = _find(request, code, number)
    context = {"challenge": found.challenge, "own": found.attempts_by([request.user.pk]).first()}
    return render(request, "challenges/leaving.html", context)


@shows_refusals
def deal(request: HttpRequest, code: str, number: int) -> HttpResponse:
    found, user_id = _find(request, code, number), request.user.pk
    if not access.may_see(user_id, found):
        raise Refusal("deal_not_finished")
    own, seat = found.attempts_by([user_id]).first(), found.challenge.seat
    people = comparison.people(found, user_id, friend_ids(request), _ON_PAGE)
    keys = [str(own.pk)] if own and own.score is not None else []
    keys += [solo.PAR] if found.par is not None else []
    # Someone who has not played it compares the others with par.
    plays = [comparison.find_play(found, key) for key in keys]
    if asked := request.GET.get("with"):
        plays[1:] = [comparison.find_play(found, asked)]
    context = {
        "challenge": found.challenge,
        "title": finding.title(found.challenge),
        "deal": found,
        "own": own,
        "field": sorted([*people, *comparison.bots(found)], key=lambda player: -player.score),
        "hands": plays and comparison.hands(plays[0].record, seat),
        "next_action": own and _next_action(Progress(found.challenge, user_id), own),
        **(comparison.side_by_side(plays[0], plays[1], seat) if len(plays) > 1 else {}),
    }
    return render(request, "challenges/deal.html", context)


def _find(request: HttpRequest, code: str, number: int) -> Deal:
    rows, address = Challenge.objects.all(), client_address(request)
    challenge = codes.find(rows, code, request.user.pk, address, missing="challenge_not_found")
    if not 0 < number <= challenge.deal_count:
        raise Refusal("not_found")
    return challenge.deals.defer("given").get(number=number)


def _next_action(progress: Progress, own: Attempt) -> str:
    """Where "Next deal" posts to, if the player has one."""
    challenge = progress.challenge
    if challenge.kind == Challenge.Kind.RATED:
        return challenge.get_absolute_url()
    if progress.next_deal is None or challenge.closed_since(own.started_at):
        return ""
    return reverse("doudizhu:challenges:play", args=[challenge.code])
