"""The habits that show in a player's latest reviews, each with the lesson that treats it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from cards_core.doudizhu import review as core
from doudizhu.models import Review
from doudizhu.replays import progress

DEALS = 20
_MOST = 3
# Once is no habit.
_FEWEST = 2

# The verdicts on a bid and the reasons of marks that show a habit, by how their codes begin.
_HABITS = {
    ("too_bold",): ("bidding", _("You bid too boldly in %(count)s of %(deals)s deals.")),
    ("too_timid",): ("bidding", _("You bid too timidly in %(count)s of %(deals)s deals.")),
    ("breaks_", "harder_hand", "wrong_kicker", "more_cards"): (
        "splitting",
        _("You split your hand badly in %(count)s of %(deals)s deals."),
    ),
    ("kept_passing", "gave_way", "free_discard", "rival_nearly_out"): (
        "splitting",
        _("You passed when you should have played in %(count)s of %(deals)s deals."),
    ),
    ("could_go_out", "sure_win", "rival_one_card", "rival_two_cards", "keeps_lead", "way_back"): (
        "counting",
        _("Counting cards would have shown a better play in %(count)s of %(deals)s deals."),
    ),
    ("spent_high_cards", "early_bomb", "too_high", "better_to_wait"): (
        "counting",
        _("You spent high cards too soon in %(count)s of %(deals)s deals."),
    ),
    ("over_partner", "feed_partner", "shield_partner"): (
        "teamwork",
        _("You could have helped your partner more in %(count)s of %(deals)s deals."),
    ),
}


class Finding(NamedTuple):
    lesson: str
    text: str


def of(reviews: Sequence[Review]) -> list[Finding]:
    """The commonest first."""
    latest = reviews[:DEALS]
    counts = Counter(
        habit
        for codes in map(_codes, latest)
        for habit in _HABITS
        if any(code.startswith(habit) for code in codes)
    )
    return [
        Finding(_HABITS[habit][0], _HABITS[habit][1] % {"count": count, "deals": len(latest)})
        for habit, count in counts.most_common(_MOST)
        if count >= _FEWEST
    ]


def _codes(review: Review) -> list[str]:
    bid = progress.bid_verdict(review.part)
    marked = filter(core.grade, progress.judgements(review).values())
    return [bid.verdict if bid else "", *(turn.reason or "" for turn in marked)]
