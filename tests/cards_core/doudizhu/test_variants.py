"""Whole deals of each variant, the open hand and the landlord's own double."""

import hashlib
import json
import random
import re
from collections import Counter

import pytest

from cards_core import Refusal
from cards_core.doudizhu import VARIANTS, fairness, game, records, scoring, turns, visibility
from cards_core.doudizhu.fairness import Seed
from tests.cards_core.doudizhu.deals import after, fresh, playing, random_deal

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "SHDC"] + ["LJ", "BJ"]


def refusal_of(deal, *moves):
    with pytest.raises(Refusal) as raised:
        after(deal, *moves)
    return raised.value


def key(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_random_deal_keeps_its_cards_hides_the_hidden_ones_and_verifies(variant, seed):
    rules = {"variant": variant, "open_hand": seed > 1, "landlord_double": seed % 2 == 1}
    states = random_deal(random.Random(seed), **rules)
    for deal in states:
        played = [card for cards in deal.history for card in cards]
        held = [card for hand in deal.hands for card in hand]
        face_down = [] if deal.is_kitty_shown else list(deal.kitty)
        unseen = fairness.shuffled(deal.seed, deal.redeals, deal.variant)[37:] * (variant == "two")
        deck = [card for card in DECK if variant != "two" or card[0] not in "34"]
        assert Counter(held + played + face_down + unseen) == Counter(deck * deal.variant.decks)

        stored = json.dumps(game.dump(game.GameState(deal)))
        loaded = game.load(json.loads(stored))
        assert json.dumps(game.dump(loaded)) == stored
        assert loaded.deal.play_to_beat == deal.play_to_beat

        public = {*played, *(deal.kitty if deal.is_kitty_shown else ())}
        public |= {*deal.hands[deal.landlord]} if deal.is_hand_open else set()
        for seat in [*turns.waiting_for(deal)[:1], 0, None] if deal.phase != "finished" else []:
            view = visibility.view(loaded.deal, seat)
            own = () if seat is None else deal.hands[seat]
            text = json.dumps(view)
            assert set(re.findall(r'"([2-9TJQKA][SHDC]|[LB]J)"', text)) == {*public, *own}
            assert deal.seed.secret not in text
            assert (view["wild"] is None) == (variant != "wild" or deal.landlord is None)
            assert view["stake"] == view["base_stake"] * 2 ** len(view["doubled_by"])
    assert sum(scoring.scores(deal)) == 0
    record = json.loads(json.dumps(records.record_of(deal)))
    records.verify(record)
    assert list(records.replay(record))[-1]._replace(turn=deal.turn) == deal


def test_a_record_of_format_1_still_verifies():
    record = records.record_of(random_deal(random.Random(1))[-1])
    assert record["format"] == 2
    for added in ("variant", "wild", "as", "landlord_double", "open_hand", "hand_opened"):
        del record[added]
    records.verify(record | {"format": 1})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"wild": "L"}, "'wild' should be"),
        ({"variant": "no_shuffle"}, "hand is not"),
        ({"as": ["3"] * 99}, "breaks the rules"),
        ({"hand_opened": True}, "breaks the rules"),
    ],
)
def test_a_changed_record_of_a_variant_fails(change, reason):
    record = records.record_of(random_deal(random.Random(1), variant="wild")[-1])
    with pytest.raises(records.FalseRecord, match=reason):
        records.verify(record | change)


def test_the_draws_are_the_documented_ones():
    seed, prefix = Seed("s", ("a", "", "c")), "s:a::c:2:"
    wild = min("3456789TJQKA2", key=lambda rank: key(f"{prefix}wild:{rank}"))
    assert fairness.wild_rank(seed, 2) == wild

    def clumped(card):
        clump = card if key(prefix + card)[0] in "012" else card[0]
        return key(f"{prefix}clump:{clump}") + key(prefix + card)

    cards, piles = (
        sorted(DECK, key=clumped),
        sorted(range(3), key=lambda n: key(f"{prefix}pile:{n}")),
    )
    hands = [cards[17 * pile :][:17] for pile in piles]
    assert fairness.dealt(seed, 2, VARIANTS["no_shuffle"]) == (hands, cards[51:])

    copies = [f"{card}:{copy}" for card in DECK for copy in (0, 1)]
    cards = [name[:2] for name in sorted(copies, key=lambda name: key(f"s:a::c:d:2:{name}"))]
    hands = [cards[25 * seat :][:25] for seat in range(4)]
    assert fairness.dealt(Seed("s", ("a", "", "c", "d")), 2, VARIANTS["four"]) == (
        hands,
        cards[100:],
    )


def test_clumps_give_over_three_bombs_a_deal_and_favour_no_seat():
    deals, bombs = 400, Counter()
    for n in range(deals):
        for seat, hand in enumerate(fairness.dealt(Seed(str(n)), 0, VARIANTS["no_shuffle"])[0]):
            bombs[seat] += list(Counter(card[0] for card in hand).values()).count(4)
    assert bombs.total() / deals > 4
    assert (max(bombs.values()) - min(bombs.values())) / deals < 0.2


