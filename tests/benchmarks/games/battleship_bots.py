"""The mean shots that each Battleship bot takes to sink a fleet, and its CPU time a shot.

    python -m tests.benchmarks.games.battleship_bots [LEVEL ...] [--fleets 2000] [--kinds KIND ...]

The bot is told nothing of the kind of fleet. The fleets are seeded, and tuning never saw them.
"""

import argparse
import statistics
import time

from cards_core.levels import LEVELS
from tests.cards_core.battleship.hiding import KINDS, fleet_of_kind, sink

FIRST_SEED = 1_000_000


def measure(level, kind, count):
    lengths, seconds = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        shots, started = 0, time.process_time()
        for _ in sink(fleet_of_kind(kind, seed), level, seed):
            shots += 1
            seconds.append(time.process_time() - started)
            started = time.process_time()
        lengths.append(shots)
    error = statistics.stdev(lengths) / count**0.5
    print(
        f"{level:7}{kind:12}{statistics.fmean(lengths):.2f} ± {error:.2f} shots; "
        f"{statistics.fmean(seconds) * 1000:.2f} ms a shot, at most {max(seconds) * 1000:.1f}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=LEVELS[::-1])
    parser.add_argument("--fleets", type=int, default=2000)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument(
        "--toy", action="store_true", help="a few seconds, only to see that it runs"
    )
    arguments = parser.parse_args()
    next(sink(fleet_of_kind("uniform", 0), "strong", 0))  # Loads numpy and the tables.
    for level in arguments.levels:
        for kind in arguments.kinds:
            measure(level, kind, 2 if arguments.toy else arguments.fleets)
