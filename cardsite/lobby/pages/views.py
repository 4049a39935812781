"""The ways into a room, and the frame of a room's page."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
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
    shows_refusals,
)
from cards_core import Refusal
from cards_core.levels import Level
from cardsite import errors
from cardsite.lib import catalogue
from cardsite.lib.limits import client_address
from cardsite.live import database
from cardsite.lobby import bots, games, options
from cardsite.lobby.models import Membership, Room
from cardsite.lobby.pages import home_items, listing, open_rooms
from cardsite.lobby.pages.invitations import RoomInvitation
from cardsite.lobby.play import codes, rooms, snapshots
from cardsite.lobby.seats import access, notices
from cardsite.lobby.table import Table
from cardsite.lobby.turns import TurnBasedGame


@shows_refusals
def new_room(request: HttpRequest, game_name: str) -> HttpResponse:
    """A stranger may look at the form. Sending it makes them a guest."""
    if request.method == "POST" or not (request.user.is_authenticated or guests.are_allowed()):
        return _open_room(request, game_name=game_name)
    game = _offered(game_name)
    asked = options.from_query(game, request.GET.dict())
    form = options.OptionsForm(game, options.remembered(request.user, game) | asked)
    context = {
        "game": game,
        "form": form,
        "is_unfolded": bool(asked),
        "offers_anyone": game.name not in home_items.panels,
    }
    return render(request, "lobby/new_room.html", context)


@admits_guests
def _open_room(request: PlayerRequest, game_name: str) -> HttpResponse:
    game = _offered(game_name)
    form = options.OptionsForm(game, options.remembered(request.user, game), request.POST)
    if not form.is_valid():
        return render(request, "lobby/new_room.html", {"game": game, "form": form})
    table = rooms.open_room(Caller.of(request.user), game.name, form.cleaned_data)
    options.remember(request.user, game, form.cleaned_data)
    return redirect("lobby:room", table.code)


@require_POST
@admits_guests
def quick_play(request: PlayerRequest, game_name: str) -> HttpResponse:
    table = listing.quick_play(Caller.of(request.user), _offered(game_name).name)
    return redirect(listing.deal_url(table))


@require_POST
@admits_guests
def play_bots(request: PlayerRequest, game_name: str) -> HttpResponse:
    game = _offered(game_name)
    if not isinstance(game, TurnBasedGame):
        raise Refusal("not_found")
    asked = request.POST.get("level")
    level: Level = next((each for each in bots.LEVELS if each == asked), "normal")
    table = listing.open_with_bots(Caller.of(request.user), game_name, game.first_options(), level)
    return redirect(listing.deal_url(table))


@require_POST
@shows_refusals
def join(request: HttpRequest) -> HttpResponse:
    """The box for any code or link. A room's code seats a player, and asks a stranger's name."""
    typed = request.POST.get("code", "")
    if path := _own_path(request, typed):
        return redirect(path)
    is_room = Room.objects.filter(code=codes.tidy(typed)).exists()
    try:
        if isinstance(user := request.user, User) and is_room:
            table = _look_up(request, typed)
            frame = {"type": "join", "bench": True}
            database.write_from_thread(rooms.perform, table.code, Caller.of(user), frame)
            return redirect("lobby:room", table.code)
        return redirect(codes.find_any(typed, request.user.pk, client_address(request)))
    except Refusal as refusal:
        messages.error(request, errors.message(refusal))
        return redirect("lobby:home")


def _own_path(request: HttpRequest, typed: str) -> str:
    """Where a pasted link to this site leads: an invitation's has no code."""
    for host, path in re.findall(r"https?://([^/\s]+)(/\w[\w/-]*)", typed[:400], re.ASCII):
        if host.lower() == request.get_host().lower() and is_valid_path(path):
            return str(path)
    return ""


@require_POST
@for_players
def leave(request: PlayerRequest, code: str) -> HttpResponse:
    table = codes.look_up(code, request.user.pk)
    if table.member(request.user.pk):
        caller, frame = Caller.of(request.user), {"type": "leave"}
        table = database.write_from_thread(rooms.perform, table.code, caller, frame).table
        if not table.closed and listing.is_ordinary(table):
            note = _("You have left %(code)s. That code takes you back.")
            messages.info(request, note % {"code": table.code})
    part_of = table.reservation or table.standing
    return redirect(part_of.url if part_of else "lobby:home")


@shows_refusals
def room(request: HttpRequest, code: str) -> HttpResponse:
    """The table, for those with a place at it. For anyone else this address is an invitation."""
    user_id = request.user.pk
    table = _look_up(request, code)
    if user_id and access.has_place(table, user_id):
        return _table_page(request, table, user_id)
    if user_id in table.removed and not table.closed:
        raise Refusal("removed_by_host")
    notices.flash(request, table)
    if table.closed and table.reservation:
        return redirect(table.reservation.url)
    if table.closed and Membership.objects.filter(room_id=table.id, user_id=user_id or 0).exists():
        return redirect("lobby:home")
    access.check_code(table, user_id)
    if isinstance(request.user, User):
        access.check_may_join(table, request.user.pk, is_guest=request.user.is_guest)
    host = User.objects.filter(pk=table.host_id or 0).first()
    return landing(request, RoomInvitation.name, table.code, inviter=host)


@shows_refusals
def watch(request: HttpRequest, code: str) -> HttpResponse:
    """A stranger becomes a guest by a press, which a link's preview or a crawler never makes."""
    if request.user.is_authenticated or not guests.are_allowed():
        return _watch(request, code=code)
    table = _look_up(request, code)
    access.check_may_look(table, 0)
    if request.method == "POST":
        return _watch(request, code=code)
    return render(request, "lobby/watch.html", {"room": open_rooms.facts(table)})


@admits_guests
def _watch(request: PlayerRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return redirect(request.path)
    return _table_page(request, _look_up(request, code), request.user.pk)


@for_players
def room_options(request: PlayerRequest, code: str) -> HttpResponse:
    """The host's form, as a fragment of the room's page."""
    table = codes.look_up(code, request.user.pk)
    access.check_may_look(table, request.user.pk)
    data = request.POST if request.method == "POST" else None
    form = options.OptionsForm(games.of(table), table.options, data)
    if form.is_valid():
        frame = {"type": "options", "options": form.cleaned_data}
        try:
            database.write_from_thread(rooms.perform, table.code, Caller.of(request.user), frame)
        except Refusal as refusal:
            form.add_error(None, errors.message(refusal))
        else:
            options.remember(request.user, games.of(table), form.cleaned_data)
            return HttpResponse(status=204, headers={"HX-Trigger": "saved"})
    return render(request, "lobby/room_options.html", {"form": form, "code": table.code})


@for_players
def room_summary(request: PlayerRequest, code: str) -> HttpResponse:
    table = codes.look_up(code, request.user.pk)
    access.check_may_look(table, request.user.pk)
    return render(request, "lobby/tags.html", {"tags": options.describe(table)})


def _offered(game_name: str) -> games.Game[Any]:
    catalogue.require_on(game_name)
    return games.named(game_name)


def _look_up(request: HttpRequest, code: str) -> Table[Any]:
    table = codes.look_up(code, request.user.pk, client_address(request))
    catalogue.require_on(table.game.name)
    return table


def _table_page(request: HttpRequest, table: Table[Any], user_id: int) -> HttpResponse:
    context = {
        **open_rooms.facts(table),
        "snapshot": snapshots.for_user(table, user_id),
        "is_member": table.member(user_id) is not None,
        "reservation": table.reservation,
    }
    return render(request, games.of(table).template, context)
