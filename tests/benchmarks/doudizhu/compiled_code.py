"""What the Dou Dizhu engine's LLVM intrinsics gain over plain loops.

Each build is compiled afresh in a process of its own, which takes about 20 s.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from functools import partial

import numba
import numpy as np

from cards_core.doudizhu.bots.engine import jit, network
from cards_core.doudizhu.bots.engine.layout import (
    BIAS,
    FIRST_FACT,
    FIRST_MATRIX,
    OUTPUT,
    SEAT_ROWS,
    SECOND_MATRIX,
    WIDTH,
)
from cards_core.doudizhu.bots.training import odds


def as_shipped():
    pass


def loops_for_intrinsics():
    compiled = partial(numba.njit, fastmath=True, **jit.OPTIONS)

    @compiled(inline="always")
    def add_row(layers, layer, scale, weights, row):
        for unit in range(WIDTH):
            layers[layer, unit] += scale * weights[row, unit]

    @compiled(inline="always")
    def add_facts(layers, layer, weights, facts):
        for index in range(facts.count):
            add_row(layers, layer, np.float32(1), weights, FIRST_FACT + facts.rows[index])

    @compiled(inline="always")
    def add_product(layers, layer, source, weights, matrix):
        for unit in range(WIDTH):
            if layers[source, unit] > 0:
                add_row(layers, layer, layers[source, unit], weights, matrix + unit)

    @compiled()
    def score(weights, seat, evaluation, options):
        block, layers = seat * SEAT_ROWS, evaluation.layers
        for unit in range(WIDTH):
            layers[0, unit] = layers[1, unit] = 0
        add_facts(layers, 0, weights, evaluation.situation)
        add_product(layers, 1, 0, weights, block + FIRST_MATRIX)
        for option in range(options):
            for unit in range(WIDTH):
                layers[2, unit], layers[3, unit] = layers[1, unit], weights[block + BIAS, unit]
            add_facts(layers, 2, weights, evaluation.options[option])
            add_product(layers, 3, 2, weights, block + SECOND_MATRIX)
            total = np.float32(0)
            for unit in range(WIDTH):
                total += max(layers[3, unit], np.float32(0)) * weights[block + OUTPUT, unit]
            evaluation.scores[option] = total

    network._score = score


BUILDS = {build.__name__: build for build in (as_shipped, loops_for_intrinsics)}


def fastest(work):
    """Seconds of CPU, the best of several runs. The first compiles."""
    times = []
    for _ in range(4):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure(name):
    BUILDS[name]()
    rng = random.Random(2026)
    deals = [odds.random_deal(rng) for _ in range(2000)]
    seconds = fastest(lambda: odds.landlord_wins(deals))
    won = odds.landlord_wins(deals).mean()
    print(f"{name}: {1e6 * seconds / len(deals):.0f} µs a deal (landlord {won:.3f})")


def main():
    for name in BUILDS:
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-m", __spec__.name, name], env=environment, check=True)


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
