"""The two-player game: its cards, its bidding by turns, and the farmer's allowance."""

import hashlib
import random

import pytest

from cards_core.doudizhu import VARIANTS, fairness, records, scoring, turns, visibility
from cards_core.doudizhu.deal import high_to_low
from cards_core.doudizhu.fairness import Seed
from tests.cards_core.doudizhu.deals import after, fresh, random_deal


def two(*bids, **rules):
    return after(fresh(variant="two", **rules), *bids)


def holding(landlord, farmer):
    """After a call and two robs."""
    hands = tuple(high_to_low(hand.split()) for hand in (landlord, farmer))
    return two("call", "rob", "rob", "")._replace(hands=hands)


def test_the_deal_is_the_documented_one():
    deck = [rank + suit for rank in "256789TJQKA" for suit in "SHDC"] + ["LJ", "BJ"]
    cards = sorted(deck, key=lambda card: hashlib.sha256(f"s:a::2:{card}".encode()).digest())
    dealt = fairness.dealt(Seed("s", ("a", "")), 2, VARIANTS["two"])
    assert (len(cards), dealt) == (46, ([cards[:17], cards[17:34]], cards[34:37]))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("bids", "landlord", "stake", "allowance"),
    [
        (["call", ""], 0, 1, 1),
        (["", "call"], 1, 1, 1),
        (["call", "rob", ""], 1, 2, 2),
        (["call", "rob", "rob", ""], 0, 4, 3),
        (["call", "rob", "rob", "rob", ""], 1, 8, 4),
        (["call", "rob", "rob", "rob", "rob"], 0, 16, 5),
    ],
)
def test_each_rob_doubles_the_stake_and_adds_to_the_allowance(
    first, bids, landlord, stake, allowance
):
    assert visibility.view(two(*bids[:-1], first=first), 0)["allowance"] is None
    view = visibility.view(two(*bids, first=first), None)
    assert (view["phase"], view["landlord"]) == ("playing", (first + landlord) % 2)
    assert (view["stake"], view["allowance"], sorted(view["counts"])) == (
        stake,
        allowance,
        [17, 20],
    )


def test_two_passes_deal_again():
    deal = two("", "")
    assert (deal.redeals, deal.first_bidder, deal.bidding) == (1, 1, "rob")


def test_one_pass_clears_the_table():
    deal = after(holding("5S 6S", "7S 8S 9S TS"), "5S", "")
    assert (deal.to_beat, turns.allowed_actions(deal, 0)) == (None, ["play"])


def test_the_farmer_wins_on_coming_down_to_the_allowance_and_the_landlord_has_none():
    deal = after(holding("5S 6S 9S", "7S 8S TS JS KS"), "5S", "7S", "9S")
    assert deal.phase == "playing"
    assert scoring.scores(won := after(deal, "KS")) == [-4, 4]
    assert (won.phase, len(won.hands[1])) == ("finished", 3)
    assert scoring.scores(after(deal, "", "6S")) == [4, -4]


def test_springs_count_and_a_play_may_go_below_the_allowance():
    assert scoring.scores(after(holding("5S 6S", "7S 8S 9S TS"), "5S", "", "6S")) == [8, -8]
    deal = after(holding("5S 5H 6S", "7S 7H 9S TS"), "5S 5H", "7S 7H")
    assert (scoring.spring(deal), scoring.scores(deal)) == ("anti_spring", [-8, 8])


def test_a_record_that_stops_early_or_names_other_bidding_is_false():
    record = records.record_of(random_deal(random.Random(3), variant="two")[-1])
    for change in {"history": record["history"][:-1]}, {"bidding": "points"}:
        with pytest.raises(records.FalseRecord):
            records.verify(record | change)
