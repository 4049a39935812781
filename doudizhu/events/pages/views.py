"""The pages of events: for the organiser, the players, onlookers and the television."""

import math
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.invitations.landing import landing
from accounts.logins import Caller
from accounts.views.access import (
    PlayerRequest,
    admits_guests,
    for_players,
    own_referrer,
    shows_refusals,
)
from cards_core import Refusal
from cardsite import errors
from cardsite.lib import addresses, qr_codes
from cardsite.lib.limits import client_address
from doudizhu.events import actions, members, organising
from doudizhu.events.invitations import EventInvitation
from doudizhu.events.models import Event
from doudizhu.events.overview import Overview
from doudizhu.events.pages import comparison, downloads, forms
from doudizhu.events.schemas import NewEvent
from doudizhu.options import house_rules

_LINES_ON_TELEVISION = 15


@shows_refusals
def new(request: HttpRequest) -> HttpResponse:
    """A stranger may look at the form. Sending it makes them a guest."""
    if request.method == "POST" or not (request.user.is_authenticated or guests.are_allowed()):
        return _open_event(request)
    context = {
        "event_form": forms.EventForm(request.user),
        "form": forms.options_form(last=house_rules(request.user)),
        "events": members.unfinished_events(request.user.pk or 0)[:10],
    }
    return render(request, "events/new.html", context)


@admits_guests
def _open_event(request: PlayerRequest) -> HttpResponse:
    event_form = forms.EventForm(request.user, request.POST)
    form = forms.options_form(request.POST)
    if not (event_form.is_valid() and form.is_valid()):
        return render(request, "events/new.html", {"event_form": event_form, "form": form})
    chosen, caller = event_form.cleaned_data, Caller.of(request.user)
    plays, title = chosen.pop("plays"), chosen.pop("title")
    opened = organising.open_event(
        caller, NewEvent(name=title, options=form.cleaned_data, **chosen)
    )
    if plays:
        actions.perform(opened.code, caller, "join")
    return redirect(opened)


@shows_refusals
def event(request: HttpRequest, code: str) -> HttpResponse:
    """The one link. Until the event is over, it is an invitation to anyone who is not in it."""
    seen = _overview(request, code)
    if seen.own or seen.is_organiser or seen.event.is_finished or "stamp" in request.GET:
        return _live_page(request, seen, "events/event.html", "events/event_now.html")
    if seen.event.parent and (seen.club_url or not seen.event.needs_invitation):
        return redirect(seen.event.parent.club_url())
    if seen.event.needs_invitation:
        raise Refusal("event_needs_invitation")
    return landing(request, EventInvitation.name, seen.event.code, inviter=seen.event.organiser)


@shows_refusals
def standings(request: HttpRequest, code: str) -> HttpResponse:
    return _live_page(
        request, _overview(request, code), "events/event.html", "events/event_now.html"
    )


@shows_refusals
def television(request: HttpRequest, code: str) -> HttpResponse:
    seen = Overview(_find(request, code))
    return _live_page(request, seen, "events/television.html", "events/television_now.html")


@for_players
def table_menu(request: PlayerRequest, code: str, part: str) -> HttpResponse:
    """A part of a table's page: the event's controls, or the two ways to leave."""
    seen = _overview(request, code)
    return render(request, f"events/{part}.html", {"event": seen.event, "seen": seen})


@shows_refusals
def deal(request: HttpRequest, code: str, round_number: int, number: int) -> HttpResponse:
    seen = _overview(request, code)
    context = {"event": seen.event, **comparison.of_deal(seen, round_number, number)}
    return render(request, "events/deal.html", context)


@shows_refusals
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    return downloads.standings_csv(_find(request, code))


@shows_refusals
def record(request: HttpRequest, code: str) -> HttpResponseBase:
    asker = request.user.pk or client_address(request)
    return downloads.record_file(request, _find(request, code), asker)


@require_POST
@for_players
def act(request: PlayerRequest, code: str, action: str, **whom: Any) -> HttpResponse:
    found = _find(request, code)
    if (action in ("remove", "end-table")) != bool(whom):
        raise Refusal("not_found")
    try:
        found = actions.perform(found.code, Caller.of(request.user), action, **whom)
    except Refusal as refusal:
        messages.error(request, errors.message(refusal))
        return redirect(found)
    table = Overview(found, request.user.pk).own_table
    if table and not table.is_done:
        url = reverse("lobby:room", args=[table.room])
        if action in ("join", "start", "next-round", "resume") or own_referrer(request) == url:
            return redirect(url)
    return redirect(found)


def _find(request: HttpRequest, code: str) -> Event:
    return actions.find(code, request.user.pk, client_address(request))


def _overview(request: HttpRequest, code: str) -> Overview:
    return Overview(_find(request, code), request.user.pk)


def _live_page(request: HttpRequest, seen: Overview, page: str, part: str) -> HttpResponse:
    """The page or, for its script, the part that changes, unless it has that ``stamp``."""
    if request.GET.get("stamp") == seen.stamp:
        return HttpResponse(status=204)
    link = addresses.public_url(seen.event.get_absolute_url())
    context = {
        "event": seen.event,
        "seen": seen,
        "link": link,
        "qr_code": lambda: qr_codes.data_uri(link),
        "is_local_only": addresses.is_local_only,
        "columns": lambda: min(3, math.ceil(len(seen.standings) / _LINES_ON_TELEVISION)),
    }
    return render(request, part if "stamp" in request.GET else page, context)
