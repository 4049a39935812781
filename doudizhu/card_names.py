"""Names cards in a sentence: "9 9", "5-6-7-8-9", "the big joker"."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cards_core.doudizhu.plays import RANKS


def name_cards(ranks: str) -> str:
    """A play's body comes before its kickers."""
    if ranks in ("L", "B"):
        return _("the little joker") if ranks == "L" else _("the big joker")
    if ranks in ("LB", "LLBB"):
        return _("the rocket")
    is_straight = len(ranks) >= 5 and ranks in "".join(RANKS)
    ordered = sorted(ranks, key=lambda rank: (-ranks.count(rank), RANKS.index(rank)))
    names = {"T": "10", "L": _("little joker"), "B": _("big joker")}
    return ("-" if is_straight else "\N{NO-BREAK SPACE}").join(names.get(r, r) for r in ordered)


def name_several(plays: Iterable[str]) -> str:
    *others, last = map(name_cards, plays)
    if not others:
        return last
    words = {"others": pgettext("between the items of a list", ", ").join(others), "last": last}
    return _("%(others)s and %(last)s") % words
