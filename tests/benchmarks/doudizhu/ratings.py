"""Simulates rated deals between players of known strength, to see what the ratings make of them."""

import random
import statistics
import sys
from typing import NamedTuple

from cards_core.doudizhu import ratings


class Findings(NamedTuple):
    rank_correlation: float
    mean_rating: float
    edge: float
    # How far the keenest half of the bidders are overrated against the others, in points.
    bidders_bias: float


def simulate(players, deals, seed, true_edge=80):
    """Results are drawn from a normal model, not from the logistic one that the ratings assume."""
    rng = random.Random(seed)
    strength = [rng.gauss(0, 120) for _ in range(players)]
    keenness = [5 if player % 2 else 1 for player in range(players)]
    rating, edge = [ratings.START] * players, 0.0
    for _ in range(deals):
        table = rng.sample(range(players), 3)
        landlord = rng.choices(range(3), [keenness[player] for player in table])[0]
        farmers = sum(strength[p] for p in table if p != table[landlord]) / 2
        won = strength[table[landlord]] + true_edge - farmers + rng.gauss(0, 290) > 0
        after, edge = ratings.rate([rating[p] for p in table], landlord, edge, landlord_won=won)
        for player, value in zip(table, after, strict=True):
            rating[player] = value
    errors = [mine - true for mine, true in zip(rating, strength, strict=True)]
    return Findings(
        statistics.correlation(_ranks(strength), _ranks(rating)),
        statistics.fmean(rating),
        edge,
        statistics.fmean(errors[1::2]) - statistics.fmean(errors[::2]),
    )


def _ranks(values):
    ordered = sorted(values)
    return [ordered.index(value) for value in values]


if __name__ == "__main__":
    for each in (30,) if "--toy" in sys.argv else (30, 100, 300, 3000):
        found = simulate(players=300, deals=100 * each, seed=1)
        print(each, "deals each:", {name: round(x, 2) for name, x in found._asdict().items()})
