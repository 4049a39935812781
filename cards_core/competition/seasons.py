"""A season: a percentage for each evening, and a table of each member's best so many."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cards_core.competition.standings import K, places


class Line(NamedTuple):
    place: int
    member: int
    total: float
    #: How many they have played, whether or not all count.
    evenings: int
    #: The percentage and the evening of the worst result that counts.
    cutoff: tuple[float, int]

    def counts(self, percent: float, evening: int) -> bool:
        return (percent, evening) >= self.cutoff


def percentages(merits: Mapping[K, Any]) -> dict[K, float]:
    """The share of the others that each finished above, with ties as halves. Alone, it is 50."""
    ranked, others = sorted(merits.values()), len(merits) - 1
    return {
        each: 50 * (bisect_left(ranked, merit) + bisect_right(ranked, merit) - 1) / others
        if others
        else 50.0
        for each, merit in merits.items()
    }


def table(results: Iterable[tuple[int, int, float]], best: int | None) -> list[Line]:
    """Best first. Each result is a member, an evening and a percentage."""
    played = defaultdict(list)
    for member, evening, percent in results:
        played[member].append((percent, evening))
    counted = {member: sorted(played[member], reverse=True)[:best] for member in sorted(played)}
    # Rounded, or a third and two thirds might not tie with two halves.
    totals = {member: round(math.fsum(p for p, _ in own), 8) for member, own in counted.items()}
    return [
        Line(place, member, totals[member], len(played[member]), counted[member][-1])
        for member, place in places(totals).items()
    ]
