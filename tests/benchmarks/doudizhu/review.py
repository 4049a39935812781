"""The review's accuracy figure for each bot and for a player who always passes, and its speed.

python -m tests.benchmarks.doudizhu.review [--deals 24]
"""

import argparse
import random
import statistics
import time
from collections import Counter
from functools import partial

from cards_core.doudizhu import bots, review
from cards_core.doudizhu.referee import deal
from tests.doudizhu_reviews import always_passes, judged, played_out

PLAYERS = {
    **{level: partial(bots.choose_play, level=level, seed=0) for level in bots.LEVELS[::-1]},
    "always passes": always_passes,
}


def measure(player, deals):
    """The player takes each seat in turn, among normal bots, on the same deals as the others."""
    accuracies, marks, seconds, to_first_mark, reasons = [], 0, [], [], Counter()
    for number in range(deals):
        (hands, kitty), seat = deal(random.Random(number)), number % 3
        history = played_out(hands, kitty, seat, player)
        turns, first_mark, start = [], None, time.process_time()
        for turn in judged(hands, kitty, history, seat):
            turns.append(turn)
            if review.grade(turn):
                marks += 1
                reasons[turn.reason] += 1
                first_mark = first_mark or time.process_time() - start
        seconds.append(time.process_time() - start)
        to_first_mark += [first_mark] if first_mark else []
        if (accuracy := review.accuracy(turns)) is not None:
            accuracies.append(accuracy)
    return accuracies, marks, seconds, to_first_mark, reasons


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=24)
    deals = parser.parse_args().deals
    bots.warm_up()
    means, all_reasons = [], Counter()
    for name, player in PLAYERS.items():
        accuracies, marks, seconds, to_first_mark, reasons = measure(player, deals)
        means.append(statistics.mean(accuracies))
        all_reasons += reasons
        error = statistics.stdev(accuracies) / len(accuracies) ** 0.5
        print(
            f"{name:14} accuracy {means[-1]:.1f} ± {error:.1f}, {marks / deals:.2f} marks a deal;"
            f" CPU {statistics.mean(seconds):.2f} s a review,"
            f" at most {max(to_first_mark, default=0):.2f} s to its first mark",
            flush=True,
        )
    print("Reasons:", ", ".join(f"{name} {count}" for name, count in all_reasons.most_common()))
    if means != sorted(means, reverse=True):
        raise SystemExit("The accuracy does not rank the players in order.")


if __name__ == "__main__":
    main()
