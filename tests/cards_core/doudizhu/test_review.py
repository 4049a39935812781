"""The review's reasons, its verdict on a bid, and what its turns add up to."""

import random
from typing import get_args

import pytest

from cards_core.doudizhu import bots, classify, review
from cards_core.doudizhu.bots.view import read_view
from cards_core.doudizhu.referee import deal
from cards_core.doudizhu.review import Judgement
from cards_core.doudizhu.review.reasons import Reason, reason_for
from tests.doudizhu_reviews import always_passes, judged, played_out
from tests.harness.site import ROOT

# The landlord has one card left, and the first farmer leads.
ONE_LEFT = ["3456789TJQKA", "", "", "3334", "", "", "555", "666", "", ""]


@pytest.mark.parametrize(
    ("hand", "history", "played", "better", "reason"),
    [
        ("34567K", [], "5", "K", "breaks_straight"),
        ("38888K", [], "88", "3", "breaks_bomb"),
        ("3TJLB", ["4"], "L", "T", "breaks_rocket"),
        ("3799K", ["4"], "9", "7", "breaks_pair"),
        ("379K", ["4"], "K", "7", "too_high"),
        ("37772K", [], "777K", "3777", "wrong_kicker"),
        ("358888", ["4"], "8888", "5", "early_bomb"),
        ("379K", ["4"], "", "7", "free_discard"),
        ("379K", ["4", "5"], "K", "", "over_partner"),
        ("99", ["44"], "", "99", "could_go_out"),
        ("4779", ONE_LEFT, "4", "77", "rival_one_card"),
        ("4779", ONE_LEFT, "4", "9", "rival_one_card"),
        ("3LB", [], "3", "LB", "sure_win"),
        ("459TT", ["3456789TJQKA", "", "", "333K", "", "", "8"], "", "9", "rival_nearly_out"),
    ],
)
def test_a_reason_is_a_fact_of_the_position(hand, history, played, better, reason):
    moves = (classify(ranks) if ranks else None for ranks in (played, better))
    assert reason_for(read_view(hand, "", history), *moves) == reason


def test_the_page_has_words_for_every_reason():
    words = (ROOT / "doudizhu/replays/static/replays/review-words.js").read_text(encoding="utf-8")
    assert [reason for reason in get_args(Reason) if reason not in words] == []


@pytest.mark.parametrize(
    ("hand", "bid", "verdict"),
    [
        ("345679TJKKAA222LB", {"type": "bid", "points": 3}, "sound_bid"),
        ("345679TJKKAA222LB", {"type": "pass"}, "too_timid"),
        ("334466889TJJQQK57", {"type": "call"}, "too_bold"),
        ("334466889TJJQQK57", {"type": "pass"}, "sound_pass"),
    ],
)
def test_a_bid_is_judged_by_its_hand(hand, bid, verdict):
    assert review.judge_bid(hand, [bid], [0]).verdict == verdict
    assert review.judge_bid(hand, [bid], []) is None


def test_small_losses_add_up_and_only_choices_count():
    small = Judgement(0.38, better="3", better_chance=0.40)
    forced = Judgement(0.1, has_choice=False)
    assert review.grade(small) is None
    assert [review.accuracy([small] * count + [forced]) for count in (0, 1, 10)] == [None, 96, 63]

    big = Judgement(0.2, better="", better_chance=0.7)
    turns = {0: small, 3: forced, 6: big, 9: small, 12: small, 15: Judgement(0.6, gain=0.1)}
    assert (review.costliest(turns), review.best_find(turns)) == ([6, 0, 9], 15)


@pytest.mark.slow
def test_a_player_who_always_passes_is_told_why_and_one_who_follows_the_hints_is_not_faulted():
    hands, kitty = deal(random.Random(1))
    passed, hinted = (
        list(judged(hands, kitty, played_out(hands, kitty, 1, player), 1))
        for player in (always_passes, bots.best_hint)
    )
    assert review.accuracy(passed) < 70
    assert all(turn.reason for turn in passed if review.grade(turn))
    assert review.accuracy(hinted) == 100


@pytest.mark.slow
def test_the_solver_finds_a_missed_win_and_the_hidden_hands_change_nothing_else():
    """The landlord holds 4 2 and leads the 4. Leading the 2 wins, unless a joker is out."""
    history = ["3456789TJQKA", "", "", "333", "", "", "555", "", ""]
    landlord = "3456789TJQKA333555" + "42"
    verdicts = [
        review.judge_turn([landlord, *farmers], "", history, "4")
        for farmers in (["K", "A"], ["K", "B"])
    ]
    assert [verdict.missed_win for verdict in verdicts] == ["2", None]
    assert len({verdict._replace(missed_win=None) for verdict in verdicts}) == 1
