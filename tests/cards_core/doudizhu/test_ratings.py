"""Ratings."""

import pytest

from cards_core.doudizhu import ratings
from tests.benchmarks.doudizhu.ratings import simulate


def test_among_equals_the_landlord_has_an_even_chance():
    assert ratings.rate([1500] * 3, 1, 0, landlord_won=True).ratings == [1496, 1508, 1496]


def test_beating_strong_farmers_is_worth_more():
    def gain(farmers):
        return ratings.rate([1500, farmers, farmers], 0, 0, landlord_won=True).ratings[0]

    assert gain(1700) > gain(1500) > gain(1300) > 1500


def test_ratings_recover_the_true_order_and_do_not_drift():
    found = simulate(players=100, deals=30_000, seed=7)
    assert found.rank_correlation > 0.9
    assert found.mean_rating == pytest.approx(ratings.START)
    assert found.edge == pytest.approx(80, abs=30)
    assert abs(found.bidders_bias) < 20
