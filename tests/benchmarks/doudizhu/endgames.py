"""What the solver costs: on the published endgames, on random ones, and at its bound."""

import random
import resource
import statistics
import time
from contextlib import suppress

from cards_core.doudizhu.endgame import Position, Solver, TooLarge, solve
from cards_core.doudizhu.plays import DECK_COUNTS, spell
from tests.doudizhu_endgames import PUBLISHED


def seconds(hands):
    start = time.process_time()
    with suppress(TooLarge):
        solve(hands)
    return time.process_time() - start


def random_hands(rng, seats, size):
    cards = "".join(rng.sample(spell(DECK_COUNTS), seats * size))
    return [cards[seat::seats] for seat in range(seats)]


def main():
    rounds = [sum(seconds(hands) for hands, _ in PUBLISHED) for _ in range(5)]
    print(
        f"the eight published endgames: {statistics.median(rounds):.2f} s, the median of 5 rounds"
    )
    rng = random.Random(2026)
    for seats, size in (2, 8), (2, 12), (3, 6), (3, 9):
        times = [1000 * seconds(random_hands(rng, seats, size)) for _ in range(20)]
        median = statistics.median(times)
        print(f"{seats} hands of {size}: median {median:.0f} ms, slowest of 20 {max(times):.0f} ms")
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    try:
        Solver().winning_moves(Position.start(random_hands(rng, 3, 18)))
    except TooLarge:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        spent = time.process_time() - start
        print(f"at the bound: {spent:.1f} s; the process peaks at {peak} MB, from {before // 1024}")


if __name__ == "__main__":
    main()
