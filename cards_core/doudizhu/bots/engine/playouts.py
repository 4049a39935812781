"""Playing a move out in guessed worlds, to see what it is worth."""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.compiling import Record
from cards_core.doudizhu.bots.engine.dealing import draw_index
from cards_core.doudizhu.bots.engine.jit import entry_point
from cards_core.doudizhu.bots.engine.lookahead import look_ahead
from cards_core.doudizhu.bots.engine.moves import list_moves
from cards_core.doudizhu.bots.engine.network import Network, judge, weigh_moves
from cards_core.doudizhu.bots.engine.table import move_to_next_choice, payoff, stake_worth
from cards_core.doudizhu.position import LANDLORD

#: In a play-out, how much each choice counts beside the one before.
TRACE = 0.94
#: It stops after so many choices, or once the critic gives a side this much: a plain win's payoff.
HORIZON, DECIDED = 20, 0.88


@entry_point
def weigh(policy: Network, workspaces: NDArray[np.void], worlds: NDArray[np.void]) -> None:
    """Leave in the workspace the moves of the first world, and the policy's chances of them."""
    evaluation: Record = workspaces[0].evaluation
    list_moves(evaluation.moves, worlds[0])
    weigh_moves(policy, worlds[0], evaluation, 1.0)


@entry_point
def play_out(
    networks: tuple[Network, Network],
    workspaces: NDArray[np.void],
    worlds: NDArray[np.void],
    first: tuple[int, int],
    to_the_end: bool,
    payoffs: NDArray[np.float64],
) -> None:
    """Play ``first`` and the choices after it in each world, and note its worth to its maker.

    That starts as the critic's word. What each look ahead finds that the critic had missed is
    added, the later the less (TD(λ)), so which move is then drawn adds little luck. A world gets
    the same random numbers for every ``first``.
    """
    workspace: Record = workspaces[0]
    evaluation, moves, seed = workspace.evaluation, workspace.evaluation.moves, workspace.rng.state
    for index in range(len(worlds)):
        table: Record = worlds[index]
        workspace.rng.state = seed + np.uint64(index)
        side = 1 if table.seat == LANDLORD else -1
        over = move_to_next_choice(table, moves, first[0], first[1])
        worth = judged = payoff(table) if over else judge(networks[1], table, evaluation)
        choices = 0
        while not over and (to_the_end or choices < HORIZON):
            expected = look_ahead(networks, table, evaluation, workspace.ahead, workspace.rng)
            worth += TRACE**choices * (expected - judged)
            move = draw_index(workspace.rng, workspace.ahead.chances, moves.count)
            judged, choices = workspace.ahead.values[move], choices + 1
            over = move_to_next_choice(table, moves, moves.cards[move], moves.codes[move])
            over |= not to_the_end and abs(judged) >= DECIDED * stake_worth(table)
        payoffs[index] = side * worth
        workspace.choices += choices
    workspace.rng.state = seed
