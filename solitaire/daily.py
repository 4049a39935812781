"""The daily deal: the same cards for every account, one try each."""

from datetime import date, datetime, time, timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from cards_core import solitaire as rules
from cards_core.poker import Hand
from cardsite.lib.addresses import public_url
from cardsite.lib.site_settings import site
from solitaire import games
from solitaire.models import Deal, Game, today

SCORING = "classic"
DAY = timedelta(days=1)

_MARKS = {Hand.HIGH_CARD: "⬜", Hand.PAIR: "🟨", Hand.TWO_PAIR: "🟨", Hand.THREE_OF_A_KIND: "🟨"}


def start(user: User) -> Game:
    """The user's try at today's deal, which is shuffled when the day's first player asks."""
    deal, _created = Deal.objects.get_or_create(day=today(), defaults={"scoring": SCORING})
    return games.join(user, deal, Game.Kind.DAILY)


def next_deal_time() -> datetime:
    return datetime.combine(today() + DAY, time(), site.time_zone)


def streak(user: User) -> int:
    """Days in a row with a finished daily deal. Today's being still to play does not break it."""
    finished = Game.objects.of(user).filter(kind=Game.Kind.DAILY, finished__isnull=False)
    days: set[date | None] = set(finished.values_list("deal__day", flat=True))
    last = today() if today() in days else today() - DAY
    length = 0
    while last - length * DAY in days:
        length += 1
    return length


def share_text(game: Game) -> str:
    """A result to paste to friends. Its marks are sorted and coarse, so they give no card away."""
    lines = sorted(rules.view(game.state).lines, key=lambda line: -line.points)
    headline = _("Poker Solitaire, daily deal of %(day)s. Score: %(score)s")
    return "\n".join(
        [
            headline % {"day": game.deal.day, "score": game.score},
            "".join(_MARKS.get(line.hand, "🟩") for line in lines),
            public_url("/solitaire/"),
        ]
    )
