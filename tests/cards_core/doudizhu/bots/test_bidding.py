"""Bots bid by the strength of their hand, and their estimates match real results."""

import random
from statistics import mean

import numpy as np
import pytest

from cards_core.doudizhu import VARIANTS, turns, visibility
from cards_core.doudizhu.bots import (
    bid_values,
    choose_bid,
    wants_double,
    wants_landlord,
)
from cards_core.doudizhu.bots.bidding import odds_of
from cards_core.doudizhu.bots.training.deals import deal_tables
from cards_core.doudizhu.bots.training.odds import landlord_wins, traits_by_seat
from cards_core.doudizhu.deal import high_to_low
from cards_core.doudizhu.position import without
from cards_core.doudizhu.variant_bots import choose_action
from tests.doudizhu_deals import deal, dealt

STRONG, GOOD, WEAK = "3456789KKKAA222LB", "3456799JJQQKAA22L", "334457799TTJJQQKK"


def test_a_strong_hand_takes_every_chance():
    assert [choose_bid(STRONG, highest) for highest in range(4)] == [3, 3, 3, 0]
    assert wants_landlord(STRONG, robs=None)
    assert wants_landlord(STRONG, robs=2)
    assert wants_double(STRONG, landlord=False)
    assert wants_double(STRONG, landlord=True)


def test_a_weak_hand_takes_none():
    assert choose_bid(WEAK, 0) == 0
    assert not wants_landlord(WEAK, robs=None)
    assert not wants_double(WEAK, landlord=False)
    assert not wants_double(WEAK, landlord=True)


def test_three_bots_seldom_all_pass_and_use_every_bid():
    rng = random.Random(1)

    def hands():
        (landlord, *farmers), kitty = deal(rng)
        return without(landlord, kitty), *farmers

    best = [max(choose_bid(hand, 0) for hand in hands()) for _ in range(1000)]
    assert best.count(0) < 100
    assert min(best.count(points) for points in (1, 2, 3)) > 100


@pytest.mark.parametrize("name", VARIANTS)
def test_estimates_match_deals_that_they_were_not_fitted_to(name):
    variant, odds = VARIANTS[name], odds_of(name)
    tables = deal_tables(variant, 400, np.random.default_rng(2), is_mixed=False)
    chances = []
    for table in tables:
        own, *others = (
            sum(odds.weights[trait] * value for trait, value in traits.items())
            for traits in traits_by_seat(variant, table)
        )
        chances.append(odds.landlord_chance(own, sum(others), table["allowance"]))
    ranked = sorted(zip(chances, landlord_wins(variant, tables).tolist(), strict=True))
    for half in ranked[:200], ranked[200:]:
        estimates, results = zip(*half, strict=True)
        assert abs(mean(estimates) - mean(results)) < 0.1


@pytest.mark.parametrize("name", ["classic", "wild", "four"])
def test_guessed_strengths_go_together_as_those_of_real_hands_do(name):
    odds, rng, others = odds_of(name), random.Random(0), VARIANTS[name].seats - 1
    owns = [rng.gauss(odds.mean, odds.spread) for _ in range(3000)]
    hands = np.array([[own, *odds.guess_others(own, others, rng)] for own in owns]).T
    assert hands.std(axis=1) == pytest.approx(odds.spread, rel=0.05)
    assert np.corrcoef(hands)[1, [0, 2]] == pytest.approx(odds.correlation, abs=0.05)


def holding(hand, *bids, bidding="points"):
    """The view of the next to act after those bids, with that hand."""
    deal = dealt("classic", 0, bidding, doubling=True)
    for bid in bids:
        action = {"type": "bid", "points": bid} if isinstance(bid, int) else {"type": bid}
        deal = turns.apply(deal, turns.waiting_for(deal)[0], action)
    seen = visibility.view(deal, turns.waiting_for(deal)[0])
    return seen | {"hand": high_to_low(rank + "S" for rank in hand)}


def test_the_strong_bot_bids_all_it_can_on_a_likely_win_and_passes_a_poor_hand():
    assert choose_bid(GOOD, 0) == 2
    assert choose_action(holding(GOOD), "strong") == {"type": "bid", "points": 3}
    assert choose_action(holding(WEAK), "strong") == {"type": "pass"}
    assert choose_action(holding(STRONG, "call", bidding="rob"), "strong") == {"type": "rob"}
    assert choose_action(holding(WEAK, "call", bidding="rob"), "strong") == {"type": "pass"}


def test_a_hand_is_worth_more_after_passes_than_after_bids():
    after_passes, after_bids = (
        bid_values(holding(GOOD, "pass", "pass")),
        bid_values(holding(GOOD, 1, 2)),
    )
    assert list(after_bids) == [0, 3]
    assert after_passes[0] == 0
    assert after_passes[3] == pytest.approx(3 * after_passes[1])
    assert after_passes[3] > after_bids[3] + 1


def test_a_landlord_who_cannot_lose_redoubles_a_farmer_who_had_passed():
    seen = holding("3456789TAAA2222LB", "pass", "pass", 3, "double", "pass")
    assert choose_action(seen, "strong") == {"type": "redouble"}


def test_a_farmers_double_goes_by_the_hand_and_not_by_who_answered_first():
    for hand, kind in (STRONG, "double"), (WEAK, "pass"):
        for answered in [], ["pass"], ["double"]:
            assert (
                choose_action(holding(hand, 1, "pass", "pass", *answered), "strong")["type"] == kind
            )
