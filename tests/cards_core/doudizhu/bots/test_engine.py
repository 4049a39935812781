"""The compiled engine's guesses at the hands agree with what is known, in every variant."""

import random
import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import pytest

from cards_core.doudizhu import VARIANTS, legal_plays, visibility
from cards_core.doudizhu.bots import best_hint, choose_play
from cards_core.doudizhu.bots.engine import beliefs, endgames
from cards_core.doudizhu.bots.engine.beliefs import Belief, Guesser
from cards_core.doudizhu.bots.engine.hands import pack, unpack
from cards_core.doudizhu.bots.engine.layout import weights_file
from cards_core.doudizhu.bots.engine.moves import encode
from cards_core.doudizhu.bots.engine.network import (
    in_integers,
    load_networks,
    load_weights,
    save_weights,
)
from cards_core.doudizhu.bots.engine.plain_policy import move_chances
from cards_core.doudizhu.bots.engine.race import Race
from cards_core.doudizhu.bots.engine.reading import by_seat, rules_of
from cards_core.doudizhu.bots.engine.records import TABLE
from cards_core.doudizhu.bots.engine.replays import tidying
from cards_core.doudizhu.bots.engine.search import PASSES, Search
from cards_core.doudizhu.bots.engine.solver import SOLVER, solve
from cards_core.doudizhu.bots.engine.tells import counts_of
from cards_core.doudizhu.bots.move_filters import allowed_moves
from cards_core.doudizhu.bots.view import read_view, view_of
from cards_core.doudizhu.deal import high_to_low, ranks_of
from cards_core.doudizhu.endgame import Position, Solver
from cards_core.doudizhu.plays import TWO, count_ranks, spell
from cards_core.doudizhu.position import without
from cards_core.doudizhu.referee import play_out, without_bidding
from cards_core.doudizhu.variant_bots import simple_action
from cards_core.doudizhu.variants import CLASSIC
from tests.doudizhu_deals import deal, dealt, play_deal


@pytest.mark.parametrize("variant", VARIANTS)
def test_guessed_deals_fit_the_view(variant):
    def player(seen):
        view = view_of(seen)
        wild, seats = view.variant.wild, len(view.left)
        for world in Search(view, seed=0).belief(5).worlds if seen["turn"] % 5 == 0 else ():
            hands = [unpack(cards, wild) for cards in world["hands"][:seats]]
            assert (world["seat"], world["to_beat"]) == (view.seat, encode(view.to_beat))
            assert hands[view.seat] == view.hand
            assert tuple(map(len, hands)) == view.left
            cards = "".join(hands) + unpack(world["aside"], wild)
            assert sorted(cards) == sorted(view.hand + view.unseen)
            assert not without(unpack(world["kitty"], wild), hands[0])
        return simple_action(seen)

    play_out(without_bidding(dealt(variant, 1)), [player] * 4)


@pytest.mark.parametrize("variant", ["classic", "wild", "four", "two"])
def test_the_plain_policy_is_the_compiled_one(variant):
    def player(seen):
        view = view_of(seen)
        moves = allowed_moves(view)
        plain, compiled = move_chances(view, moves), Search(view, seed=0).policy(moves)
        assert compiled / compiled.sum() == pytest.approx([plain[m] for m in moves], abs=0.02)
        return simple_action(seen)

    play_out(without_bidding(dealt(variant, 2)), [player] * 4)


@pytest.mark.parametrize("name", ["classic", "wild", "four", "two"])
def test_the_compiled_solver_agrees_with_the_plain_one(name):
    rng, solvers, results = random.Random(1), np.zeros(1, SOLVER), set()
    variant = replace(VARIANTS[name], wild="7" if name == "wild" else None)
    deck = [card[0] for card in variant.deck * variant.decks]
    for _ in range(25):
        cards = rng.sample(deck, 8 + 2 * variant.seats)
        hands = [spell(count_ranks(cards[n :: variant.seats], 2)) for n in range(variant.seats)]
        position = Position(tuple(hands), 0, None, 0, variant, int(variant.has_allowance))
        world = np.zeros(1, TABLE)
        for field, value in {**rules_of(variant), "allowance": position.allowance}.items():
            world[field] = value
        world["hands"] = by_seat([pack(hand, variant.wild) for hand in hands])
        leads = variant.selections(hands[0])
        firsts = np.array([(pack(each, variant.wild), encode(leads[each])) for each in leads])
        proofs, solvers["work"] = np.zeros((len(leads), 1)), 10**6
        solve(solvers, world, firsts, np.array([1e6]), proofs)
        solver = Solver()
        wins = [solver.landlord_wins(position.after_legal(*lead)) for lead in leads.items()]
        assert proofs[:, 0].tolist() == [1 if each else -1 for each in wins], hands
        results.update(wins)
    assert results == {True, False}


