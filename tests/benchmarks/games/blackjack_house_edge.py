"""Play basic strategy through the real rules, a fresh shoe each round, and measure the edge.

python -m tests.benchmarks.games.blackjack_house_edge [--rounds 10000000] [--seed 1]
"""

import argparse
import math
import sys
import time
from collections import Counter

import numpy as np

from cards_core import Deck, Refusal
from cards_core.blackjack import TENTHS, Rules, State, apply, hand_value
from cards_core.blackjack.hands import POINTS
from tests.cards_core.blackjack import reference

TABLES = {
    "default rules": Rules(),
    "6:5, hits soft 17, no surrender": Rules(
        natural_pays="6:5", dealer_hits_soft_17=True, surrender=False
    ),
}
BET = {"type": "bet", "amount": 1}
NO_INSURANCE = {"type": "insurance", "take": False}
DEAL = {"type": "deal"}
DEALER_PLAY = {"type": "dealer-play"}
RANK_OF_POINTS = " A23456789T"


def shoes(decks, rounds, seed):
    """Shuffled shoes, made a thousand at a time because Python's own shuffle is slow."""
    rng = np.random.default_rng(seed)
    batch = np.array([list(Deck.standard(decks=decks))] * 1000, dtype=object)
    for start in range(0, rounds, len(batch)):
        rng.permuted(batch, axis=1, out=batch)
        yield from batch[: rounds - start].tolist()


def follow_chart(state, chart):
    hand = state.hands[state.active]
    upcard = RANK_OF_POINTS[POINTS[state.dealer[0]]]
    total, soft = hand_value(hand.cards)
    # The chart has no line for two aces or two twos that may not be split: they hit.
    choices = chart.get((f"{'soft' if soft else 'hard'}{total}", upcard), ("hit",))
    if hand.is_pair:
        choices = chart[f"pair{RANK_OF_POINTS[POINTS[hand.cards[0]]]}", upcard] + choices
    for kind in choices:
        try:
            return apply(state, 0, {"type": kind})
        except Refusal:
            continue
    raise AssertionError(f"The chart has no legal play for {hand} against {upcard}.")


def play_round(table, shoe, chart):
    """The player's net, in tenths, from a bet of one chip."""
    state = apply(table, None, {"type": "shuffle", "cards": shoe, "seed": ""})
    state = apply(apply(state, 0, BET), None, DEAL)
    if state.phase == "insurance":
        state = apply(state, 0, NO_INSURANCE)
    while state.phase == "playing":
        state = follow_chart(state, chart)
    if state.phase == "dealer":
        state = apply(state, None, DEALER_PLAY)
    return sum([hand.net for hand in state.hands])


def measure(rules, rounds, seed):
    """The house's edge and its standard error, both in percent."""
    table, chart = State(rules), reference.chart(rules)
    nets = Counter(play_round(table, shoe, chart) for shoe in shoes(rules.decks, rounds, seed))
    mean = sum(net * times for net, times in nets.items()) / rounds
    variance = sum((net - mean) ** 2 * times for net, times in nets.items()) / (rounds - 1)
    return -100 * mean / TENTHS, 100 * math.sqrt(variance / rounds) / TENTHS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--toy", action="store_true", help="a few seconds, only to see that it runs"
    )
    arguments = parser.parse_args()
    rounds = 1000 if arguments.toy else arguments.rounds
    missed = False
    for number, (name, rules) in enumerate(TABLES.items()):
        start = time.process_time()
        edge, error = measure(rules, rounds, (arguments.seed, number))
        exact, _ = reference.house_edges(rules)
        distance = (edge - exact) / error
        missed |= abs(distance) > 3
        print(
            f"{name}: {edge:.4f}% ± {error:.4f}, exact {exact:.4f}%, "
            f"{distance:+.2f} standard errors, {time.process_time() - start:.0f} s of CPU",
            flush=True,
        )
    sys.exit(missed)


if __name__ == "__main__":
    main()
