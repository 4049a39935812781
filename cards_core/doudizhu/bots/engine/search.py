"""The search of every variant: guess the hidden hands, and play the best moves out in them."""

from functools import cache
from itertools import cycle

import numpy as np

from cards_core.doudizhu.bots.engine.beliefs import Belief, Guesser, Worlds
from cards_core.doudizhu.bots.engine.endgames import corrected, is_near_the_end, prove
from cards_core.doudizhu.bots.engine.layout import weights_file
from cards_core.doudizhu.bots.engine.network import load_weights
from cards_core.doudizhu.bots.engine.plain_policy import move_chances
from cards_core.doudizhu.bots.engine.playouts import play_out
from cards_core.doudizhu.bots.engine.reading import packed
from cards_core.doudizhu.bots.engine.table import DOUBLING_WORTH, MOST_TURNS
from cards_core.doudizhu.bots.engine.tells import Floats
from cards_core.doudizhu.bots.view import Move, View

CANDIDATES = 4
#: A move is worth a search if the policy gives it this share of the favourite's chance.
LONG_SHOT = 2e-5
#: Guesses at the hidden hands: more with each turn, as the turns rule more of them out.
GUESSES_A_TURN, MOST_GUESSES = 100, 1300
ROUNDS, ROUND_SIZE = 10, 24  # worlds; moves that can't gain much drop out after each round
SMALLEST_GAIN = 0.01
#: Choices played before the critic judges, by round. Few are less noisy, and many less biased.
DEPTHS = (14, 8)
TEMPERATURE = 0.8
#: Payoff given for each factor of e in the policy's chance, so that noise doesn't overrule it.
TRUST = 0.008

#: A move is compared with others in these guesses, whose chances are raised to this power: no
#: person reads the other players as closely as the engine does.
REVIEW_GUESSES, REVIEW_INSIGHT = 1000, 0.3

_networks = cache(load_weights)


class Search:
    """The search of one turn. It starts from a view, so it cannot see a hidden card."""

    def __init__(self, view: View, seed: int) -> None:
        self._rng = np.random.default_rng(seed % 2**64)
        self._networks = _networks(weights_file(view.variant))
        self._view = view
        self._guesser = Guesser(view, self._networks[0], self._rng)
        self._workspaces = self._guesser.workspaces

    def belief(self, guesses: int) -> Belief:
        """Guesses at the hidden hands, with the chance of each."""
        return self._guesser.belief(guesses)

    def best(self, moves: list[Move]) -> Move:
        """The move that does best over many guesses at the hidden hands."""
        chances = move_chances(self._view, moves)
        floor = LONG_SHOT * max(chances.values())
        racing = [move for move in chances if chances[move] >= floor][:CANDIDATES]
        if len(moves if is_near_the_end(self._view) else racing) == 1:
            return racing[0]
        belief = self.belief(min(GUESSES_A_TURN * (1 + len(self._view.history)), MOST_GUESSES))
        proofs = prove(self._view, moves, belief)
        surest = max(chances, key=lambda move: proofs[move] @ belief.chances)
        racing = list(dict.fromkeys([*racing, surest]))
        drawn = self._rng.permutation(belief.draw(ROUNDS * ROUND_SIZE, self._rng))
        results = np.empty((len(racing), 0))
        for batch, depth in zip(np.split(drawn, ROUNDS), cycle(DEPTHS)):
            if len(racing) == 1:
                return racing[0]
            trust = TRUST * np.log([[max(chances[move], floor)] for move in racing])
            firsts = [packed(self._view, move) for move in racing]
            payoffs = self._play_out(firsts, belief.worlds[batch], depth, TEMPERATURE)
            payoffs = corrected(payoffs, np.array([proofs[move][batch] for move in racing]))
            results = np.hstack([results, payoffs + trust])
            leader = results.mean(axis=1).argmax()
            gains = results - results[leader]
            errors = gains.std(axis=1) / np.sqrt(gains.shape[1])
            alive = gains.mean(axis=1) + 2 * errors > SMALLEST_GAIN
            alive[leader] = True
            racing, results = [racing[index] for index in np.flatnonzero(alive)], results[alive]
        return racing[int(results.mean(axis=1).argmax())]

    def win_chances(self, moves: list[tuple[str, Move]], worlds: int) -> list[tuple[float, float]]:
        """Each move's share of wins, and the standard error of its gap from the first move's.

        A move comes with its cards. All are played out to the end, in the same worlds.
        """
        belief = self.belief(REVIEW_GUESSES)
        flattened = belief.chances**REVIEW_INSIGHT
        drawn = belief._replace(chances=flattened / flattened.sum()).draw(worlds, self._rng)
        firsts = [packed(self._view, move, cards) for cards, move in moves]
        wins = 1.0 * (self._play_out(firsts, belief.worlds[drawn], MOST_TURNS, 0.5) > 0)
        # A world that was drawn many times is still only one guess at the hands.
        by_world = [np.bincount(drawn, gaps - gaps.mean()) for gaps in wins - wins[0]]
        errors = np.linalg.norm(by_world, axis=1) / worlds
        return list(zip(wins.mean(axis=1).tolist(), errors.tolist(), strict=True))

    def _play_out(
        self, firsts: list[tuple[int, int]], worlds: Worlds, depth: int, temperature: float
    ) -> Floats:
        """What each move (a row) is worth to its maker in each world (a column); a win is 0.9."""
        payoffs, seed = np.empty((len(firsts), len(worlds))), self._rng.integers(2**63)
        for first, row in zip(firsts, payoffs, strict=True):
            self._workspaces["rng"]["state"] = seed
            play_out(
                self._networks, self._workspaces, worlds.copy(), first, depth, temperature, row
            )
        payoffs /= DOUBLING_WORTH ** worlds["bombs"]
        return payoffs
