"""Time the coach on every first decision, add its values up, and compare it with the chart.

python -m tests.benchmarks.games.blackjack_coach
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from itertools import combinations_with_replacement, product

from cards_core.blackjack import TENTHS, Rules, hand_value
from cards_core.blackjack.coach import Question, advise
from tests.cards_core.blackjack import reference

RANKS = "A23456789T"
TARGET_MS = 200
TABLES = {
    "default rules": Rules(),
    "hits soft 17, resplit aces": Rules(dealer_hits_soft_17=True, resplit_aces=True),
    "double on 10-11, no surrender": Rules(double="10-11", surrender=False),
    "one deck, no surrender": Rules(decks=1, surrender=False),
}


def first_question(rules, cards, upcard):
    allowed = {
        "hit": True,
        "stand": True,
        "double": rules.may_double_on(hand_value(cards)[0]),
        "split": cards[0] == cards[1],
        "surrender": rules.surrender,
    }
    return Question(rules, cards, upcard, tuple(kind for kind in allowed if allowed[kind]))


def deal_chances(rules, cards, upcard):
    """The chance of this deal, and then of a natural for the dealer."""
    shoe = Counter({rank: rules.decks * (16 if rank == "T" else 4) for rank in RANKS})
    chance = len(set(cards))
    for rank in (*cards, upcard):
        chance *= shoe[rank] / shoe.total()
        shoe[rank] -= 1
    return chance, shoe[{"A": "T", "T": "A"}.get(upcard)] / shoe.total()


def measure(rules, upcards):
    """The house's edge in percent against the coach's play, and each answer's milliseconds."""
    value, times = 0, []
    for cards, upcard in product(combinations_with_replacement(RANKS, 2), upcards):
        chance, natural = deal_chances(rules, cards, upcard)
        if cards == ("A", "T"):
            value += chance * (1 - natural) * rules.natural_winnings(TENTHS) / TENTHS
            continue
        start = time.process_time()
        advice = advise(first_question(rules, cards, upcard))
        times.append(1000 * (time.process_time() - start))
        value += chance * ((1 - natural) * advice.values[advice.best] - natural)
    return -100 * value, times


def departures(rules, upcards):
    """The two-card hands that the coach plays differently from the chart."""
    chart = reference.chart(rules)
    for cards, upcard in product(combinations_with_replacement(RANKS, 2), upcards):
        total, soft = hand_value(cards)
        line = f"pair{cards[0]}" if cards[0] == cards[1] else f"{'soft' if soft else 'hard'}{total}"
        best, values = advise(first_question(rules, cards, upcard))
        if best != (usual := chart[line, upcard][0]):
            gain = values[best] - values[usual]
            yield f"{','.join(cards)} against {upcard}: {best}, not {usual}, gains {gain:.4f} bets"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", action="store_true", help="one upcard, only to see that it runs")
    is_toy = parser.parse_args().toy
    upcards, slowest = "T" if is_toy else RANKS, 0
    for name, rules in TABLES.items():
        edge, times = measure(rules, upcards)
        slowest = max(slowest, *times)
        print(
            f"{name}: edge {edge:.4f}%, exact {reference.house_edges(rules)[1]:.4f}%; "
            f"median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms of CPU",
            flush=True,
        )
    for rules in Rules(), Rules(dealer_hits_soft_17=True):
        print(
            f"Off the chart, {reference.dealer_rule(rules)}:",
            *departures(rules, upcards),
            sep="\n  ",
        )
    sys.exit(slowest >= TARGET_MS and not is_toy)


if __name__ == "__main__":
    main()
