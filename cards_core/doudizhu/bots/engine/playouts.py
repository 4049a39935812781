"""The compiled work of a search: weighing guesses at the hidden hands, and playing moves out."""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import deal_out
from cards_core.doudizhu.bots.engine.jit import entry_point
from cards_core.doudizhu.bots.engine.layout import SEATS
from cards_core.doudizhu.bots.engine.network import Weights, judge, pick_move, weigh_moves
from cards_core.doudizhu.bots.engine.records import EVALUATION, RNG, TABLE
from cards_core.doudizhu.bots.engine.table import (
    MOST_TURNS,
    list_choices,
    make_move,
    move_to_next_choice,
    payoff,
)
from cards_core.doudizhu.position import LANDLORD

#: One search's input and scratch space.
WORKSPACE = np.dtype(
    [
        ("evaluation", EVALUATION),
        ("rng", RNG),
        ("start", TABLE, (1,)),  # before the first lead, with the cards whose holders are known
        ("unknown", "i8", SEATS),  # how many more each seat holds
        ("hidden", "i8"),  # the cards that those come from
        ("guessed", "i8"),  # the seat whose unknown cards a guess names
        ("salt", "i8"),
        ("turns", "i8"),
        ("history", "i8", (MOST_TURNS, 2)),  # cards and code
    ]
)


@compiled
def _note_chances(
    policy: Weights, table: Record, evaluation: Record, cards: int, out: NDArray[np.float64]
) -> None:
    """The chance that the seat to move plays ``cards``: by the policy, blurred, and at random."""
    moves = evaluation.moves
    list_choices(moves, table)
    if moves.count > 1:
        weigh_moves(policy, table, evaluation, 1.0)
        chance = total = 0.0
        for move in range(moves.count):
            total += np.sqrt(evaluation.scores[move])
            if moves.cards[move] == cards:
                chance += evaluation.scores[move]
        out[0], out[1], out[2] = chance, np.sqrt(chance) / total, 1 / moves.count


@entry_point
def replay(
    policy: Weights,
    workspaces: NDArray[np.void],
    guesses: NDArray[np.int64],
    worlds: NDArray[np.void],
    weighed: NDArray[np.bool_],
    chances: NDArray[np.float64],
) -> None:
    """Deal each of ``worlds`` as its guess says, and replay the history there.

    ``chances`` has a row for each world and turn. It is filled in for the turns that are marked in
    ``weighed``, where the seat had a choice.
    """
    workspace: Record = workspaces[0]
    for index in range(len(worlds)):
        worlds[index] = workspace.start[0]
        table: Record = worlds[index]
        table.hands[workspace.guessed] += guesses[index]
        table.aside = workspace.hidden - guesses[index]
        # The other cards fall at random, but alike each time that this guess is replayed.
        workspace.rng.state = workspace.salt ^ guesses[index]
        for seat in range(table.seats):
            if seat != workspace.guessed:
                dealt = deal_out(workspace.rng, table.aside, workspace.unknown[seat])
                table.hands[seat] += dealt
                table.aside -= dealt
        for turn in range(workspace.turns):
            cards, code = workspace.history[turn, 0], workspace.history[turn, 1]
            if weighed[turn]:
                _note_chances(policy, table, workspace.evaluation, cards, chances[index, turn])
            make_move(table, cards, code)


@entry_point
def play_out(
    networks: tuple[Weights, Weights],
    workspaces: NDArray[np.void],
    worlds: NDArray[np.void],
    first: tuple[int, int],
    depth: int,
    temperature: float,
    payoffs: NDArray[np.float64],
) -> None:
    """Make the move ``first`` in each world, and note what it turns out to be worth to its maker.

    The policy plays each seat from that seat's own view. After ``depth`` choices the critic
    judges the rest. A world gets the same random numbers for every ``first``, so luck cancels out.
    """
    policy, critic = networks
    workspace: Record = workspaces[0]
    evaluation, moves, seed = workspace.evaluation, workspace.evaluation.moves, workspace.rng.state
    for index in range(len(worlds)):
        table: Record = worlds[index]
        workspace.rng.state = seed + np.uint64(index)
        side = 1 if table.seat == LANDLORD else -1
        over, choices = move_to_next_choice(table, moves, first[0], first[1]), 0
        while not over and choices < depth:
            weigh_moves(policy, table, evaluation, temperature)
            move = pick_move(evaluation, workspace.rng)
            over = move_to_next_choice(table, moves, moves.cards[move], moves.codes[move])
            choices += 1
        payoffs[index] = side * (payoff(table) if over else judge(critic, table, evaluation))
