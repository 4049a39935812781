"""Ratings for one player against the rest: Elo's method, with the landlord's edge learned too."""

from collections.abc import Sequence
from typing import NamedTuple

START = 1500.0
# The most that a deal can move the landlord. The farmers share as much, the other way, so
# ratings keep their sum and cannot drift.
STEP = 16
EDGE_STEP = 1
# A rating is provisional until it rests on both. Two accomplices who lose on purpose are too few.
ESTABLISHED_DEALS = 20
ESTABLISHED_OPPONENTS = 5


class Rated(NamedTuple):
    ratings: list[float]
    edge: float


def landlord_chance(ratings: Sequence[float], landlord: int, edge: float) -> float:
    """``edge`` is how many points being the landlord is worth, among this site's players."""
    farmers = (sum(ratings) - ratings[landlord]) / (len(ratings) - 1)
    return float(1 / (1 + 10 ** ((farmers - ratings[landlord] - edge) / 400)))


def rate(ratings: Sequence[float], landlord: int, edge: float, *, landlord_won: bool) -> Rated:
    surprise = landlord_won - landlord_chance(ratings, landlord, edge)
    shares = [1 if seat == landlord else -1 / (len(ratings) - 1) for seat in range(len(ratings))]
    return Rated(
        [rating + STEP * surprise * share for rating, share in zip(ratings, shares, strict=True)],
        edge + EDGE_STEP * surprise,
    )
