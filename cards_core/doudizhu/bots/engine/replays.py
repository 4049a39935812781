"""Replaying a deal so far with guessed hands, to see how well they explain its turns."""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import deal_out
from cards_core.doudizhu.bots.engine.hands import common, held, lowest, one, split
from cards_core.doudizhu.bots.engine.jit import entry_point
from cards_core.doudizhu.bots.engine.network import Network, weigh_moves
from cards_core.doudizhu.bots.engine.table import list_choices, make_move
from cards_core.doudizhu.position import LANDLORD

#: Kinds of player, as the shares of their moves that follow the policy, follow a blurred copy of
#: it, and are random.
STYLES = ((0.7, 0.297, 0.003), (0.25, 0.74, 0.01), (0.05, 0.55, 0.4))


@compiled
def _ways_to_pick(table: Record, cards: int) -> float:
    """In how many ways the seat to move can take those ranks from the cards dealt to it."""
    hand, ways = table.hands[table.seat], 1.0
    if table.seat == LANDLORD:
        hand, cards = hand - common(table.kitty, hand), cards - common(table.kitty, cards)
    while cards:
        rank = lowest(cards)
        ways *= held(hand, rank)
        hand, cards = hand - one(rank), cards - one(rank)
    return ways


@compiled
def _fit(
    policy: Network, table: Record, evaluation: Record, cards: int, fits: NDArray[np.float64]
) -> None:
    """Multiply in, for each of the STYLES, the chance that the seat to move plays ``cards``.

    Guesses are counted card by card and the policy picks ranks, so its chance is shared among the
    suits: a seat with three 2s is a third as likely to play that very one.
    """
    moves, ways = evaluation.moves, _ways_to_pick(table, cards)
    for style in range(len(STYLES)):
        fits[style] /= ways
    list_choices(moves, table)
    if moves.count > 1:
        # The policy's own chances go as the cubes of these blurred ones.
        weigh_moves(policy, table, evaluation, 3.0)
        plain = blurred = total = 0.0
        for move in range(moves.count):
            chance = evaluation.scores[move]
            total += chance**3
            if moves.cards[move] == cards:
                plain, blurred = plain + chance**3, blurred + chance
        for style, shares in enumerate(STYLES):
            fits[style] *= shares[0] * plain / total + shares[1] * blurred + shares[2] / moves.count


@compiled
def _deal(workspace: Record, guess: int, table: Record) -> None:
    """Add the hidden cards to the hands. Those not guessed fall at random, but alike each time."""
    table.hands[workspace.guessed] += guess
    table.aside = workspace.hidden - guess
    workspace.rng.state = workspace.salt ^ guess
    for seat in range(table.seats):
        if seat != workspace.guessed:
            dealt = deal_out(workspace.rng, table.aside, workspace.unknown[seat])
            table.hands[seat] += dealt
            table.aside -= dealt


@entry_point
def tidying(
    workspaces: NDArray[np.void], guesses: NDArray[np.int64], gains: NDArray[np.float64]
) -> None:
    """Add to ``gains``, by guess, how much the others' plays have cut the cost of their hands."""
    workspace: Record = workspaces[0]
    table, parts = workspace.ahead.trial[0], workspace.evaluation.moves.split
    for index in range(len(guesses)):
        workspace.ahead.trial[0] = workspace.start[0]
        _deal(workspace, guesses[index], table)
        for seat in range(table.seats):
            if workspace.unknown[seat] and workspace.spent[seat]:
                gains[index] += split(table.hands[seat], table.decks, parts)
                gains[index] -= split(table.hands[seat] - workspace.spent[seat], table.decks, parts)


@entry_point
def replay(
    policy: Network,
    workspaces: NDArray[np.void],
    guesses: NDArray[np.int64],
    worlds: NDArray[np.void],
    weighed: NDArray[np.bool_],
    fits: NDArray[np.float64],
) -> None:
    """Deal each of ``worlds`` as its guess says, and replay as many turns as ``weighed`` has.

    ``fits``, by world, seat and style, is multiplied by the chances of the turns that it marks.
    """
    workspace: Record = workspaces[0]
    for index in range(len(worlds)):
        worlds[index] = workspace.start[0]
        table: Record = worlds[index]
        _deal(workspace, guesses[index], table)
        for turn in range(len(weighed)):
            cards, code = workspace.history[turn, 0], workspace.history[turn, 1]
            if weighed[turn]:
                _fit(policy, table, workspace.evaluation, cards, fits[index, table.seat])
            make_move(table, cards, code)
