"""Guessing the hidden hands from what the other players have played and passed on.

A *guess* is one other seat's unknown cards; the rest fall at random. A *world* is the table that a
guess gives. Guesses are drawn by odds that judge each rank apart: the ``priors`` and the ``tells``.
Most are thinned out by a quick look at the whole hands. The policy then corrects the weights of the
rest (importance sampling), and the hands nearest to the best of them are tried too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.hands import WILDS, pack
from cards_core.doudizhu.bots.engine.network import Network
from cards_core.doudizhu.bots.engine.priors import prior_odds
from cards_core.doudizhu.bots.engine.reading import by_seat, opening, packed_history
from cards_core.doudizhu.bots.engine.records import TABLE, WORKSPACE, aligned_zeros
from cards_core.doudizhu.bots.engine.replays import STYLES, replay, tidying
from cards_core.doudizhu.bots.engine.tells import Floats, Integers, counts_of, read_tells
from cards_core.doudizhu.bots.view import View

Worlds = NDArray[np.void]

#: Each seat is judged as all the STYLES, so one that the policy can't explain is read less closely.
STYLE_SHARES = np.array([0.6, 0.35, 0.05])

#: Only this many of the latest turns are weighed.
MOST_WEIGHED = 36

#: The power to which the policy's correction is raised. The tells keep the rest of the say: the two
#: together read a stranger better than either does.
CORRECTION = 0.85

#: The turns are weighed in stages, and poor guesses are thinned out before each. These are the
#: shares of the guesses that enter each stage.
STAGE_SHARES = (0.18, 0.1, 0.07, 0.05)
#: What thinning adds to a guess's log-odds for each unit of ``tidying``. That is quick to work out,
#: and knows what the tells can't: players seldom break up a straight.
TIDYING = 0.07

#: The hands that differ by one card from this many of the best guesses are tried next.
BEST_FEW = 6
#: They are thinned out as so many drawn guesses would be.
CLIMB_SIZE = 1000
#: The draws that such hands must be worth. Where hands are many, a guess stands for far more.
LEAST_NEAR = 0.1

_GOLDEN_RATIO = (1 + 5**0.5) / 2


class Belief(NamedTuple):
    """Different worlds, in order of the guesses' high cards, and the chance of each."""

    worlds: Worlds
    chances: Floats

    def draw(self, count: int, rng: np.random.Generator) -> NDArray[np.intp]:
        """Indexes of worlds, in proportion to their chances. Every first few are well spread."""
        marks = (np.arange(count) * _GOLDEN_RATIO + rng.random()) % 1
        return np.searchsorted(np.cumsum(self.chances)[:-1], marks)


class _Dealer:
    """Draws hands of ``size`` cards, each in proportion to the product of ``odds[rank, count]``."""

    def __init__(self, odds: Floats, size: int) -> None:
        self._odds, self._size = odds, size
        # The total odds of the ranks below each one, by the cards taken from them.
        below = [np.eye(1, size + odds.shape[1])[0]]
        for row in odds:
            below.append(np.convolve(below[-1], row)[: size + len(row)])
        self._total = below[-1][size]
        # By rank, rising marks: those from n to n + 1 share out the counts, with n still to take.
        left = np.arange(size + 1)[:, None]
        rests = left - np.arange(odds.shape[1])
        sums = np.cumsum(odds[:, None] * np.array(below[:-1])[:, rests] * (rests >= 0), axis=2)
        self._marks = left + sums / np.maximum(sums[:, :, -1:], 1e-300)

    def draw(self, count: int, rng: np.random.Generator) -> Integers:
        left, guesses = np.full(count, self._size), np.zeros(count, np.int64)
        for rank in np.flatnonzero(self._odds[:, 1])[::-1]:
            places = np.searchsorted(self._marks[rank].ravel(), left + rng.random(count), "right")
            taken = places % self._odds.shape[1]
            left -= taken
            guesses += taken << 4 * rank
        return guesses

    def chances(self, guesses: Integers) -> Floats:
        chances: Floats = _of_each(self._odds, guesses).prod(axis=1) / self._total
        return chances


