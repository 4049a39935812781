"""The policy by numpy, for hints and the normal bot: slower than compiled, but ready at once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.features import describe_move, describe_view
from cards_core.doudizhu.bots.engine.hands import pack
from cards_core.doudizhu.bots.engine.layout import (
    BIAS,
    FIRST_FACT,
    FIRST_MATRIX,
    OUTPUT,
    SEAT_ROWS,
    SECOND_MATRIX,
    WIDTH,
    weights_file,
)
from cards_core.doudizhu.bots.engine.moves import PASS, list_moves
from cards_core.doudizhu.bots.engine.reading import by_seat, opening, packed, packed_history
from cards_core.doudizhu.bots.engine.table import make_move
from cards_core.doudizhu.bots.view import Move, View

#: The chance of a move that the engine does not list, and so the policy has not learned about.
_UNLISTED = 1e-30


def move_chances(view: View, moves: Sequence[Move]) -> dict[Move, float]:
    """The policy's chance of making each of ``moves`` out of those, the likeliest first."""
    if len(moves) == 1:
        return {moves[0]: 1}
    weights, table = _policy(weights_file(view.variant)), _table(view)
    block = weights[view.seat * SEAT_ROWS :]
    facts, parts = SimpleNamespace(count=0, rows={}), SimpleNamespace(stack={})
    listed = SimpleNamespace(cards={}, codes={}, pool={}, split=parts)
    list_moves(listed, table)
    known = set(zip(listed.cards.values(), listed.codes.values(), strict=True))
    scored = [move for move in moves if packed(view, move) in known] or moves

    def described() -> NDArray[np.float32]:
        rows = [FIRST_FACT + facts.rows[index] for index in range(facts.count)]
        total: NDArray[np.float32] = weights[rows].sum(axis=0)
        return total

    describe_view(facts, table)
    shared, options = _through(described(), block[FIRST_MATRIX:]), []
    for move in scored:
        describe_move(facts, table, *packed(view, move), parts)
        options.append(shared + described())
    top = _through(np.array(options), block[SECOND_MATRIX:])
    scores = (np.maximum(top + block[BIAS], 0) * block[OUTPUT]).sum(axis=1, dtype=float)
    odds = np.exp(scores - scores.max())
    chances = dict.fromkeys(moves, _UNLISTED)
    chances.update(zip(scored, (odds / odds.sum() + _UNLISTED).tolist(), strict=True))
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


def _through(layer: NDArray[np.float32], rows: NDArray[np.float32]) -> NDArray[np.float32]:
    # Unlike a product by BLAS, einsum starts no threads, whose number could change the sums.
    product: NDArray[np.float32] = np.einsum("...i,ij->...j", np.maximum(layer, 0), rows[:WIDTH])
    return product


def _table(view: View) -> SimpleNamespace:
    """The view as a table. Who has which hidden card is made up, as the policy can't tell."""
    table = SimpleNamespace(**opening(view), seat=0, to_beat=PASS, passes=0, bombs=0)
    table.played, table.leads, table.let_by = by_seat([]), by_seat([]), defaultdict(int)
    hidden, table.landlord_plays = view.hidden, 0
    for seat, count in enumerate(view.unknown):
        table.hands[seat] += pack(hidden[:count], view.variant.wild)
        hidden = hidden[count:]
    table.aside = pack(hidden, view.variant.wild)
    for cards, code in packed_history(view):
        make_move(table, cards, code)
    return table


@cache
def _policy(path: Path) -> NDArray[np.float32]:
    with np.load(path) as arrays:
        weights: NDArray[np.float32] = arrays["policy"] * arrays["policy_scales"]
    return weights
