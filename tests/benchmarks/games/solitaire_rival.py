"""The rival's mean score and CPU time a game, on seeded deals that training and tuning never saw.

    python -m tests.benchmarks.games.solitaire_rival [--deals 1000] [SCORING ...]

Beside the plain mean it prints the same mean with the luck of the deals taken out. A card's luck is
the rival's outlook with that card, less its mean outlook over every card that could have come. Luck
averages zero whatever the outlook's errors, so taking it out adds no bias and removes most noise.
"""

import argparse
import random
import statistics
import time

import numpy as np

from cards_core import solitaire
from cards_core.solitaire import bots
from cards_core.solitaire.rival import choice, values

FIRST_SEED = 1_000_000


def luck(scoring, cards, squares):
    shapes, weights = choice.tables(scoring.name)
    gains = np.zeros(solitaire.SQUARES + values.MOST_LINES, np.float32)
    slots = np.zeros(values.MOST_FEATURES, np.int64)

    def outlook_with(number, lines, free, deck):
        lines, deck = lines.copy(), deck ^ 1 << number
        square = values.rate_squares(shapes, weights, lines, free, deck, number, gains)
        values.put(shapes, lines, square, number)
        return values.estimate(shapes, weights, lines, free ^ 1 << square, deck, slots)

    total = 0
    for turn, card in enumerate(cards):
        placed = dict(zip(squares[:turn], cards, strict=False))
        position = choice.encode(scoring, choice.oriented(scoring, placed))
        outlooks = {
            other: outlook_with(number, *position)
            for other, number in choice.NUMBERS.items()
            if other not in cards[:turn]
        }
        total += outlooks[card] - statistics.fmean(outlooks.values())
    return total


def mean_and_error(scores):
    return f"{statistics.fmean(scores):.2f} ± {statistics.stdev(scores) / len(scores) ** 0.5:.2f}"


def measure(scoring, deals, first_seed):
    scores, without_luck, seconds = [], [], []
    for seed in range(first_seed, first_seed + deals):
        cards = solitaire.deal(random.Random(seed))
        start = time.process_time()
        squares = bots.play_deal(cards, scoring.name, seed)
        seconds.append(time.process_time() - start)
        scores.append(solitaire.view(solitaire.replay(scoring.name, cards, squares)).total)
        without_luck.append(scores[-1] - luck(scoring, cards, squares))
    print(
        f"{scoring.name}: {deals} deals, mean {mean_and_error(scores)}, "
        f"without luck {mean_and_error(without_luck)}, "
        f"{statistics.fmean(seconds):.2f} s a game (slowest {max(seconds):.2f} s)",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scorings", nargs="*", default=list(solitaire.SCORINGS))
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED, help="use another for tuning")
    parser.add_argument(
        "--toy", action="store_true", help="a few seconds, only to see that it runs"
    )
    options = parser.parse_args()
    if options.toy:
        options.scorings, options.deals = ["american"], 2
    start = time.process_time()
    bots.warm_up()
    print(f"warm-up: {time.process_time() - start:.1f} s", flush=True)
    for name in options.scorings:
        measure(solitaire.get_scoring(name), options.deals, options.first_seed)


if __name__ == "__main__":
    main()