class Guesser:
    """What one seat can work out about the other hands. It sees only a view."""

    def __init__(self, view: View, policy: Network, rng: np.random.Generator) -> None:
        self._view, self._policy, self._rng = view, policy, rng
        unknown, history = view.unknown, packed_history(view)
        # The tells are about the next seat. With four, the largest hand gives the most guesses.
        self._seat = int(np.argmax(unknown)) if len(unknown) > 3 else view.next_seat
        self._size = unknown[self._seat]
        self.workspaces = aligned_zeros((1,), WORKSPACE)
        workspace = self.workspaces[0]
        for name, value in opening(view).items():
            workspace["start"][name] = value
        workspace["unknown"], workspace["guessed"] = by_seat(unknown), self._seat
        workspace["hidden"] = pack(view.hidden, view.variant.wild)
        workspace["spent"] = by_seat([pack(cards, view.variant.wild) for cards in view.played])
        workspace["salt"] = rng.integers(2**63)
        workspace["history"][: len(history)] = np.reshape(np.array(history, np.int64), (-1, 2))

    def belief(self, count: int) -> Belief:
        """What ``count`` guesses show."""
        view, odds = self._view, prior_odds(self._view, self._seat)
        turns = [turn for turn in range(len(view.history)) if turn % len(view.left) != view.seat]
        told = np.zeros((len(turns), *odds.shape))
        if view.variant.has_classic_plays:
            told[:, :WILDS] = read_tells(view).log_odds()
        odds *= np.exp(told.sum(axis=0))
        log_odds = dict(list(zip(turns, told, strict=True))[-MOST_WEIGHED:])
        dealer = _Dealer(odds, self._size)
        drawn, climbed = np.unique(dealer.draw(count, self._rng)), np.zeros(0, np.int64)

        def standing(of: Integers) -> Floats:
            """A drawn guess stands for those like it that weren't: the rarer it is, the more."""
            chances = dealer.chances(of)
            return chances / np.where(np.isin(of, climbed), 1, -np.expm1(-count * chances))

        guesses, corrections = self._weigh(drawn, standing(drawn), log_odds, count)
        best = np.argsort(-standing(guesses) * corrections, kind="stable")[:BEST_FEW]
        for near in map(self._neighbourhood, guesses[best]):
            if count * dealer.chances(near).sum() >= LEAST_NEAR:
                climbed = np.union1d(climbed, near)
        fresh = np.setdiff1d(climbed, drawn, assume_unique=True)
        kept, corrected = self._weigh(fresh, standing(fresh), log_odds, min(count, CLIMB_SIZE))
        guesses, corrections = np.append(guesses, kept), np.append(corrections, corrected)
        weights, order = standing(guesses) * corrections, np.argsort(guesses)
        return Belief(self.worlds(guesses[order]), weights[order] / weights.sum())

    def _neighbourhood(self, guess: int) -> Integers:
        """The guess, and those with one of its cards exchanged for another of the hidden ones."""
        held, hidden = _counts(guess), _counts(self.workspaces[0]["hidden"])
        given, taken = np.nonzero(np.outer(held > 0, held < hidden))
        return np.union1d(guess - (1 << 4 * given) + (1 << 4 * taken), guess)

    def _weigh(
        self, guesses: Integers, standing: Floats, log_odds: dict[int, Floats], count: int
    ) -> tuple[Integers, Floats]:
        """The guesses that outlast the thinning, and the factor that corrects each one's odds."""
        # By guess, seat and style: the chance of the turns so far, over what the tells gave them.
        fits = np.ones((len(guesses), len(self._view.left), len(STYLES)))
        survival, tidied = np.ones(len(guesses)), np.zeros(len(guesses))
        tidying(self.workspaces, guesses, tidied)
        promise = standing * np.exp(TIDYING * tidied)
        for stage, share in zip(self._stages(list(log_odds)), STAGE_SHARES, strict=True):
            if not stage or not len(guesses):
                continue
            if len(guesses) > share * count + 1:
                kept = _survival(promise * _correction(fits) / survival, share * count)
                alive = self._rng.random(len(kept)) < kept
                guesses, promise, fits = guesses[alive], promise[alive], fits[alive]
                survival = (survival * kept)[alive]
            self._replay(guesses, np.bincount(stage) > 0, fits)
            told = np.sum([log_odds[turn] for turn in stage], axis=0)
            fits[:, 0] /= np.exp(_of_each(told, guesses).sum(axis=1, keepdims=True))
        return guesses, _correction(fits) / survival

    def _stages(self, turns: list[int]) -> list[list[int]]:
        """The turns in the order to weigh them. Leads go last: they have most moves to score."""
        history, others = self._view.history, len(self._view.left) - 1
        leads = [turn for turn in turns if not any(history[max(turn - others, 0) : turn])]
        follows = [turn for turn in reversed(turns) if turn not in leads]
        half = (len(follows) + 1) // 2
        return [follows[:half], follows[half:], leads[1::2], leads[::2]]

    def worlds(self, guesses: Integers) -> Worlds:
        """The table as it now stands, for each guess."""
        return self._replay(guesses, np.zeros(len(self._view.history), bool), np.ones((0, 0, 0)))

    def any_world(self) -> Worlds:
        guess = pack(self._view.hidden[: self._size], self._view.variant.wild)
        return self.worlds(np.array([guess]))

    def _replay(self, guesses: Integers, weighed: NDArray[np.bool_], fits: Floats) -> Worlds:
        worlds = np.empty(len(guesses), TABLE)
        replay(self._policy, self.workspaces, guesses, worlds, weighed, fits)
        return worlds


def _of_each(by_count: Floats, guesses: Integers) -> Floats:
    """By guess and rank, the entry for the count that it holds."""
    return by_count[np.arange(WILDS + 1), _counts(guesses)]


def _counts(packed: int | Integers) -> Integers:
    return counts_of(packed, WILDS + 1)


def _correction(fits: Floats) -> Floats:
    correction: Floats = (fits @ STYLE_SHARES).prod(axis=1) ** CORRECTION
    return correction


def _survival(weights: Floats, wanted: float) -> Floats:
    """The chance with which to keep each guess, so that about ``wanted`` stay. The best does."""
    weights = weights**0.8  # Evened out, as the turns still to be weighed may upset their order.
    scale = 1 / weights.max()
    for _ in range(4):
        scale *= max(1, wanted / np.minimum(scale * weights, 1).sum())
    chances: Floats = np.minimum(scale * weights * (1 + 1e-9), 1)
    return chances