def test_several_readings_need_a_choice_unless_only_one_beats_the_table():
    deal = playing("4S 5S 6S 7S 7H 9S", "4H 5H 6H 7C 7D 9H", "3S", wild="7")
    refusal = refusal_of(deal, "4S 5S 6S 7S 7H")
    assert (refusal.code, refusal.fields) == ("ambiguous_play", {"readings": ["34567", "45678"]})
    for wrong in "56789", "nonsense":
        assert refusal_of(deal, f"4S 5S 6S 7S 7H={wrong}").code == "not_a_reading"
    assert refusal_of(deal, "4S 5S 6S 7S 7H=87654", "4H 5H 6H 7C 7D").code == "too_low"
    deal = after(deal, "4S 5S 6S 7S 7H=34567", "4H 5H 6H 7C 7D", "")
    readings = visibility.view(deal, None)["readings"]
    assert readings[1:] == [{"kind": "straight", "as": "45678"}, None]


def test_a_soft_bomb_doubles_and_loses_to_a_lower_natural_one():
    deal = playing("KS KH KC 7S 9S", "3S 3H 3C 3D 4S", "AS AH AC 7H", wild="7")
    assert scoring.stake(after(deal, "KS KH KC 7S=KKK7")) == 1
    deal = after(deal, "KS KH KC 7S=KKKK", "3S 3H 3C 3D")
    assert scoring.doublings(deal) == ["bomb", "bomb"]
    assert refusal_of(deal, "AS AH AC 7H").code == "too_low"


def test_the_clock_leads_no_wild_card_while_there_is_another():
    assert turns.timeout_action(playing("3S 9S", "4S", "5S", wild="3"), 0)["cards"] == ["9S"]


def test_with_two_decks_a_code_named_once_plays_one_card():
    deal = playing("5S 5S 6S", "7S", "8S", "9S")
    assert after(deal, "5S").hands[0] == ("6S", "5S")
    assert after(deal, "5S 5S").hands[0] == ("6S",)
    assert refusal_of(deal, "6S 6S").code == "card_named_twice"


def test_with_four_players_it_takes_three_passes_to_clear_the_table():
    deal = after(playing("5S 6S", "7S", "8S", "9S"), "5S", "", "")
    assert deal.to_beat == ("5S",)
    assert turns.allowed_actions(after(deal, ""), 0) == ["play"]


def test_four_players_bid_once_each_and_the_landlord_holds_33_cards():
    deal = after(fresh("rob", variant="four", first=2), "call", "rob", "", "rob", "rob")
    assert (deal.landlord, scoring.stake(deal)) == (2, 8)
    assert list(map(len, deal.hands)) == [25, 25, 33, 25]
    again = after(fresh(variant="four"), "", "", "", "")
    assert (again.redeals, again.variant.name) == (1, "four")


def test_with_four_players_only_big_bombs_the_rocket_and_a_spring_double():
    big = "4S 4S 4H 4H 4C 4C"
    deal = playing(f"BJ BJ 3S 3S 3H 3H 3C {big}", "7S", "8S", "9S")
    deal = after(deal, "BJ BJ", "", "", "", "3S 3S 3H 3H 3C", "", "", "", big)
    assert (scoring.doublings(deal), scoring.scores(deal)) == (["bomb", "spring"], [12, -4, -4, -4])
    deal = after(playing("3S 4S", "7S", "8S", "LJ LJ BJ BJ"), "3S", "", "", "LJ LJ BJ BJ")
    assert scoring.doublings(deal) == ["rocket", "anti_spring"]
    assert scoring.scores(deal) == [-12, 4, 4, 4]


def test_the_landlord_may_open_their_hand_once_and_only_before_the_first_lead():
    deal = playing("3S 4S", "7S", "8S", open_hand=True)
    assert refusal_of(deal, "open_hand", "open_hand").code == "wrong_phase"
    assert refusal_of(deal, "3S", "", "", "open_hand").code == "wrong_phase"
    assert refusal_of(playing("3S", "7S", "8S"), "open_hand").code == "wrong_phase"
    view = visibility.view(after(deal, "open_hand", "3S"), None)
    assert (view["open_hand"], view["doubled_by"], view["stake"]) == (("4S",), ["open_hand"], 2)


@pytest.mark.parametrize(
    ("doubles", "stakes"),
    [
        (["", "", "double"], [12, 6, 6]),
        (["double", "", "double"], [18, 12, 6]),
        (["double", "", ""], [9, 6, 3]),
    ],
)
def test_the_landlords_own_double_counts_against_every_farmer(doubles, stakes):
    deal = after(fresh(doubling=True, landlord_double=True), 3, *doubles)
    assert (deal.phase, visibility.view(deal, None)["stakes"]) == ("playing", stakes)
