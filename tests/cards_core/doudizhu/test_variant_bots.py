"""Bots and hints in every variant: legal, repeatable, good partners, and right about sure wins."""

import json
import os
import subprocess
import sys

import pytest

from cards_core.doudizhu import VARIANTS, bots, turns, variant_bots, visibility
from cards_core.doudizhu.bots.certainty import sure_wins
from cards_core.doudizhu.bots.view import view_of
from cards_core.doudizhu.deal import ranks_of
from cards_core.doudizhu.endgame import Solver, TooLarge
from cards_core.doudizhu.referee import play_out, without_bidding
from tests.cards_core.doudizhu.deals import after, playing
from tests.doudizhu_deals import dealt

pytestmark = pytest.mark.slow  # The strong level needs the compiled search.

FILLER = "3C 4C 6C 8C 9C JC"


def seen_in(deal):
    return visibility.view(deal._replace(kitty=()), deal.player_of(len(deal.history)))


def choices(deal, level):
    actions = [variant_bots.choose_action(seen_in(deal), level, seed) for seed in range(3)]
    return {each.get("as") or ranks_of(each.get("cards", ())) for each in actions}


def turns_of(variant, number):
    """The deal before each turn to play, among simple bots."""
    deal = without_bidding(dealt(variant, number))
    while waiting := turns.waiting_for(deal):
        yield deal
        deal = turns.apply(
            deal, waiting[0], variant_bots.simple_action(visibility.view(deal, waiting[0]))
        )


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_levels_play_a_whole_deal_by_the_rules(variant):
    def player(seen):
        level = bots.LEVELS[seen["turn"] % 7 % 3 if seen["turn"] % 2 else 0]
        return variant_bots.choose_action(seen, level, seed=0)

    assert play_out(dealt(variant, 3, doubling=True), [player] * 4).phase == "finished"


@pytest.mark.parametrize("variant", ["wild", "four", "two"])
def test_hints_are_legal_and_there_is_one_whenever_there_is_a_play(variant):
    for deal in turns_of(variant, 5):
        seat = turns.waiting_for(deal)[0]
        seen, hand = visibility.view(deal, seat), ranks_of(deal.hands[seat])
        hints = variant_bots.hinted_actions(seen)
        assert bool(hints) == bool(deal.variant.selections(hand, deal.play_to_beat))
        assert variant_bots.likely_actions(seen)[0] in [{"type": "pass"}, *hints[:1]]
        for hint in hints:
            turns.apply(deal, seat, hint)


@pytest.mark.parametrize("variant", ["wild", "four", "two"])
def test_a_win_that_counting_proves_is_one_for_the_solver_too(variant):
    checked = 0
    for number in range(6):
        for deal in list(turns_of(variant, number))[-9:]:
            view = view_of(seen_in(deal))
            seats = range(len(deal.hands))
            position = view.with_hands([ranks_of(deal.hands[deal.player_of(n)]) for n in seats])
            for play in sure_wins(view, view.plays):
                try:
                    wins = Solver(2000).landlord_wins(
                        position.after_legal(view.cards_of(play), play)
                    )
                except TooLarge:
                    continue
                assert wins == (view.seat == 0)
                checked += not view.goes_out(play)
    assert checked


def test_another_process_makes_the_same_moves():
    views = [seen_in(list(turns_of(variant, 1))[n]) for variant in VARIANTS for n in (0, 7)]
    script = """
import json, sys
from cards_core.doudizhu import bots, variant_bots
views = json.load(sys.stdin)[::-1]
actions = [variant_bots.choose_action(seen, level, 5) for seen in views for level in bots.LEVELS]
print(json.dumps(actions))
"""
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    command = [sys.executable, "-c", script]
    here = [
        variant_bots.choose_action(seen, level, 5) for seen in views[::-1] for level in bots.LEVELS
    ]
    there = subprocess.check_output(command, input=json.dumps(views), text=True, env=environment)
    assert json.loads(there) == here


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_no_wild_card_is_spent_where_plain_cards_serve(level):
    deal = playing(f"5S 5H {FILLER}", "6S 7S 7H KS KH 9S 9H 9D 4S", "3S 3H TS", wild="7")
    for lead in "5S 5H", "5S":
        action = variant_bots.choose_action(seen_in(after(deal, lead)), level, 0)
        assert "7" not in ranks_of(action.get("cards", ()))


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_wild_card_is_spent_to_go_out(level):
    assert choices(playing("3S 4S 5S 7S 7H", "9S", "9H", wild="7"), level) == {"34567"}


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_partner_is_neither_bombed_nor_beaten_once_the_landlord_has_passed(level):
    deal = playing(f"3S {FILLER}", "4S 9H 9D", "5S 5H 5C 5D 3H", "6S KS 8H")
    assert choices(after(deal, "3S", "9H"), level) == {""}
    assert choices(after(deal, "3S", "", "", "6S", ""), level) == {""}


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_farmer_goes_out_by_the_allowance(level):
    deal = without_bidding(dealt("two", 0))._replace(bids=(1, 1, 1, 0))
    deal = deal._replace(hands=[("AS", "KS", "5S", "5H"), ("2S", "9S", "9H", "7S", "6S")])
    assert choices(after(deal, "5S 5H"), level) == {"99"}


def test_a_farmer_knows_the_landlords_open_hand():
    deal = after(playing("3S 4S AS", "5S 6S", "8S", wild="7", open_hand=True), "open_hand", "3S")
    assert view_of(seen_in(deal)).landlord_holds == "4A"


@pytest.mark.parametrize("variant", VARIANTS)
def test_win_chances_are_fixed_by_the_seed_and_exact_at_the_end(variant):
    first, *_, last = (seen_in(deal) for deal in turns_of(variant, 2))
    actions = variant_bots.likely_actions(first)[:2]
    chances = bots.win_chances(first, actions, seed=-1, worlds=40)
    assert chances == bots.win_chances(first, actions, seed=-1, worlds=40)
    assert [(0 <= each.chance <= 1, each.proof) for each in chances] == [(True, None)] * 2
    assert bots.win_chances(last, [variant_bots.simple_action(last)], worlds=5) == [(1, 0, "win")]


def test_a_loss_is_proved_where_it_comes_however_the_cards_lie():
    deal = playing("3S 3H 4S", "5S", "6S", wild="7")
    lone, pair = ({"type": "play", "cards": cards} for cards in (["3S"], ["3S", "3H"]))
    seen = seen_in(deal._replace(history=[], hands=[("4S", "3S", "3H"), ("5S",), ("6S",)]))
    assert [each.proof for each in bots.win_chances(seen, [lone, pair], worlds=5)] == [None, "win"]
    deal = without_bidding(dealt("two", 0))._replace(
        hands=[("6S", "5S", "5H", "5C", "5D"), ("9S", "8S")]
    )
    chance = bots.win_chances(seen_in(deal), [{"type": "play", "cards": ["5S"]}], worlds=5)
    assert chance == [(0, 0, "loss")]


def test_an_unknown_level_is_named():
    with pytest.raises(ValueError, match="Unknown level 'best'"):
        variant_bots.choose_action({}, "best")


@pytest.mark.parametrize("shown", ["5S", "5D"])
def test_a_landlord_spends_the_kittys_card_before_another_of_its_rank(shown):
    deal = after(playing("5S 5D 3S 3H 3D", "4S 6S 7S", "4H 6H 7H"), "3S", "4S", "")
    seen = visibility.view(deal._replace(kitty=(shown,)), 0)
    assert [each["cards"] for each in variant_bots.hinted_actions(seen)] == [[shown]]
