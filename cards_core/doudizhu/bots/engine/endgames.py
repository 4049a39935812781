"""Solving the likeliest worlds exactly, near the end of a deal.

By then the turns often leave few ways for the cards to lie. The policy plays on without knowing
that, so its play-outs miss wins that the solver finds.
"""

from contextlib import suppress

import numpy as np

from cards_core.doudizhu.bots.engine.beliefs import Belief
from cards_core.doudizhu.bots.engine.hands import unpack
from cards_core.doudizhu.bots.engine.tells import Floats
from cards_core.doudizhu.bots.view import Move, View
from cards_core.doudizhu.endgame import Solver, TooLarge
from cards_core.doudizhu.position import LANDLORD

#: In all the hands. The solver is far slower where the plays are not the classic ones.
MOST_CARDS, MOST_VARIANT_CARDS = 30, 14
WORK = 50_000  # the solver's limit for one turn: about 0.1 s
LEAST_CHANCE = 0.025  # of a world that is worth solving

#: How far a proof pulls a play-out's payoff towards a plain win or loss. A proven loss says less:
#: it assumes that the rivals see every card.
WIN_PULL, LOSS_PULL, PLAIN_WIN = 0.65, 0.3, 0.9


def is_near_the_end(view: View) -> bool:
    return sum(view.left) <= (MOST_CARDS if view.variant.has_classic_plays else MOST_VARIANT_CARDS)


def prove(view: View, moves: list[Move], belief: Belief) -> dict[Move, Floats]:
    """For each move, by world: 1 where it wins by force, -1 where it loses, 0 where unsolved."""
    proofs = np.zeros((len(moves), len(belief.chances)))
    likely = np.flatnonzero((belief.chances >= LEAST_CHANCE) & is_near_the_end(view))
    solver = Solver(WORK)
    with suppress(TooLarge):
        for world in sorted(likely, key=lambda world: -belief.chances[world]):
            hands = [unpack(hand, view.variant.wild) for hand in belief.worlds["hands"][world]]
            position = view.with_hands(hands)
            after = [position.after_legal(view.cards_of(move), move) for move in moves]
            wins = [solver.landlord_wins(each) == (view.seat == LANDLORD) for each in after]
            proofs[:, world] = np.where(wins, 1, -1)
    return dict(zip(moves, proofs, strict=True))


def corrected(payoffs: Floats, proofs: Floats) -> Floats:
    pull = WIN_PULL * (proofs > 0) + LOSS_PULL * (proofs < 0)
    result: Floats = payoffs + pull * proofs * np.maximum(PLAIN_WIN - proofs * payoffs, 0)
    return result
