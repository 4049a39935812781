"""Finding the best of a few moves from noisy results, by dropping those that fall behind."""

import numpy as np

from cards_core.doudizhu.bots.engine.tells import Floats

#: A move drops out once it can't be expected to beat the leader by this much.
SMALLEST_GAIN = 0.022
#: How far payoffs are taken to vary even where a few play-outs all agree.
LEAST_VARIANCE = 0.05
#: So many guesses at the hidden hands tell as much as one that is drawn by its true chance.
GUESSES_A_DRAW = 20


class Race:
    """The moves that may yet be best, as indexes, and their results so far in the same worlds."""

    def __init__(self, head_starts: Floats) -> None:
        self.moves = np.arange(len(head_starts))
        self._head_starts = head_starts[:, None]
        self._results = np.empty((len(head_starts), 0))

    @property
    def leader(self) -> int:
        return int(self.moves[self._results.sum(axis=1).argmax()])

    def add(self, payoffs: Floats, guesses: int) -> None:
        """Count more payoffs, by move and world. The worlds were drawn from that many guesses."""
        results = np.hstack([self._results, payoffs + self._head_starts[self.moves]])
        leader, count = results.sum(axis=1).argmax(), results.shape[1]
        gains = results - results[leader]
        # A few worlds may not show how far a gap varies, so the leader's own spread counts too.
        unshown = 2 * (results[leader].var() + LEAST_VARIANCE) / count**2
        errors = np.sqrt(gains.var(axis=1) * (1 / count + GUESSES_A_DRAW / guesses) + unshown)
        alive = gains.mean(axis=1) + 2 * errors > SMALLEST_GAIN
        alive[leader] = True
        self.moves, self._results = self.moves[alive], results[alive]
