"""Seating: everybody has one seat a round, and people meet twice only where they must."""

from random import Random

import pytest

from cards_core.competition import seating


def evening(count, seats, rounds):
    """As an event does it: it follows a plan until that runs out."""
    random, played = Random(count), []
    while len(played) < rounds:
        past = [table for each in played for table in each]
        played += seating.plan(range(1, count + 1), seats, past, rounds - len(played), random)
    return played


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("count", [3, 4, 5, 7, 10, 59])
def test_everybody_sits_once_and_bots_fill_only_the_last_table(count, seats):
    for tables in evening(count, seats, 2):
        assert {len(table) for table in tables} == {seats}
        assert sorted(filter(None, sum(tables, []))) == list(range(1, count + 1))  # noqa: RUF017
        assert all(None not in table for table in tables[:-1])
        assert any(tables[-1])


@pytest.mark.parametrize(
    ("count", "seats", "rounds"),
    [(9, 3, 4), (12, 3, 4), (15, 3, 7), (8, 3, 3), (20, 3, 5), (60, 3, 5), (16, 4, 3), (60, 4, 5)],
)
def test_nobody_meets_twice_where_that_can_be_avoided(count, seats, rounds):
    assert seating.repeats(table for each in evening(count, seats, rounds) for table in each) == 0


def test_six_players_meet_again_as_little_as_they_can():
    assert seating.repeats(table for each in evening(6, 3, 2) for table in each) == 2


def test_a_latecomer_and_a_leaver_do_not_undo_the_past():
    (first,) = evening(12, 3, 1)
    (second,) = seating.plan(range(2, 15), 3, first, 1, Random(1))
    assert seating.repeats([*first, *second]) == 0


@pytest.mark.parametrize(("count", "seats"), [(4, 3), (5, 3), (8, 3), (13, 3), (7, 4), (5, 2)])
def test_after_every_round_nobody_has_sat_with_bots_twice_more_than_another(count, seats):
    times = dict.fromkeys(range(1, count + 1), 0)
    for tables in evening(count, seats, 10):
        for player in filter(None, tables[-1]):
            times[player] += 1
        assert max(times.values()) - min(times.values()) <= 1
