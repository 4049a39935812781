"""The standings of an event: total scores and, in a duplicate one, points against other tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from cards_core.competition import duplicate

K = TypeVar("K")

#: Of the rules for ranking. In the first, everybody had a place and a missed deal earned nothing.
EDITION = 2
#: Of the points on offer in a duplicate deal, as in bridge.
MISSED_PERCENT = 40


class Played(NamedTuple):
    """One deal at one table, by seat. A bot's player is None."""

    players: Sequence[int | None]
    scores: Sequence[int]


class Line(NamedTuple):
    #: None for someone who played no counted deal, or was removed.
    place: int | None
    player: int
    score: int
    #: None unless the event is duplicate.
    points: float | None
    deals: int
    #: The counted deals of a duplicate event that they had no seat in.
    missed: int


class _Total(NamedTuple):
    score: int = 0
    points: float = 0
    deals: int = 0
    on_offer: int = 0


def points_for(scores: Sequence[Sequence[int]]) -> list[list[float]]:
    """By table and seat, for the same cards: a point for each lower score, half for each equal."""
    by_seat = [Counter(column) for column in zip(*scores, strict=True)]
    # Each table has tied with itself.
    return [
        [duplicate.points(score, by_seat[seat]) - 0.5 for seat, score in enumerate(table)]
        for table in scores
    ]


def places(merits: Mapping[K, Any]) -> dict[K, int]:
    """From 1 for the greatest merit, best first. Equals share a place, and keep their order."""
    firsts: dict[Any, int] = {}
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    return {each: firsts.setdefault(merits[each], index) for index, each in enumerate(ranked, 1)}


@dataclass
class Totals:
    """The sums of the deals so far. An event stores them, so that it never adds a round twice."""

    deals: int = 0
    on_offer: int = 0
    by_player: dict[int, _Total] = field(default_factory=dict)

    def add(self, tables: Sequence[Played]) -> None:
        """Counts one deal of one round, at each table that played it."""
        on_offer = len(tables) - 1
        self.deals += 1
        self.on_offer += on_offer
        for table, points in zip(tables, points_for([each.scores for each in tables]), strict=True):
            for player, score, point in zip(table.players, table.scores, points, strict=True):
                if player is not None:
                    old = self.by_player.get(player, _Total())
                    self.by_player[player] = _Total(
                        old.score + score,
                        old.points + point,
                        old.deals + 1,
                        old.on_offer + on_offer,
                    )

    def rank(
        self, players: Iterable[int], removed: Collection[int], *, is_duplicate: bool, edition: int
    ) -> list[Line]:
        """Best first, and then those with no place."""
        lines = {}
        for player in players:
            own = self.by_player.get(player, _Total())
            for_missed = (self.on_offer - own.on_offer) * MISSED_PERCENT if edition > 1 else 0
            # Whole hundredths, so that equal points are equal floats.
            points = (100 * own.points + for_missed) / 100 if is_duplicate else None
            missed = self.deals - own.deals if is_duplicate else 0
            lines[player] = Line(None, player, own.score, points, own.deals, missed)
        placed = places(
            {
                player: (line.points or 0, line.score)
                for player, line in lines.items()
                if edition == 1 or (line.deals and player not in removed)
            }
        )
        ranked = [lines[player]._replace(place=place) for player, place in placed.items()]
        return ranked + [line for player, line in lines.items() if player not in placed]

    def dump(self) -> list[Any]:
        rows = [[player, *total] for player, total in self.by_player.items()]
        return [self.deals, self.on_offer, rows]

    @classmethod
    def load(cls, stored: Sequence[Any]) -> "Totals":
        deals, on_offer, rows = stored or (0, 0, [])
        return cls(deals, on_offer, {player: _Total(*total) for player, *total in rows})


def rank(
    players: Iterable[int],
    deals: Iterable[Sequence[Played]],
    *,
    is_duplicate: bool,
    removed: Collection[int] = (),
    edition: int = EDITION,
) -> list[Line]:
    totals = Totals()
    for tables in deals:
        totals.add(tables)
    return totals.rank(players, removed, is_duplicate=is_duplicate, edition=edition)
