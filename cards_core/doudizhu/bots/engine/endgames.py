"""Solving the likeliest worlds exactly, near the end of a deal.

By then the turns often leave few ways for the cards to lie. The policy plays on without knowing
that, so its play-outs miss wins that the solver finds.
"""

import numpy as np

from cards_core.doudizhu.bots.engine.beliefs import Belief
from cards_core.doudizhu.bots.engine.solver import SOLVER, solve
from cards_core.doudizhu.bots.engine.tells import Floats, Integers
from cards_core.doudizhu.bots.view import View

MOST_CARDS = 32  # in all the hands
WORK = 120_000  # positions in one pass of a search: about 15 ms
#: What one move may take of it, if only one world is possible: at a first try, and at a second.
SHARES = (0.04, 0.5)
LEAST_CHANCE = 0.004  # of a world that is worth solving

#: How far a proof pulls a play-out's payoff towards a plain win or loss. It assumes that all see
#: every card, so a win says more the surer the bot is of that world.
PULL, PLAIN_WIN = 0.4, 0.9


def prove(view: View, firsts: Integers, belief: Belief) -> Floats:
    """By move and world: 1 where it wins by force, and -1 where it loses.

    An unsolved move leans the way of those that were solved in that world, if any were.
    """
    proofs = np.zeros((len(firsts), len(belief.chances)))
    if sum(view.left) <= MOST_CARDS:
        likely = np.argsort(-belief.chances, kind="stable")[: sum(belief.chances >= LEAST_CHANCE)]
        solvers, found = np.zeros(1, SOLVER), np.zeros((len(firsts), len(likely)))
        solvers["work"] = WORK
        for share in SHARES:
            limits = share * WORK * belief.chances[likely]
            solve(solvers, belief.worlds[likely], firsts, limits, found)
        # Or a move would gain in a lost world, just by being slow to solve.
        others = found.sum(axis=0) / (np.count_nonzero(found, axis=0) + 1)
        proofs[:, likely] = np.where(found, found, others)
    return proofs


def corrected(payoffs: Floats, proofs: Floats, chances: Floats) -> Floats:
    pull = PULL + (1 - PULL) * chances * (proofs == 1)
    result: Floats = payoffs + pull * proofs * np.maximum(PLAIN_WIN - np.sign(proofs) * payoffs, 0)
    return result