def guessed_hands(view, seat):
    worlds, chances = Search(view, seed=0).belief(4000)
    return counts_of(worlds["hands"][:, seat]), chances


def test_with_no_shuffle_the_guesses_hold_as_many_bombs_as_real_hands():
    real, guessed = [], []
    for number in range(30):
        deal = without_bidding(dealt("no_shuffle", number))
        real += [(counts_of(pack(ranks_of(hand))) == 4).sum() for hand in deal.hands[1:]]
        counts, chances = guessed_hands(view_of(visibility.view(deal, 0)), 1)
        guessed.append(chances @ (counts == 4).sum(axis=1))
    assert np.mean(real) > 1.5
    assert np.mean(guessed) == pytest.approx(np.mean(real), abs=0.35)


def test_a_farmer_who_bid_is_guessed_to_hold_more_high_cards_than_one_who_passed():
    view = replace(read_view("33445566778899TTJJQK", "", []), keenness=(5, 4, 1))
    (bidder, chances), (passer, _) = guessed_hands(view, 1), guessed_hands(view, 2)
    assert chances @ bidder[:, TWO:].sum(axis=1) > 1.3 * chances @ passer[:, TWO:].sum(axis=1)


def test_a_pass_makes_the_cards_that_would_have_won_less_likely():
    # The landlord, with two cards, let a farmer's pair of nines go by.
    history = ["3456789TJQKA", "", "", "34567", "", "", "8", "2", "", "", "99", "", ""]
    view = read_view("33445566778TQK", "", history)
    worlds, chances = Search(view, seed=0).belief(3000)
    pairs = np.array([unpack(cards) in ("JJ", "QQ", "KK", "AA") for cards in worlds["hands"][:, 0]])
    at_random = np.mean([a == b and a in "JQKA" for a, b in combinations(view.unseen, 2)])
    assert chances[pairs].sum() < at_random / 4


@pytest.mark.parametrize("kitty", ["345", "342"])
def test_one_who_plays_a_rank_is_guessed_to_keep_as_many_as_in_real_deals(kitty, monkeypatch):
    monkeypatch.setattr(beliefs, "CORRECTION", 1)
    hand, rng = "3456789TJQKAA6789", random.Random(0)
    rest = list(without("3456789TJQKA2" * 4 + "LB", hand + kitty))
    dealt_hands = ("".join(rng.sample(rest, 17)) + kitty for _ in range(1500))
    leaders = [each for each in dealt_hands if "2" in each]
    leads = [1 / len(legal_plays(each)) for each in leaders]
    kept = np.average([each.count("2") - 1 for each in leaders], weights=leads)
    # This policy likes all moves alike.
    aimless = np.zeros_like(load_networks(weights_file(CLASSIC))[0])
    guesser = Guesser(read_view(hand, kitty, ["2"]), aimless, np.random.default_rng(0))
    worlds, chances = guesser.belief(20_000)
    guessed = chances @ counts_of(worlds["hands"][:, 0])[:, TWO]
    assert guessed == pytest.approx(kept, abs=0.07)


@pytest.mark.parametrize("seat", [1, 2])
def test_a_landlord_who_plays_another_suit_is_known_to_hold_the_kittys_card(seat):
    seen = visibility.view(without_bidding(dealt("classic", 0)), 0) | {
        "hand": high_to_low(rank + "C" for rank in "3456789TJQKAA6789"),
        "kitty": ["2S", "4S", "3S"],
        "counts": [19, 17, 17],
    }

    def chance_of_a_two(played):
        view = view_of(seen | {"history": [[played], []][:seat]})
        counts, chances = guessed_hands(view, 0)
        return chances @ (counts[:, TWO] > 0)

    assert chance_of_a_two("2S") < 0.99 < 0.99999 < chance_of_a_two("2D")


def test_an_unsolved_move_leans_the_way_of_those_solved_in_its_world(monkeypatch):
    def solve_two(solvers, worlds, firsts, limits, found):
        found[:2] = -1

    monkeypatch.setattr(endgames, "solve", solve_two)
    view = read_view("35", "", ["456789TJQK", "56789TJQKA", "", "", "6", "", "7", "", ""])
    proofs = endgames.prove(view, np.zeros((3, 2)), Belief(np.zeros(1, TABLE), np.ones(1)))
    assert proofs[0, 0] == -1 < proofs[2, 0] < -0.5


