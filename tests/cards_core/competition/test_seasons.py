"""An evening's percentages, and a season's table."""

from random import Random

import pytest

from cards_core.competition.seasons import percentages, table


def test_ties_count_as_halves():
    assert percentages({"a": 12, "b": 5, "c": 5, "d": -22}) == {"a": 100, "b": 50, "c": 50, "d": 0}
    assert percentages({"alone": 3}) == {"alone": 50}


def test_any_evening_averages_fifty_and_agrees_with_counting():
    random = Random(1)
    for count in range(2, 30):
        scores = {player: random.randint(-3, 3) for player in range(count)}
        shares = percentages(scores)
        assert sum(shares.values()) == pytest.approx(50 * count)
        for player, own in scores.items():
            others = [score for each, score in scores.items() if each != player]
            below = sum((score < own) + (score == own) / 2 for score in others)
            assert shares[player] == pytest.approx(100 * below / len(others))


def test_the_best_so_many_count_and_equal_totals_share_a_place():
    results = [(1, 1, 100 / 3), (1, 2, 200 / 3), (1, 3, 0), (2, 1, 50), (2, 2, 50), (2, 3, 50)]
    lines = table([*results, (3, 1, 75)], best=2)
    assert [line[:4] for line in lines] == [(1, 1, 100, 3), (1, 2, 100, 3), (3, 3, 75, 1)]
    assert [lines[1].counts(50, evening) for evening in (1, 2, 3)] == [False, True, True]
    assert [line.total for line in table(results, best=None)] == [150, 100]
