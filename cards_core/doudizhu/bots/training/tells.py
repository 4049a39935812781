"""Fit the table of tells to deals that the policy plays, and write engine/tells.npz.

python -m cards_core.doudizhu.bots.training.tells [--deals N] [--out FILE]
"""

import argparse
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.compiling import Record
from cards_core.doudizhu.bots.engine.dealing import draw_index
from cards_core.doudizhu.bots.engine.hands import pack, unpack
from cards_core.doudizhu.bots.engine.jit import entry_point
from cards_core.doudizhu.bots.engine.layout import weights_file
from cards_core.doudizhu.bots.engine.network import Network, load_networks, weigh_moves
from cards_core.doudizhu.bots.engine.records import WORKSPACE, aligned_zeros
from cards_core.doudizhu.bots.engine.table import list_choices, make_move
from cards_core.doudizhu.bots.engine.tells import (
    COUNTS,
    ROWS,
    TELLS_FILE,
    Floats,
    Integers,
    counts_of,
    read_tells,
)
from cards_core.doudizhu.bots.training.deals import deal_tables
from cards_core.doudizhu.bots.view import read_view
from cards_core.doudizhu.plays import LARGEST_HAND
from cards_core.doudizhu.position import LANDLORD, without
from cards_core.doudizhu.variants import CLASSIC

DEALS = 60_000
TURNS_A_DEAL = 3
#: A little above 1, as the strong bot strays from the policy more than the policy does.
TEMPERATURE = 1.25
BATCH, LEARNING_RATE = 200, 0.04


class Example(NamedTuple):
    ways: Floats
    rows: Integers
    kept: Integers
    truth: Integers  # the next seat's hidden cards, by rank


@entry_point
def _play_deal(policy: Network, workspaces: NDArray[np.void], tables: NDArray[np.void]) -> int:
    """Play the first table's deal out, into the workspace's history. Returns the turns."""
    workspace: Record = workspaces[0]
    table: Record = tables[0]
    moves, is_over, turns = workspace.evaluation.moves, False, 0
    while not is_over:
        list_choices(moves, table)
        move = 0
        if moves.count > 1:
            weigh_moves(policy, table, workspace.evaluation, TEMPERATURE)
            move = draw_index(workspace.rng, workspace.evaluation.scores, moves.count)
        workspace.history[turns, 0] = moves.cards[move]
        turns += 1
        is_over = make_move(table, moves.cards[move], moves.codes[move])
    return turns


def examples(deals: int, rng: np.random.Generator) -> Iterator[Example]:
    """A few turns of each deal, as their player saw them, with what the next seat held."""
    policy, spell = load_networks(weights_file(CLASSIC))[0], cache(unpack)
    workspaces = aligned_zeros((1,), WORKSPACE)
    workspace = workspaces[0]
    workspaces["rng"]["state"] = rng.integers(2**63)
    for table in deal_tables(CLASSIC, deals, rng, is_mixed=False):
        turns = _play_deal(policy, workspaces, np.array([table]))
        played = workspace["history"][:turns, 0].tolist()
        history = [spell(cards) for cards in played]
        for turn in rng.integers(len(played), size=TURNS_A_DEAL):
            hands = [table["hands"][seat] - sum(played[seat:turn:3]) for seat in range(3)]
            view = read_view(unpack(hands[turn % 3]), unpack(table["kitty"]), history[:turn])
            shown = view.landlord_holds if view.next_seat == LANDLORD else ""
            truth = counts_of(pack(without(unpack(hands[view.next_seat]), shown)))
            yield Example(*read_tells(view), truth)


def _chances(odds: Floats, truth: Integers) -> tuple[Floats, Floats]:
    """Given each hand's size: the chance of each count of each rank, and of the true hand."""
    hands, ranks, _ = odds.shape

    def add_rank(totals: Floats, rank: int) -> Floats:
        added = np.zeros_like(totals)
        for count in COUNTS:
            added[:, count:] += totals[:, : totals.shape[1] - count] * odds[:, rank, count, None]
        return added

    sizes = np.arange(LARGEST_HAND + 1)
    below = [np.tile(sizes == 0, (hands, 1)).astype(float)]
    for rank in range(ranks):
        below.append(add_rank(below[-1], rank))
    # The odds of the ranks above one, by how many cards they leave to the others; stored reversed.
    above = (sizes[::-1] == truth.sum(axis=1, keepdims=True)).astype(float)
    total = (below[-1] * above[:, ::-1]).sum(axis=1)
    chances = np.empty_like(odds)
    for rank in reversed(range(ranks)):
        for count in COUNTS:
            ways = below[rank][:, : len(sizes) - count] * above[:, ::-1][:, count:]
            chances[:, rank, count] = ways.sum(axis=1) * odds[:, rank, count] / total
        above = add_rank(above, rank)
    return chances, np.take_along_axis(odds, truth[:, :, None], axis=2).prod(axis=(1, 2)) / total


def _gradient(table: Floats, batch: list[Example]) -> tuple[Floats, float]:
    """The gradient of the true hands' log chance, and what the table adds to it for each hand."""
    ways, truth = np.array([e.ways for e in batch]), np.array([e.truth for e in batch])
    rows, kept = np.concatenate([e.rows for e in batch]), np.concatenate([e.kept for e in batch])
    owner = np.repeat(np.arange(len(batch)), [len(example.rows) for example in batch])
    log_odds = np.zeros_like(ways)
    np.add.at(log_odds, owner, np.take_along_axis(table[rows].sum(axis=2), kept, axis=2))
    chances, true_chance = _chances(ways * np.exp(log_odds), truth)
    errors = ((truth[:, :, None] == COUNTS) - chances)[owner]
    gradient = np.empty_like(table)
    for count in COUNTS:
        by_rank = (errors * (kept == count)).sum(axis=2)
        gradient[:, count] = np.bincount(rows.ravel(), by_rank.repeat(rows.shape[2]), len(table))
    return gradient, float(np.log(true_chance / _chances(ways, truth)[1]).mean())


def train(deals: int, out: Path) -> float:
    """One pass of AdaGrad. Returns what the table adds to the log chance of unseen hands."""
    stream = examples(deals, np.random.default_rng(0))
    table, squares, gains = np.zeros((ROWS, 5)), np.ones((ROWS, 5)), []
    steps = deals * TURNS_A_DEAL // BATCH
    for step in range(steps):
        gradient, gain = _gradient(table, [next(stream) for _ in range(BATCH)])
        squares += gradient**2
        table += LEARNING_RATE * min(2, 4 - 4 * step / steps) * gradient / np.sqrt(squares)
        gains.append(gain)
    scale = np.abs(table).max() / 127
    np.savez_compressed(out, table=np.round(table / scale).astype(np.int8), scale=scale)
    return float(np.mean(gains[-1 - steps // 10 :]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--out", type=Path, default=TELLS_FILE)
    gain = train(**vars(parser.parse_args()))
    print(f"The true hands are {np.exp(gain):.1f} times as likely with the table as without.")


if __name__ == "__main__":
    main()
