"""The Play button: its panel on the home page, and the table that it leads to."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from accounts.invitations.sending import Inviter
from accounts.logins import Caller
from accounts.models import User
from accounts.views.access import PlayerRequest, admits_guests, find_player
from cards_core.levels import LEVELS, Level
from cardsite.live import database
from cardsite.lobby import games
from cardsite.lobby.options import remembered
from cardsite.lobby.pages import listing
from cardsite.lobby.pages.invitations import RoomInvitation
from cardsite.lobby.play import rooms
from cardsite.lobby.table import Table
from doudizhu import options
from doudizhu.home import choice

_GAME = "doudizhu"


def panel(request: HttpRequest) -> str:
    rules = options.house_rules(request.user)
    context = {
        "chosen": choice.last(request.user),
        "variants": options.VARIANT_NAMES,
        "opponents": choice.OPPONENTS,
        "rules": options.name_rules(rules),
        "big_joker": rules["big_joker"],
    }
    return render_to_string("home/play.html", context, request)


@require_POST
@admits_guests
def play(request: PlayerRequest) -> HttpResponse:
    """Takes ``variant`` and ``opponents``, or a ``friend`` to invite. Each may be left out."""
    user, form = request.user, request.POST.dict()
    if "friend" in form:
        variant = choice.update(user, {"variant": form.get("variant")}).variant
        return _invite(user, find_player(form["friend"]), variant)
    variant, opponents = choice.update(user, form)
    if opponents == "rated":
        # It deals on a POST. A guest gets its page, which offers an account.
        return redirect("doudizhu:challenges:rated", preserve_request=not user.is_guest)
    if opponents == "friends":
        return redirect("lobby:room", _room_for_friends(user, variant).code)
    rules = options.house_rules(user) | {"variant": variant}
    if level := next((each for each in LEVELS if each == opponents), None):
        return redirect(listing.deal_url(_with_bots(user, rules, level)))
    table = listing.quick_play(
        Caller.of(user), _GAME, rules, suits=lambda others: others["variant"] == variant
    )
    return redirect(listing.deal_url(table))


def _with_bots(user: User, rules: dict[str, Any], level: Level) -> Table[Any]:
    """An unfinished deal of the same kind is taken up again."""
    for table in _own_rooms(user, rules["variant"]):
        others = [seat.bot for _index, seat in table.taken() if seat.user_id != user.pk]
        if set(others) == {level} and table.game.in_play(table):
            return table
    # Against bots the counter is an aid, as hints are, whatever the house rules.
    return listing.open_with_bots(Caller.of(user), _GAME, rules | {"counter": True}, level)


def _invite(user: User, friend: User, variant: str) -> HttpResponse:
    def open_and_invite() -> str:
        code = _room_for_friends(user, variant).code
        Inviter(user, RoomInvitation.name, code).invite_friend(friend)
        return code

    return redirect("lobby:room", database.write_from_thread(open_and_invite))


def _room_for_friends(user: User, variant: str) -> Table[Any]:
    """The room in which the user is waiting for friends, so that all are invited to the same."""
    for table in _own_rooms(user, variant):
        if table.host_id == user.pk and not table.options["public"] and not all(table.seats):
            return table
    chosen = remembered(user, games.named(_GAME)) | {"variant": variant, "public": False}
    return rooms.open_room(Caller.of(user), _GAME, chosen)


def _own_rooms(user: User, variant: str) -> list[Table[Any]]:
    own = listing.own_rooms(user.pk, _GAME)
    return [
        each for each in own if listing.is_ordinary(each) and each.options["variant"] == variant
    ]
