"""A challenge's percentages, and the solo rating."""

import random
from collections import Counter

import pytest

from cards_core.competition import field, solo_rating


def test_a_percentage_is_the_share_of_the_rest_that_scored_less():
    scores = Counter([6, 3, -6, 3, 6])
    assert (field.percent(6, scores), field.percent(3, scores)) == (87.5, 37.5)
    assert field.percent(6, scores, is_in_field=False) == 80


@pytest.mark.parametrize("seed", range(20))
def test_a_fields_percentages_average_fifty(seed):
    rng = random.Random(seed)
    scores = [rng.choice([-12, -3, 1, 2, 6]) for _ in range(rng.randint(4, 40))]
    percents = [field.percent(score, Counter(scores)) for score in scores]
    assert field.mean(percents, len(scores)) == 50


def test_someone_who_always_makes_par_nears_the_strong_bots_rating():
    rating = solo_rating.START
    for deals in range(1000):
        assert solo_rating.rate(rating, deals, 0) < rating < solo_rating.rate(rating, deals, 1)
        rating = solo_rating.rate(rating, deals, solo_rating.outcome(3, 3))
    assert solo_rating.STRONG_BOT - 5 < rating < solo_rating.STRONG_BOT
