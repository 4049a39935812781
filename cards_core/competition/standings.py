"""The standings of an event: total scores and, in a duplicate one, points against other tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Played(NamedTuple):
    """One deal at one table, by seat. A bot's player is None."""

    players: Sequence[int | None]
    scores: Sequence[int]


class Line(NamedTuple):
    place: int
    player: int
    score: int
    #: None unless the event is duplicate.
    points: float | None
    deals: int


def points_for(scores: Sequence[Sequence[int]]) -> list[list[float]]:
    """By table and seat, for the same cards: a point for each lower score, half for each equal."""
    return [
        [
            sum(1 if other[seat] < score else 0.5 * (other[seat] == score) for other in scores)
            - 0.5  # The table has met itself.
            for seat, score in enumerate(table)
        ]
        for table in scores
    ]


def rank(
    players: Iterable[int], deals: Iterable[Sequence[Played]], *, is_duplicate: bool
) -> list[Line]:
    """Best first. Each of ``deals`` is one deal of one round, at each table that played it.

    Equal results share a place, and keep the order of ``players``.
    """
    lines = {each: Line(0, each, 0, 0.0 if is_duplicate else None, 0) for each in players}
    for tables in deals:
        earned = points_for([table.scores for table in tables])
        for table, points in zip(tables, earned, strict=True):
            for player, score, point in zip(table.players, table.scores, points, strict=True):
                if player is not None and (line := lines.get(player)):
                    lines[player] = line._replace(
                        score=line.score + score,
                        points=None if line.points is None else line.points + point,
                        deals=line.deals + 1,
                    )
    places: dict[tuple[float, int], int] = {}
    return [
        line._replace(place=places.setdefault(_merit(line), index))
        for index, line in enumerate(sorted(lines.values(), key=_merit, reverse=True), start=1)
    ]


def _merit(line: Line) -> tuple[float, int]:
    return line.points or 0, line.score