def test_guesses_come_close_to_the_hands_of_players_like_the_policy():
    rng, errors = random.Random(3), []
    for _ in range(6):
        hands, kitty = deal(rng)

        def player(hand, kitty, history, hands=hands):
            view = read_view(hand, kitty, history)
            if len(history) in (14, 18):
                seat = view.next_seat
                truth = counts_of(pack(without(hands[seat], "".join(history[seat::3]))))
                worlds, chances = Search(view, seed=0).belief(1500)
                guessed = chances @ counts_of(worlds["hands"][:, seat])
                even = counts_of(pack(view.unseen)) * view.left[seat] / len(view.unseen)
                errors.append([((guess - truth) ** 2).sum() for guess in (guessed, even)])
            return best_hint(hand, kitty, history)

        play_deal([player] * 3, hands, kitty)
    by_belief, by_counting = np.mean(errors, axis=0)
    assert by_belief < 0.75 * by_counting


def test_near_the_end_the_strong_bot_finds_a_forced_win():
    said = "45678 - - 56789 - - 333Q 5JJJ - - 8AAA - - 66 - KK - - 22 - TTTT - -"
    history, left = [turn.strip("-") for turn in said.split()], ["JB", "4499KK2", "3457789QQQA2L"]
    hands = [hand + "".join(history[seat::3]) for seat, hand in enumerate(left)]
    wins = Solver().winning_moves(Position.start(hands, history))
    assert choose_play(left[2], "33B", history, level="strong", seed=0) in wins


def test_a_lone_card_tidies_a_guessed_hand_and_one_from_a_straight_does_not():
    view = read_view("33334444TTTTJJJJQ", "", ["7", ""])
    guesses = np.array([pack(low + "QQQKKKKAAAA2222") for low in ("5689", "5599")])
    gains = np.zeros(2)
    tidying(Guesser(view, None, np.random.default_rng(0)).workspaces, guesses, gains)
    assert gains[0] < 0 < gains[1]


def test_a_race_drops_a_plain_loser_and_keeps_a_close_rival():
    rng, race = np.random.default_rng(0), Race(np.zeros(3))
    race.add(rng.normal([[-0.6], [0], [0.01]], 0.3, (3, 40)), guesses=1500)
    assert race.moves.tolist() == [1, 2]
    race.add(rng.normal([[0], [0.2]], 0.3, (2, 400)), guesses=8000)
    assert (race.moves.tolist(), race.leader) == ([2], 2)


def test_a_head_start_decides_between_moves_that_do_alike():
    race = Race(np.array([-0.02, 0]))
    race.add(np.full((2, 60), 0.9), guesses=1500)
    assert race.moves.tolist() == [1]


def test_some_turns_get_the_second_pass_and_most_do_not(monkeypatch):
    asked, belief = [], Search.belief
    monkeypatch.setattr(Search, "belief", lambda *given: asked.append(given[1]) or belief(*given))
    for number in range(2):
        play_deal([partial(choose_play, level="strong", seed=0)] * 3, *deal(random.Random(number)))
    first, second = (asked.count(guesses) for guesses, _ in PASSES)
    assert 0 < second < 0.7 * first


def test_weights_survive_being_saved(tmp_path):
    weights = np.random.default_rng(0).normal(size=(2, 9, 128)).astype(np.float32)
    save_weights(tmp_path / "weights.npz", *weights)
    assert np.abs(np.array(load_weights(tmp_path / "weights.npz")) - weights).max() < 0.02


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_the_shipped_weights_fit_their_integers(variant):
    for weights in load_weights(weights_file(variant)):
        assert np.abs(in_integers(weights).astype(int)).max() < 2**15 - 1


def test_warming_up_compiles_all_that_a_search_runs():
    script = """
from cards_core.doudizhu import bots
from cards_core.doudizhu.bots.engine.playouts import play_out, weigh
from cards_core.doudizhu.bots.engine.replays import replay, tidying
from cards_core.doudizhu.bots.engine.solver import solve
def count(): return [len(f.signatures) for f in (play_out, replay, tidying, weigh, solve)]
bots.warm_up()
assert count() == [1] * 5, count()
bots.choose_play("3345567LB", "49K", ["TT", ""], level="strong")
assert count() == [1] * 5, count()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
