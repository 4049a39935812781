"""What Poker Solitaire puts on the site's home page: the daily deal, and a game in play."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from cards_core.solitaire import SQUARES
from cardsite.lobby.pages.home_items import Today, Waiting
from solitaire import records
from solitaire.models import Game, today

# A game that was left for longer has been given up, though it can still be finished.
_STILL_WANTED = timedelta(days=2)


def daily_deal(user: User | None) -> Today:
    game = Game.objects.of(user).filter(deal__day=today()).first()
    url = game.get_absolute_url() if game else reverse("solitaire:home") + "#daily-title"
    placed = len(game.squares) if game else 0
    if game is None:
        status = _("Not started")
    elif game.finished:
        status = ngettext("%(count)s point", "%(count)s points", game.score) % {"count": game.score}
    else:
        status = _("%(done)s of %(total)s") % {"done": placed, "total": SQUARES}
    return Today(_("Solitaire"), status, url, "grid", done=placed, total=SQUARES)


def game_in_play(user: User) -> Iterator[Waiting]:
    recent = records.unfinished(user).filter(started__gt=timezone.now() - _STILL_WANTED)
    for game in recent.exclude(kind=Game.Kind.DAILY).exclude(squares="")[:1]:
        detail = _("Card %(number)s of 25") % {"number": len(game.squares) + 1}
        yield Waiting(_("Poker Solitaire"), detail, game.get_absolute_url(), _("Continue"), "grid")
