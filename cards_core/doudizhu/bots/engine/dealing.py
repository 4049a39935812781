"""Random numbers and random cards, for compiled code."""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.hands import size


@compiled
def scramble(bits: np.uint64) -> np.uint64:
    """The mixing step of SplitMix64."""
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


@compiled
def draw(rng: Record) -> float:
    """A random number from 0 up to 1."""
    rng.state += np.uint64(0x9E3779B97F4A7C15)
    return float((scramble(rng.state) >> np.uint64(11)) * 2.0**-53)


@compiled
def draw_index(rng: Record, chances: NDArray[np.float64], count: int) -> int:
    """One of the first ``count`` indexes, by their chances."""
    left, last = draw(rng), 0
    for index in range(count):
        if left >= 0 and chances[index] > 0:
            left, last = left - chances[index], index
    return last


@compiled
def deal_out(rng: Record, cards: int, wanted: int) -> int:
    """``wanted`` of ``cards``, picked at random."""
    left, picked = size(cards), 0
    if wanted == left:
        return cards
    for shift in range(0, 64 if wanted else 0, 4):
        for _ in range(cards >> shift & 15):
            if draw(rng) * left < wanted:
                picked += 1 << shift
                wanted -= 1
            left -= 1
    return picked
