"""The small network that is both the policy (which move?) and the critic (who will win?).

    situation = relu(sum of the situation's facts)
    option    = relu(situation × seat's first matrix + sum of the option's facts)
    score     = relu(option × seat's second matrix + bias) · seat's output

The policy scores each move as an option; the critic has one option, the state of the turn.
"""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.bits import count_bits, lowest_bit
from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.features import (
    describe_move,
    describe_table,
    describe_view,
)
from cards_core.doudizhu.bots.engine.intrinsics import (
    activate,
    add,
    dot,
    filled,
    high_product,
    load,
    positive_bits,
    store,
)
from cards_core.doudizhu.bots.engine.layout import (
    BIAS,
    FIRST_FACT,
    FIRST_MATRIX,
    OUTPUT,
    SEAT_ROWS,
    SECOND_MATRIX,
)
from cards_core.doudizhu.bots.engine.records import aligned_zeros
from cards_core.doudizhu.bots.engine.table import stake_worth

#: A network as it is learned, and as it is run: in integers, which are about twice as fast.
Weights: TypeAlias = NDArray[np.float32]
Network: TypeAlias = NDArray[np.int16]

#: What stands for 1 in a sum, in a layer, and in a matrix. The high half of a layer's number times
#: a matrix's is then in a sum's units. Sums wrap at ±128, layers stop at 32 and matrices at ±2.
SUM_UNIT, LAYER_UNIT, MATRIX_UNIT = 2**8, 2**10, 2**14


def save_weights(path: Path, policy: Weights, critic: Weights) -> None:
    """Write both networks, a byte a weight and a scale a row."""
    arrays: dict[str, Any] = {}
    for name, weights in ("policy", policy), ("critic", critic):
        scales = np.abs(weights).max(axis=1, keepdims=True) / 127 + 1e-12
        arrays[name] = np.round(weights / scales).astype(np.int8)
        arrays[f"{name}_scales"] = scales
    np.savez_compressed(path, **arrays)


def load_weights(path: Path) -> tuple[Weights, Weights]:
    """The policy and the critic."""
    with np.load(path) as arrays:
        policy, critic = (arrays[name] * arrays[f"{name}_scales"] for name in ("policy", "critic"))
    return policy, critic


def in_integers(weights: Weights) -> Network:
    rows, network = np.arange(len(weights))[:, None], aligned_zeros(weights.shape, np.int16)
    units = np.where((rows < FIRST_FACT) & (rows % SEAT_ROWS < BIAS), MATRIX_UNIT, SUM_UNIT)
    network[:] = np.rint(weights * units.astype(np.float32)).clip(-(2**15), 2**15 - 1)
    return network


@cache
def load_networks(path: Path) -> tuple[Network, Network]:
    policy, critic = map(in_integers, load_weights(path))
    return policy, critic


@compiled
def _score(network: Network, seat: int, evaluation: Record, options: int) -> None:
    # Sums are written out in place: a vector that is passed to a function leaves its registers.
    block, layers = seat * SEAT_ROWS, evaluation.layers
    total = filled(0)
    for index in range(evaluation.situation.count):
        total = add(total, load(network, FIRST_FACT + evaluation.situation.rows[index]))
    store(layers, 0, activate(total))
    halves = positive_bits(total, 0), positive_bits(total, 64)
    # Each product is rounded down, so half a unit is put back for it.
    shared = filled(count_bits(halves[0]) + count_bits(halves[1]) >> 1)
    for half, active in enumerate(halves):
        while active:
            unit = 64 * half + lowest_bit(active)
            row = load(network, block + FIRST_MATRIX + unit)
            shared = add(shared, high_product(layers[0, unit], row))
            active &= active - 1
    for option in range(options):
        facts, layer = evaluation.options[option], 1 + 2 * option
        total = shared
        for index in range(facts.count):
            total = add(total, load(network, FIRST_FACT + facts.rows[index]))
        store(layers, layer, activate(total))
        halves = positive_bits(total, 0), positive_bits(total, 64)
        top = filled(count_bits(halves[0]) + count_bits(halves[1]) >> 1)
        for half, active in enumerate(halves):
            while active:
                unit = 64 * half + lowest_bit(active)
                row = load(network, block + SECOND_MATRIX + unit)
                top = add(top, high_product(layers[layer, unit], row))
                active &= active - 1
        top = activate(add(top, load(network, block + BIAS)))
        store(layers, layer + 1, top)
        evaluation.scores[option] = dot(top, load(network, block + OUTPUT)) / LAYER_UNIT / SUM_UNIT


@compiled
def weigh_moves(policy: Network, table: Record, evaluation: Record, temperature: float) -> None:
    """Set ``evaluation.scores`` to the chance that the policy makes each of its ``moves``."""
    moves, scores = evaluation.moves, evaluation.scores
    describe_view(evaluation.situation, table)
    for move in range(moves.count):
        cards, code = moves.cards[move], moves.codes[move]
        describe_move(evaluation.options[move], table, cards, code, moves.split)
    _score(policy, table.seat, evaluation, moves.count)
    best, total = -np.inf, 0.0
    for move in range(moves.count):
        best = max(best, scores[move])
    for move in range(moves.count):
        scores[move] = np.exp((scores[move] - best) / temperature)
        total += scores[move]
    for move in range(moves.count):
        scores[move] /= total


@compiled
def judge(critic: Network, table: Record, evaluation: Record) -> float:
    """The payoff that the landlord can expect, when the seat to move has a choice."""
    describe_table(evaluation.situation, evaluation.options[0], table, evaluation.moves.split)
    _score(critic, table.seat, evaluation, 1)
    # The straight part lets it go past 1, for the bombs that are yet to be played.
    score = evaluation.scores[0]
    return float((0.9 * np.tanh(score) + 0.1 * score) * stake_worth(table))
