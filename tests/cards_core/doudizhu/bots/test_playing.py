"""The bots' public functions: legal, repeatable, ordered by strength, and clear about bad input."""

import pickle
import random
import subprocess
import sys
from functools import partial

import pytest

from cards_core import Refusal
from cards_core.doudizhu import legal_plays
from cards_core.doudizhu.bots import LEVELS, best_hint, choose_play, hints, simple_play, warm_up
from tests.doudizhu_deals import deal, play_deal, to_beat


def bot(level):
    return partial(choose_play, level=level, seed=0)


def share_won(ours, theirs, deals):
    rng, wins = random.Random(5), 0
    for _ in range(deals):
        hands, kitty = deal(rng)
        wins += play_deal([ours, theirs, theirs], hands, kitty) == 0
        wins += play_deal([theirs, ours, ours], hands, kitty) != 0
    return wins / deals / 2


@pytest.mark.parametrize("level", LEVELS)
def test_a_position_may_name_only_the_cards_that_matter(level):
    play = choose_play(hand="3345567LB", kitty="49K", history=["TT", ""], level=level)
    assert play in ("", "LB")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kitty", ["", "LB3", "222"])
def test_a_kitty_need_not_fit(level, kitty):
    assert choose_play("4522LB", kitty, ["3"], level=level) in ("", "4", "5", "2", "L", "B", "LB")
    assert choose_play("4456", kitty, [], level=level) in ("4", "44", "5", "6")


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_fixes_the_choice(level):
    hands, kitty = deal(random.Random(1))
    choices = [
        [choose_play(hands[0], kitty, [], level=level, seed=n) for n in range(5)] for _ in "ab"
    ]
    assert choices[0] == choices[1]


@pytest.mark.slow
def test_normal_beats_easy_and_the_fallback():
    assert share_won(bot("normal"), bot("easy"), deals=40) > 0.65
    assert share_won(bot("normal"), simple_play, deals=100) > 0.52


@pytest.mark.slow
def test_strong_beats_easy():
    assert share_won(bot("strong"), bot("easy"), deals=8) > 0.6


def test_bots_and_hints_stay_legal_among_random_players():
    rng = random.Random(6)

    def anyone(hand, kitty, history):
        top = to_beat(history)
        legal = [play.ranks for play in legal_plays(hand, top)]
        offered = hints(hand, kitty, history)
        assert set(offered) <= set(legal)
        assert bool(offered) == bool(legal)
        assert len(set(offered)) == len(offered) <= 12
        if rng.random() < 0.5:
            return rng.choice(legal + [""] * bool(top))
        return rng.choice([simple_play, bot("easy"), bot("normal")])(hand, kitty, history)

    winners = {play_deal([anyone] * 3, *deal(rng)) for _ in range(25)}
    assert winners == {0, 1, 2}


@pytest.mark.parametrize("level", LEVELS)
def test_a_hand_with_hundreds_of_plays(level):
    hand = "333444555666789TJQKA"
    assert choose_play(hand, "", [], level=level) in [play.ranks for play in legal_plays(hand)]


@pytest.mark.parametrize(
    ("hand", "history", "best"),
    [
        ("34567KK2", [], "34567"),
        ("4555QQ2", [], "4555"),
        ("56789JKK2", ["4"], "J"),
        ("5555699KK", ["44"], "99"),
        ("34888AA22", ["6667"], "3888"),
    ],
)
def test_the_first_hint_keeps_the_hand_together(hand, history, best):
    assert hints(hand, "", history)[0] == best
    assert simple_play(hand, "", history) == best


def test_the_first_hint_is_the_best_one_unless_that_is_a_pass():
    advised = []

    def player(*position):
        advised.append(best_hint(*position))
        assert advised[-1] in ("", *hints(*position)[:1])
        return advised[-1]

    rng = random.Random(9)
    for _ in range(2):
        play_deal([player] * 3, *deal(rng))
    assert len(set(advised)) > 15


def test_hints_offer_a_bomb_last_and_nothing_when_nothing_beats():
    assert hints("346699JJJJ", "", ["55"]) == ["66", "99", "JJ", "JJJJ"]
    assert hints("346699", "", ["22"]) == []


def test_easy_never_opens_with_a_joker_a_two_or_a_bomb():
    rng = random.Random(7)
    for seed in range(200):
        hands, kitty = deal(rng)
        lead = choose_play(hands[0], kitty, [], level="easy", seed=seed)
        assert lead[0] not in "2LB"
        assert lead != lead[0] * 4


@pytest.mark.parametrize(
    ("hand", "kitty", "history", "code"),
    [
        ("", "", [], "empty_hand"),
        ("34X", "", [], "unknown_rank"),
        ("333", "", ["33"], "too_many_of_rank"),
        ("445566778899TTJJQQ", "", ["3"], "hand_too_large"),
        ("34", "5678", [], "kitty_too_large"),
        ("34", "", [""], "leader_passed"),
        ("34", "", ["5", "", "", ""], "leader_passed"),
        ("34", "", ["9", "8"], "play_does_not_beat"),
        ("34", "", ["89"], "illegal_play"),
        ("2", "", ["33445566778899TTJJQQ"], "deal_is_over"),
    ],
)
@pytest.mark.parametrize("function", [choose_play, simple_play, hints])
def test_an_impossible_position_is_refused_with_its_cause(function, hand, kitty, history, code):
    with pytest.raises(Refusal) as refused:
        function(hand, kitty, history)
    assert pickle.loads(pickle.dumps(refused.value)).code == code


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="easy, normal, strong"):
        choose_play("3", "", [], level="hard")


def test_history_is_not_one_string():
    with pytest.raises(TypeError, match="list"):
        choose_play("9", "", "34")


def test_only_the_strong_level_loads_numba():
    script = """
import sys
from cards_core.doudizhu import bots
bots.simple_play("3345", "", []), bots.choose_bid("3345", 0)
print("numpy" in sys.modules)
bots.hints("334455778899JJQQAA22", "", []), bots.choose_play("3345", "", [], level="normal")
print("numba" in sys.modules)
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False"] * 2
    )


def test_nothing_is_compiled_after_warming_up():
    from cards_core.doudizhu.bots.engine import playouts, replays

    warm_up()
    play_deal([bot("strong"), bot("normal"), bot("normal")], *deal(random.Random(8)))
    for function in replays.replay, replays.tidying, playouts.play_out:
        assert len(function.signatures) == 1
