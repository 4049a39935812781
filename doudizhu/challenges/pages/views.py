"""The pages of a whole challenge: today's, rated play, a new one, and any by its code."""

from typing import Any

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import formats
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import friends, guests
from accounts.logins import Caller
from accounts.models import User
from accounts.views.access import PlayerRequest, admits_guests, for_players, shows_refusals
from cards_core import Refusal
from cards_core.competition import solo_rating
from cards_core.doudizhu import bots
from cardsite import errors
from cardsite.lib import leaderboards
from cardsite.lib.addresses import public_url
from cardsite.lib.limits import client_address
from cardsite.lib.site_settings import site
from cardsite.live import database
from doudizhu.challenges import (
    access,
    closing,
    downloads,
    finding,
    opening,
    playing,
    ratings,
    standings,
)
from doudizhu.challenges.models import Challenge, SoloRating
from doudizhu.challenges.pages import forms
from doudizhu.challenges.progress import Progress, streak
from doudizhu.challenges.schemas import NewChallenge

_LISTED = 20


@shows_refusals
def today(request: HttpRequest) -> HttpResponse:
    is_for_guest = not _is_member(request) and (request.user.pk or guests.are_allowed())
    return _challenge_page(request, opening.yesterday() if is_for_guest else opening.today())


@shows_refusals
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    return _challenge_page(request, _find(request, code))


@shows_refusals
def old_link(request: HttpRequest, slug: str) -> HttpResponse:
    found = Challenge.objects.filter(old_slug=slug).first()
    if found is None:
        raise Refusal("challenge_not_found")
    return redirect(found)


@require_POST
@admits_guests
def play(request: PlayerRequest, code: str) -> HttpResponse:
    found = _find(request, code)
    try:
        return redirect("lobby:room", playing.play(Caller.of(request.user), found))
    except Refusal as refusal:
        messages.error(request, errors.message(refusal))
        return redirect(found)


@shows_refusals
def rated(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and isinstance(request.user, User) and _is_member(request):
        return redirect("lobby:room", playing.play_rated(Caller.of(request.user)))
    rows, established = SoloRating.objects.all(), {"rated_deals__gte": solo_rating.ESTABLISHED}
    lines = leaderboards.provisional_last(rows, established, "rating", request.user.pk)
    context = {
        "is_member": _is_member(request),
        "is_in_play": playing.has_rated_deal(request.user.pk),
        "lines": lines,
        "ranks": ratings.ladder(),
        **ratings.summary(request.user.pk),
    }
    return render(request, "challenges/rated.html", context)


@shows_refusals
def new(request: HttpRequest) -> HttpResponse:
    """A stranger may look at the form. Sending it makes them a guest."""
    if request.method == "POST" or not (request.user.is_authenticated or guests.are_allowed()):
        return _open(request)
    return _new_page(request, forms.LengthForm(), forms.options_form(request.user))


@require_POST
@for_players
def withdraw(request: PlayerRequest, code: str) -> HttpResponse:
    database.write_from_thread(closing.withdraw, _find(request, code), request.user.pk)
    messages.success(request, _("The challenge was withdrawn."))
    return redirect("doudizhu:challenges:new")


@shows_refusals
def record(request: HttpRequest, code: str) -> HttpResponse:
    found = _find(request, code)
    text = downloads.record(found, request.user.pk or client_address(request))
    disposition = content_disposition_header(True, f"challenge-{found.code}.json")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(text, content_type="application/json", headers=headers)


def friend_ids(request: HttpRequest) -> list[int]:
    user = request.user
    return [friend.user.pk for friend in friends.of(user)] if isinstance(user, User) else []


def _is_member(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def _find(request: HttpRequest, code: str) -> Challenge:
    return finding.find(code, request.user.pk, client_address(request))


@admits_guests
def _open(request: PlayerRequest) -> HttpResponse:
    length, form = forms.LengthForm(request.POST), forms.options_form(request.user, request.POST)
    if not (length.is_valid() and form.is_valid()):
        return _new_page(request, length, form)
    asked = NewChallenge(options=form.cleaned_data, **length.cleaned_data)
    return redirect(opening.open_for_friends(request.user.pk, asked))


def _new_page(request: HttpRequest, length: forms.LengthForm, form: object) -> HttpResponse:
    entries = finding.entered(request.user.pk or 0)[:_LISTED]
    listed = [(entry, finding.title(entry.challenge)) for entry in entries]
    return render(
        request, "challenges/new.html", {"length": length, "form": form, "listed": listed}
    )


def _challenge_page(request: HttpRequest, found: Challenge) -> HttpResponse:
    user_id, progress = request.user.pk, Progress(found, request.user.pk)
    lines = standings.leaders(found, user_id)
    own = next((line for line in lines if user_id and line.user_id == user_id), None)
    is_for_friends = bool(found.day and user_id) and request.GET.get("among") == "friends"
    if is_for_friends:
        lines = standings.among(found, [user_id or 0, *friend_ids(request)])
    context: dict[str, Any] = {
        "challenge": found,
        "title": finding.title(found),
        "tags": finding.describe(found),
        "progress": progress,
        "obstacle": "" if progress.in_play else _obstacle(request, found),
        "is_member": _is_member(request),
        "lines": standings.with_bots(lines, [deal for deal, _attempt in progress.deals]),
        "is_for_friends": is_for_friends,
        "own": own,
        "players": standings.ranked(found).count(),
        "has_new_bots": found.bots_version != bots.VERSION and not found.is_closed,
    }
    if found.day:
        days = Challenge.objects.filter(day__isnull=False).order_by("day")
        context["earlier"] = days.filter(day__lt=found.day).last()
        context["later"] = days.filter(day__gt=found.day).first()
        context["streak"] = streak(user_id)
    else:
        has_entered = found.entries.filter(user=user_id or 0).exists()
        context["may_invite"] = has_entered and not (found.is_closed or found.home_url)
        context["has_public_cards"] = access.has_public_cards(found)
        context["may_withdraw"] = closing.why_not_withdraw(found, user_id) is None
    has_more_to_play = progress.next_deal and not context["obstacle"]
    if progress.ended and not (has_more_to_play or progress.awaits_bots):
        context["picture"] = _picture(request, progress, own, context["players"])
    return render(request, "challenges/challenge.html", context)


def _obstacle(request: HttpRequest, found: Challenge) -> str:
    """The code of the refusal that Play would meet."""
    try:
        playing.check_may_play(found, request.user.pk, is_guest=not _is_member(request))
    except Refusal as refusal:
        return refusal.code
    return "" if request.user.pk or guests.are_allowed() else "challenge_for_members"


def _picture(
    request: HttpRequest, progress: Progress, own: standings.Line | None, players: int
) -> dict[str, Any]:
    """It has no score, which would tell of the bombs."""
    found = progress.challenge
    link = public_url(
        reverse("doudizhu:challenges:today") if found.day else found.get_absolute_url()
    )
    about = formats.date_format(found.day) if found.day else " · ".join(finding.describe(found))
    place = own and _("Place %(place)s of %(players)s") % {"place": own.place, "players": players}
    return {
        "title": finding.title(found),
        "subtitle": f"{site.name} · {about}",
        "figure": f"{progress.percent:.1f}%",
        "caption": " · ".join(filter(None, [request.user.get_username(), place])),
        "rows": [
            {
                "mark": attempt.deal.number,
                "text": str(attempt.against_par),
                "value": f"{attempt.percent or 0:.0f}%",
                "share": (attempt.percent or 0) / 100,
            }
            for attempt in progress.ended
        ],
        "link": link,
        "qr": segno.make_qr(link).png_data_uri(border=2),
    }
