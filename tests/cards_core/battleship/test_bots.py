"""The Battleship bots. A benchmark measures their strength in full."""

import random
from statistics import fmean

import pytest

from cards_core import Refusal
from cards_core.battleship.bots import choose_shot
from cards_core.battleship.fleets import SQUARES, shoot
from cards_core.levels import LEVELS
from tests.cards_core.battleship.hiding import ROWS, fleet_of_kind, sink


def shots_at(fleet, squares):
    shots = []
    for square in squares:
        shots.append(shoot(fleet, shots, square))
    return shots


def mean_shots(level, kind, count):
    return fmean(len(list(sink(fleet_of_kind(kind, seed), level, seed))) for seed in range(count))


def test_each_level_is_better_than_the_one_below():
    easy, normal, strong = (mean_shots(level, "uniform", 8) for level in LEVELS)
    assert easy > normal > strong


def test_the_strong_bot_notices_a_fleet_along_the_edges():
    assert mean_shots("strong", "edges", 5) < 33


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_shoots_beside_a_hit(level):
    shots = [{"square": " b7", "result": "hit", "ship": None}]
    assert choose_shot(shots, level=level, seed=1) in {"A7", "C7", "B6", "B8"}
    assert choose_shot(shots, level=level, seed=1) == choose_shot(shots, level=level, seed=1)


def test_the_strong_bot_knows_that_a_sunk_ship_does_not_explain_a_hit_beside_it():
    shots = shots_at(ROWS, ["D1", "E1", "F1", "E2"])
    assert choose_shot(shots, level="strong") in {"B1", "C1", "D2", "D3"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(2))
def test_a_bot_can_take_over_from_someone_who_shot_anywhere(level, seed):
    fleet = fleet_of_kind("uniform", seed)
    earlier = shots_at(fleet, random.Random(seed).sample(SQUARES, 45))
    assert list(sink(fleet, level, seed, earlier))[-1]["result"] == "sunk"


def test_answers_that_no_fleet_could_give_still_get_a_fresh_square():
    shots = [{"square": square, "result": "hit", "ship": None} for square in SQUARES[:60]]
    assert choose_shot(shots, level="strong") in SQUARES[60:]


@pytest.mark.parametrize(
    ("shots", "code"),
    [
        (shots_at(ROWS, SQUARES[:50]), "game_finished"),
        (shots_at(ROWS, ["A1"]) * 2, "already_shot"),
        ([{"square": "K1", "result": "miss", "ship": None}], "square_off_board"),
        ([{"square": "A1", "result": "sunk", "ship": None}], "unknown_ship"),
    ],
)
def test_shots_that_allow_no_answer_are_refused(shots, code):
    with pytest.raises(Refusal, match=code):
        choose_shot(shots)
