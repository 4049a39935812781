"""The home page, which is the same for a stranger, a guest and a member."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.invitations import receiving
from accounts.models import User
from accounts.views.access import PlayerRequest, for_players
from cardsite.lib import catalogue
from cardsite.lobby import games
from cardsite.lobby.pages import home_items, listing, open_rooms, tiles
from cardsite.lobby.pages.home_items import Waiting
from cardsite.lobby.table import Table

# More are folded away, so that Today and the box for codes stay on a phone's first screen.
WAITING_SHOWN = 3
FRIENDS_SHOWN = 12


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    featured = next(filter(catalogue.is_on, home_items.panels), "")
    waiting = list(_waiting_for(user)) if user else []
    own_friends = friends.of(user) if user and featured else []
    sources = (source for _order, source in sorted(home_items.today_sources.items()))
    today = (item_for(user) for game, item_for in sources if catalogue.is_on(game))
    context = {
        "panel": featured and home_items.panels[featured](request),
        "waiting": waiting[:WAITING_SHOWN],
        "more_waiting": waiting[WAITING_SHOWN:],
        "today": [item for item in today if item],
        "has_friends": bool(own_friends),
        "online": _online(own_friends),
        "open_rooms": open_rooms.for_user(request.user.pk or 0),
        "tiles": [tile for tile in tiles.offered() if tile.name != featured],
    }
    return render(request, "home/page.html", context)


@for_players
def public_rooms(request: PlayerRequest) -> HttpResponse:
    context = {"open_rooms": open_rooms.for_user(request.user.pk)}
    return render(request, "lobby/open_rooms.html", context)


@for_players
def online_friends(request: PlayerRequest) -> HttpResponse:
    return render(request, "home/friends.html", {"online": _online(friends.of(request.user))})


def _online(own_friends: list[friends.Friend]) -> list[User]:
    return [friend.user for friend in own_friends if friend.is_online][:FRIENDS_SHOWN]


def _waiting_for(user: User) -> Iterator[Waiting]:
    """The most pressing first: tables with other people, invitations, and then what can wait."""
    tables = [each for each in listing.own_rooms(user.pk) if not _is_over(each)]
    with_people = [table for table in tables if len(list(table.members())) > 1]
    yield from (_table_item(table, user) for table in with_people)
    for each in receiving.waiting_for(user):
        names = {"inviter": each.invitation.sender, "offer": each.offer}
        yield Waiting(
            title=render_to_string("accounts/invitations/headline.html", names),
            detail=" · ".join(map(str, each.offer.details)),
            url=each.invitation.path,
            action=_("Join"),
            icon="mail",
            posts=True,
            news_id=f"news-invitation-{each.invitation.pk}",
        )
    yield from (_table_item(table, user) for table in tables if table not in with_people)
    for game, source in home_items.waiting_sources:
        if catalogue.is_on(game):
            yield from source(user)


def _is_over(table: Table[Any]) -> bool:
    has_no_deals_left = table.reservation and not table.reservation.deals
    return listing.is_idle_with_bots(table) or bool(
        has_no_deals_left and not table.game.in_play(table)
    )


def _table_item(table: Table[Any], user: User) -> Waiting:
    others = [table.name_of(index) for index, seat in table.taken() if seat.user_id != user.pk]
    title = _("%(game)s, in play") if table.game.in_play(table) else _("%(game)s, waiting")
    return Waiting(
        title=title % {"game": table.standing.title if table.standing else games.of(table).title},
        detail=" · ".join(others) or _("Room %(code)s") % {"code": table.code},
        url=reverse("lobby:room", args=[table.code]),
        action=pgettext("to a table", "Return"),
        icon="cards",
    )
