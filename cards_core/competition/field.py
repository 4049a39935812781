"""A challenge's percentages: a score against the field of its deal, and the mean over the deals."""

from collections import Counter
from collections.abc import Sequence

from cards_core.competition import duplicate

MOST_DEALS = 12
# Enough to tell results apart, and few enough that equal results are equal floats.
_DIGITS = 6


def percent(score: int, field: Counter[int], *, is_in_field: bool = True) -> float:
    """The share of the rest of the field that scored less, with ties as halves."""
    rest = field - Counter([score]) if is_in_field else field
    return 100 * duplicate.points(score, rest) / rest.total()


def mean(percents: Sequence[float], deals: int) -> float:
    """Over so many deals. Each that is not among ``percents`` is 0%."""
    return round(sum(percents) / deals, _DIGITS)
