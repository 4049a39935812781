"""The lobby's pages, and the frame of a room's page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.invitations.landing import landing
from accounts.logins import Caller
from accounts.models import User
from accounts.views.access import (
    PlayerRequest,
    admits_guests,
    for_players,
    is_fragment,
    shows_refusals,
)
from cards_core import Refusal
from cards_core.levels import Level
from cardsite import errors
from cardsite.lib.limits import client_address
from cardsite.lobby import bots, games, options
from cardsite.lobby.models import Membership
from cardsite.lobby.pages import listing, open_rooms, tiles
from cardsite.lobby.pages.invitations import RoomInvitation
from cardsite.lobby.play import codes, rooms, snapshots
from cardsite.lobby.seats import access
from cardsite.lobby.table import Table
from cardsite.lobby.turns import TurnBasedGame


def front_page(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("lobby:home")
    return render(request, "cardsite/front.html", tiles.context())


@for_players
def home(request: PlayerRequest) -> HttpResponse:
    listed = {"open_rooms": open_rooms.for_user(request.user.pk)}
    if is_fragment(request):
        return render(request, "lobby/open_rooms.html", listed)
    own = [open_rooms.facts(table) for table in listing.own_rooms(request.user.pk)]
    return render(request, "lobby/home.html", {**tiles.context(), **listed, "own_rooms": own})


@shows_refusals
def new_room(request: HttpRequest, game_name: str) -> HttpResponse:
    """A stranger may look at the form. Sending it makes them a guest."""
    if request.method == "POST" or not (request.user.is_authenticated or guests.are_allowed()):
        return _open_room(request, game_name=game_name)
    game = games.named(game_name)
    form = options.OptionsForm(game, options.remembered(request.user, game))
    return render(request, "lobby/new_room.html", {"game": game, "form": form})


@admits_guests
def _open_room(request: PlayerRequest, game_name: str) -> HttpResponse:
    game = games.named(game_name)
    form = options.OptionsForm(game, options.remembered(request.user, game), request.POST)
    if not form.is_valid():
        return render(request, "lobby/new_room.html", {"game": game, "form": form})
    table = rooms.open_room(Caller.of(request.user), game.name, form.cleaned_data)
    options.remember(request.user, game, form.cleaned_data)
    return redirect("lobby:room", table.code)


@require_POST
@admits_guests
def quick_play(request: PlayerRequest, game_name: str) -> HttpResponse:
    return _to_deal(listing.quick_play(Caller.of(request.user), game_name))


@require_POST
@admits_guests
def play_bots(request: PlayerRequest, game_name: str) -> HttpResponse:
    if not isinstance(games.named(game_name), TurnBasedGame):
        raise Refusal("not_found")
    asked = request.POST.get("level")
    level: Level = next((each for each in bots.LEVELS if each == asked), "normal")
    return _to_deal(listing.open_with_bots(Caller.of(request.user), game_name, {}, level))


@require_POST
@for_players
def join(request: PlayerRequest) -> HttpResponse:
    try:
        table = codes.look_up(request.POST.get("code", ""), request.user.pk)
        rooms.perform(table.code, Caller.of(request.user), {"type": "join", "bench": True})
    except Refusal as refusal:
        messages.error(request, errors.message(refusal))
        return redirect("lobby:home")
    return redirect("lobby:room", table.code)


@require_POST
@for_players
def leave(request: PlayerRequest, code: str) -> HttpResponse:
    table = codes.look_up(code, request.user.pk)
    if table.member(request.user.pk):
        table = rooms.perform(table.code, Caller.of(request.user), {"type": "leave"}).table
        if not table.closed and not table.reservation:
            note = _("You have left %(code)s. That code takes you back.")
            messages.info(request, note % {"code": table.code})
    return redirect(table.reservation.url if table.reservation else "lobby:home")


@shows_refusals
def room(request: HttpRequest, code: str) -> HttpResponse:
    """The table, for those with a place at it. For anyone else this address is an invitation."""
    user_id = request.user.pk
    table = codes.look_up(code, user_id, client_address(request))
    if user_id and access.has_place(table, user_id):
        return _table_page(request, table, user_id)
    if table.closed and table.reservation:
        return redirect(table.reservation.url)
    if table.closed and Membership.objects.filter(room_id=table.id, user_id=user_id or 0).exists():
        return redirect("lobby:home")
    if user_id in table.removed:
        raise Refusal("removed_by_host")
    if isinstance(request.user, User):
        access.check_may_join(table, request.user.pk, is_guest=request.user.is_guest)
    host = User.objects.filter(pk=table.host_id or 0).first()
    return landing(request, RoomInvitation.name, table.code, inviter=host)


@for_players
def watch(request: PlayerRequest, code: str) -> HttpResponse:
    return _table_page(request, codes.look_up(code, request.user.pk), request.user.pk)


@for_players
def room_options(request: PlayerRequest, code: str) -> HttpResponse:
    """The host's form, as a fragment of the room's page."""
    table = codes.look_up(code, request.user.pk)
    access.check_may_look(table, request.user.pk)
    data = request.POST if request.method == "POST" else None
    form = options.OptionsForm(table.game, table.options, data)
    if form.is_valid():
        frame = {"type": "options", "options": form.cleaned_data}
        try:
            rooms.perform(table.code, Caller.of(request.user), frame)
        except Refusal as refusal:
            form.add_error(None, errors.message(refusal))
        else:
            options.remember(request.user, table.game, form.cleaned_data)
            return HttpResponse(status=204, headers={"HX-Trigger": "saved"})
    return render(request, "lobby/room_options.html", {"form": form, "code": table.code})


@for_players
def room_summary(request: PlayerRequest, code: str) -> HttpResponse:
    table = codes.look_up(code, request.user.pk)
    access.check_may_look(table, request.user.pk)
    return render(request, "lobby/tags.html", {"tags": options.describe(table)})


def _to_deal(table: Table[Any]) -> HttpResponse:
    """At ``#deal`` the page says "ready" by itself."""
    return redirect(reverse("lobby:room", args=[table.code]) + "#deal")


def _table_page(request: HttpRequest, table: Table[Any], user_id: int) -> HttpResponse:
    context = {
        **open_rooms.facts(table),
        "snapshot": snapshots.for_user(table, user_id),
        "is_member": table.member(user_id) is not None,
        "reservation": table.reservation,
    }
    return render(request, table.game.template, context)
