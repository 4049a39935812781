"""Bidding, doubling, playing and scoring a deal."""

import json
import random
import re

import pytest

from cards_core import Refusal
from cards_core.doudizhu import game, scoring, turns, visibility
from tests.cards_core.doudizhu.deals import PASS, after, fresh, playing, random_deal


def refusal_of(deal, *moves):
    with pytest.raises(Refusal) as raised:
        after(deal, *moves)
    return raised.value.code


@pytest.mark.parametrize(
    ("bidding", "moves", "landlord", "stake"),
    [
        ("points", [3], 0, 3),
        ("points", [1, "", 2], 2, 2),
        ("points", ["", 1, ""], 1, 1),
        ("rob", ["call", "", ""], 0, 1),
        ("rob", ["", "", "call"], 2, 1),
        ("rob", ["call", "rob", "", ""], 1, 2),
        ("rob", ["call", "rob", "rob", "rob"], 0, 8),
        ("rob", ["", "call", "rob", "rob"], 1, 4),
    ],
)
def test_the_bidding_decides_the_landlord_and_the_stake(bidding, moves, landlord, stake):
    deal = after(fresh(bidding), *moves)
    assert (deal.phase, deal.landlord, scoring.stake(deal)) == ("playing", landlord, stake)
    assert turns.waiting_for(deal) == [landlord]
    assert len(deal.hands[landlord]) == 20


@pytest.mark.parametrize("bids", [[0], [4], [2, 2], [2, 1]])
def test_a_bid_must_be_higher_and_at_most_three(bids):
    assert refusal_of(fresh(), *bids) == "bad_bid"


@pytest.mark.parametrize("bidding", ["points", "rob"])
def test_three_passes_deal_again_and_the_turn_goes_on(bidding):
    deal = after(fresh(bidding), "", "", "")
    assert (deal.phase, deal.redeals, deal.turn, deal.bids) == ("bidding", 1, 3, ())
    assert deal.hands != fresh().hands
    assert deal.seed == fresh().seed


def test_the_farmers_double_in_one_turn_before_the_kitty_shows():
    deal = after(fresh(doubling=True), 3)
    assert turns.waiting_for(deal) == [1, 2]
    half = turns.apply(deal, 2, {"type": "double"})
    assert half.turn == deal.turn
    both = turns.apply(half, 1, PASS)
    assert turns.allowed_actions(both, 0) == ["redouble", "pass"]
    assert (visibility.view(both, 0)["kitty"], len(both.hands[0])) == ([], 17)


def test_the_landlord_is_not_asked_to_redouble_if_nobody_doubled():
    assert after(fresh(doubling=True), 3, "", "").phase == "playing"


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ([""], "leader_must_play"),
        (["3S", "", "", ""], "leader_must_play"),
        (["AS"], "card_not_held"),
        (["3S 3S"], "card_named_twice"),
        (["ZZ"], "unknown_card"),
        ([" "], "no_cards"),
        (["3S 9S"], "illegal_play"),
        (["9S", "4S"], "too_low"),
        (["9S", "9H"], "too_low"),
        (["3S", "4S 4H"], "wrong_shape"),
        ([2], "wrong_phase"),
    ],
)
def test_a_wrong_play_is_refused_with_its_cause(moves, code):
    assert refusal_of(playing("3S 3H 9S", "4S 4H 9H", "5S"), *moves) == code


def test_only_the_player_whose_turn_it_is_may_act():
    with pytest.raises(Refusal, match="not_your_turn"):
        turns.apply(playing("3S", "4S", "5S"), 1, {"type": "play", "cards": ["4S"]})


def test_the_clock_passes_or_leads_the_lowest_card():
    deal = playing("2S 3H KS", "4S", "5S")
    assert turns.timeout_action(deal, 0) == {"type": "play", "cards": ["3H"]}
    assert turns.timeout_action(after(deal, "3H"), 1) == PASS


def test_a_bomb_a_rocket_an_anti_spring_and_a_redouble():
    deal = playing("3S 4S", "5S 5H 5C 5D 6S", "LJ BJ 7S", stake=3)
    deal = after(deal._replace(doubles=(True, True, False)), "3S", "5S 5H 5C 5D", "LJ BJ")
    deal = after(deal, "", "", "7S")
    assert scoring.spring(deal) == "anti_spring"
    assert scoring.scores(deal) == [-120, 96, 24]


def test_a_spring_doubles_and_four_with_kickers_is_no_bomb():
    deal = after(playing("5S 5H 5C 5D 3S 4S 9S", "6S", "7S"), "5S 5H 5C 5D 3S 4S", "", "", "9S")
    assert (scoring.spring(deal), scoring.scores(deal)) == ("spring", [4, -2, -2])


def test_there_is_no_spring_once_both_sides_have_played():
    deal = after(playing("3S 9S 4H", "6S KS", "7S"), "3S", "6S", "", "9S", "KS")
    assert (scoring.spring(deal), scoring.scores(deal)) == (None, [-2, 1, 1])


@pytest.mark.parametrize("seed", range(40))
def test_a_random_deal_keeps_its_cards_and_hides_the_hidden_ones(seed):
    states = random_deal(random.Random(seed))
    for deal in states:
        played = [card for cards in deal.history for card in cards]
        held = [card for hand in deal.hands for card in hand]
        face_down = [] if deal.is_kitty_shown else list(deal.kitty)
        assert len(held + played + face_down) == len({*held, *played, *face_down}) == 54

        stored = json.dumps(game.dump(game.GameState(deal)))
        assert json.dumps(game.dump(game.load(json.loads(stored)))) == stored

        for seat in [0, 1, 2, None] if deal.phase != "finished" else []:
            text = json.dumps(visibility.view(deal, seat))
            known = {*played, *deal.kitty} - {*face_down} | {
                *(() if seat is None else deal.hands[seat])
            }
            assert set(re.findall(r'"([2-9TJQKALB][SHDCJ])"', text)) == known
            assert deal.seed.secret not in text
    assert sum(scoring.scores(states[-1])) == 0
