"""What the solver costs: on the published endgames, on random ones, and at its bound."""

import argparse
import random
import resource
import statistics
import time
from contextlib import suppress

from cards_core.doudizhu.endgame import LIMIT, Position, Solver, TooLarge, solve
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", action="store_true", help="a moment of it, to see that it runs")
    times_over, limit = (1, 1000) if parser.parse_args().toy else (20, LIMIT)
    rounds = [sum(seconds(hands) for hands, _ in PUBLISHED) for _ in range(times_over)]
    print(f"the eight published endgames: {statistics.median(rounds):.2f} s, the median")
    rng = random.Random(2026)
    for seats, size in (2, 8), (2, 12), (3, 6), (3, 9):
        times = [1000 * seconds(random_hands(rng, seats, size)) for _ in range(times_over)]
        median = statistics.median(times)
        print(f"{seats} hands of {size}: median {median:.0f} ms, slowest {max(times):.0f} ms")
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    try:
        Solver(limit).winning_moves(Position.start(random_hands(rng, 3, 18)))
    except TooLarge:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        spent = time.process_time() - start
        print(f"at the bound: {spent:.1f} s; the process peaks at {peak} MB, from {before // 1024}")


if __name__ == "__main__":
    main()
