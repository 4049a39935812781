"""The small network that is both the policy (which move?) and the critic (who will win?).

    situation = relu(sum of the situation's facts)
    option    = relu(situation × seat's first matrix + sum of the option's facts)
    score     = relu(option × seat's second matrix + bias) · seat's output

The policy scores each move as an option; the critic has one option, the state of the turn.
"""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.bits import lowest_bit
from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import draw
from cards_core.doudizhu.bots.engine.features import (
    describe_move,
    describe_table,
    describe_view,
)
from cards_core.doudizhu.bots.engine.intrinsics import (
    add_scaled,
    dot,
    load,
    positive_bits,
    store,
    where_positive,
    zeros,
)
from cards_core.doudizhu.bots.engine.layout import (
    BIAS,
    FIRST_FACT,
    FIRST_MATRIX,
    OUTPUT,
    SEAT_ROWS,
    SECOND_MATRIX,
    WIDTH,
)
from cards_core.doudizhu.bots.engine.records import aligned_zeros
from cards_core.doudizhu.bots.engine.table import stake_worth

Weights: TypeAlias = NDArray[np.float32]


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
    networks = []
    with np.load(path) as arrays:
        for name in "policy", "critic":
            weights = aligned_zeros(arrays[name].shape, np.float32)
            networks.append(np.multiply(arrays[name], arrays[f"{name}_scales"], out=weights))
    return networks[0], networks[1]


@compiled
def _score(weights: Weights, seat: int, evaluation: Record, options: int) -> None:
    # Sums are written out in place: a vector that is passed to a function leaves its registers.
    block, layers = seat * SEAT_ROWS, evaluation.layers
    total = zeros()
    for index in range(evaluation.situation.count):
        total = add_scaled(total, 1, load(weights, FIRST_FACT + evaluation.situation.rows[index]))
    store(layers, 0, where_positive(total, total))
    shared = zeros()
    for start in range(0, WIDTH, 64):
        active = positive_bits(total, start)
        while active:
            unit = start + lowest_bit(active)
            shared = add_scaled(shared, layers[0, unit], load(weights, block + FIRST_MATRIX + unit))
            active &= active - 1
    for option in range(options):
        facts, layer = evaluation.options[option], 1 + 2 * option
        total = shared
        for index in range(facts.count):
            total = add_scaled(total, 1, load(weights, FIRST_FACT + facts.rows[index]))
        store(layers, layer, where_positive(total, total))
        top = load(weights, block + BIAS)
        for start in range(0, WIDTH, 64):
            active = positive_bits(load(layers, layer), start)
            while active:
                unit = start + lowest_bit(active)
                row = load(weights, block + SECOND_MATRIX + unit)
                top = add_scaled(top, layers[layer, unit], row)
                active &= active - 1
        top = where_positive(top, top)
        store(layers, layer + 1, top)
        evaluation.scores[option] = dot(top, load(weights, block + OUTPUT))


@compiled
def weigh_moves(policy: Weights, table: Record, evaluation: Record, temperature: float) -> None:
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
def pick_move(evaluation: Record, rng: Record) -> int:
    """Draw one of the moves that have been weighed."""
    left = draw(rng)
    for move in range(evaluation.moves.count - 1):
        left -= evaluation.scores[move]
        if left < 0:
            return move
    return int(evaluation.moves.count - 1)


@compiled
def judge(critic: Weights, table: Record, evaluation: Record) -> float:
    """The payoff that the landlord can expect, when the seat to move has a choice."""
    describe_table(evaluation.situation, evaluation.options[0], table, evaluation.moves.split)
    _score(critic, table.seat, evaluation, 1)
    # The straight part lets it go past 1, for the bombs that are yet to be played.
    score = evaluation.scores[0]
    return float((0.9 * np.tanh(score) + 0.1 * score) * stake_worth(table))
