"""Guessing the hidden hands from what the other players have played and passed on.

A *guess* is one other seat's unknown cards; the rest fall at random. A *world* is the table that a
guess gives. Guesses are drawn by odds that judge each rank apart: from the deal, the bids and the
``tells``. The policy, which sees whole hands, then corrects their weights (importance sampling).
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.hands import WILDS, pack
from cards_core.doudizhu.bots.engine.network import Weights
from cards_core.doudizhu.bots.engine.playouts import WORKSPACE, replay
from cards_core.doudizhu.bots.engine.reading import CARD_STRENGTHS, by_seat, opening, packed_history
from cards_core.doudizhu.bots.engine.records import TABLE, aligned_zeros
from cards_core.doudizhu.bots.engine.tells import Floats, Integers, counts_of, read_tells
from cards_core.doudizhu.bots.view import View

Worlds = NDArray[np.void]

#: Kinds of player, as the shares of their moves that follow the policy, follow a blurred copy of
#: it, and are random. Each seat is judged as all three, so one whose moves the policy can't
#: explain is read less closely.
STYLES = np.array([[0.74, 0.25, 0.01], [0.5, 0.42, 0.08], [0.1, 0.5, 0.4]])
STYLE_SHARES = np.array([0.5, 0.3, 0.2])

#: By View.keenness: what each unit of a hand's strength adds to the log-odds of its saying that.
BID_SLOPES = (0, -0.55, -0.2, 0.1, 0.4, 0.8)
#: Dealt in clumps, a card is this many times as likely to be with its rank as at another seat.
CLUMPING = 10.0
#: Only this many of the latest turns are weighed.
MOST_WEIGHED = 36

#: The tells are heeded less than in full, or a rare guess that they misjudge outweighs the rest.
TELLS_POWER = 0.8
#: The power to which the policy's correction is raised. Below 1, fewer guesses are wasted.
CORRECTION = 0.85

#: The turns are weighed in stages, and poor guesses are thinned out between them. These are the
#: shares of the guesses that enter each stage.
STAGE_SHARES = (1, 0.45, 0.3, 0.2)

#: Guesses are drawn in waves, each aimed at the ranks that the best guesses so far held.
WAVES, SMALLEST_WAVE = 3, 200
#: To aim, weights are evened out by this power, and no holding falls below this share of its odds.
AIM_POWER, AIM_FLOOR = 0.7, 0.15


class Belief(NamedTuple):
    """Different worlds, in order of the guesses' high cards, and the chance of each."""

    worlds: Worlds
    chances: Floats

    def draw(self, count: int, rng: np.random.Generator) -> NDArray[np.intp]:
        """Indexes of worlds, in proportion to their chances and evenly spread."""
        marks = (np.arange(count) + rng.random()) / count
        return np.searchsorted(np.cumsum(self.chances)[:-1], marks)


class _Dealer:
    """Draws hands of ``size`` cards, each in proportion to the product of ``odds[rank, count]``."""

    def __init__(self, odds: Floats, size: int) -> None:
        self._odds, self._size = odds, size
        # The total odds of the ranks below each one, by the cards taken from them.
        self._below = [np.eye(1, size + odds.shape[1])[0]]
        for row in odds:
            self._below.append(np.convolve(self._below[-1], row)[: size + len(row)])

    def draw(self, count: int, rng: np.random.Generator) -> Integers:
        left, guesses = np.full(count, self._size), np.zeros(count, np.int64)
        rests = np.arange(self._size + 1)[:, None] - np.arange(self._odds.shape[1])
        for rank in np.flatnonzero(self._odds[:, 1])[::-1]:
            totals = np.cumsum(self._odds[rank] * self._below[rank][rests] * (rests >= 0), axis=1)
            totals = totals[left]
            taken = (totals <= rng.random((count, 1)) * totals[:, -1:]).sum(axis=1)
            left -= taken
            guesses += taken << 4 * rank
        return guesses

    def chances(self, guesses: Integers) -> Floats:
        odds = self._odds[np.arange(len(self._odds)), _counts(guesses)]
        chances: Floats = odds.prod(axis=1) / self._below[-1][self._size]
        return chances


class Guesser:
    """What one seat can work out about the other hands. It sees only a view."""

    def __init__(self, view: View, policy: Weights, rng: np.random.Generator) -> None:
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
        workspace["turns"], workspace["salt"] = len(history), rng.integers(2**63)
        workspace["history"][: len(history)] = np.reshape(np.array(history, np.int64), (-1, 2))

    def _odds_before_play(self) -> Floats:
        """By rank, the odds of each count in a guess, from the way of dealing and the bids."""
        view, workspace = self._view, self.workspaces[0]
        hidden, counts = _counts(workspace["hidden"]), np.arange(4 * view.variant.decks + 1)
        odds: Floats = np.array([[comb(cards, n) for n in counts] for cards in hidden], float)
        others = [seat for seat in range(len(view.left)) if seat not in (view.seat, self._seat)]
        if view.keenness:
            slopes = [BID_SLOPES[said] for said in view.keenness]
            slope = slopes[self._seat] - sum(slopes[seat] / len(others) for seat in others)
            odds *= np.exp(slope * np.outer([*CARD_STRENGTHS, 0], counts))
        if view.variant.deals_clumps:
            # A sum over where the rank's clump went. The kitty seldom gets one.
            start = workspace["start"][0]
            dealt, kitty = _counts(start["hands"])[:, :, None], _counts(start["kitty"])[:, None]
            dealt[0] -= kitty
            guessed, last = dealt[self._seat] + counts, dealt[others[0]] + hidden[:, None] - counts
            seats = CLUMPING ** dealt[view.seat] + CLUMPING**guessed + CLUMPING**last
            odds *= seats + 0.2 * CLUMPING**kitty
        return odds

    def belief(self, count: int) -> Belief:
        """What ``count`` guesses show."""
        view, odds = self._view, self._odds_before_play()
        turns = [turn for turn in range(len(view.history)) if turn % len(view.left) != view.seat]
        told = np.zeros((len(turns), *odds.shape))
        if view.variant.has_classic_plays:
            told[:, :WILDS] = TELLS_POWER * read_tells(view).log_odds()
        odds *= np.exp(told.sum(axis=0))
        log_odds = dict(list(zip(turns, told, strict=True))[-MOST_WEIGHED:])
        waves = min(WAVES, 1 + count // SMALLEST_WAVE)
        each, dealers = max(count // waves, 1), [_Dealer(odds, self._size)]
        tried = guesses = np.zeros(0, np.int64)
        corrections = np.zeros(0)
        for wave in range(waves):
            drawn = dealers[-1].draw(each, self._rng)
            if not wave:
                expected = _shares(drawn, np.ones(each), odds) + 0.5 / each
            fresh = np.setdiff1d(drawn, tried)
            tried = np.union1d(tried, fresh)
            kept, corrected = self._weigh(fresh, log_odds, each)
            guesses, corrections = np.append(guesses, kept), np.append(corrections, corrected)
            chances = [dealer.chances(guesses) for dealer in dealers]
            # A guess stands for those like it that weren't drawn: the rarer it is, the more.
            weights = chances[0] * corrections / -np.expm1(-each * np.sum(chances, axis=0))
            if wave < waves - 1:
                found = _shares(guesses, weights**AIM_POWER, odds)
                dealers.append(_Dealer(odds * (found / expected + AIM_FLOOR), self._size))
        order = np.argsort(guesses)
        return Belief(self._replay(guesses[order], [])[0], weights[order] / weights.sum())

    def _weigh(
        self, guesses: Integers, log_odds: dict[int, Floats], count: int
    ) -> tuple[Integers, Floats]:
        """The guesses that outlast the thinning, and the factor that corrects each one's odds."""
        # By guess, seat and style: the chance of the turns so far, over what the tells gave them.
        seats = len(self._view.left)
        fits = np.ones((len(guesses), seats, len(STYLES)))
        stands_for = np.ones(len(guesses))
        for stage, share in zip(self._stages(list(log_odds)), STAGE_SHARES, strict=True):
            if len(guesses) > share * count + 1:
                kept = _survival(stands_for * _correction(fits), share * count)
                alive = self._rng.random(len(kept)) < kept
                guesses, fits, stands_for = guesses[alive], fits[alive], (stands_for / kept)[alive]
            chances = self._replay(guesses, stage)[1]
            counts = _counts(guesses)
            for turn in stage:
                told = np.exp(log_odds[turn][np.arange(WILDS + 1), counts].sum(axis=1))
                fits[:, turn % seats] *= chances[:, turn] @ STYLES.T / told[:, None]
        return guesses, stands_for * _correction(fits)

    def _stages(self, turns: list[int]) -> list[list[int]]:
        """The turns in the order to weigh them. Leads go last: they have most moves to score."""
        history, others = self._view.history, len(self._view.left) - 1
        leads = [turn for turn in turns if not any(history[max(turn - others, 0) : turn])]
        follows = [turn for turn in reversed(turns) if turn not in leads]
        half = (len(follows) + 1) // 2
        return [follows[:half], follows[half:], leads[1::2], leads[::2]]

    def _replay(self, guesses: Integers, turns: list[int]) -> tuple[Worlds, Floats]:
        """Each guess's world, and the chances in it of the moves made at those turns."""
        weighed = np.zeros(len(self._view.history), bool)
        weighed[turns] = True
        worlds, chances = np.zeros(len(guesses), TABLE), np.ones((len(guesses), len(weighed), 3))
        replay(self._policy, self.workspaces, guesses, worlds, weighed, chances)
        return worlds, chances


def _counts(packed: int | Integers) -> Integers:
    return counts_of(packed, WILDS + 1)


def _shares(guesses: Integers, weights: Floats, odds: Floats) -> Floats:
    """By rank and count, as in ``odds``, the share of the weight on guesses that hold so many."""
    holds = _counts(guesses)[:, :, None] == np.arange(odds.shape[1])
    shares: Floats = np.tensordot(weights / weights.sum(), holds, axes=1)
    return shares


def _correction(fits: Floats) -> Floats:
    correction: Floats = (fits @ STYLE_SHARES).prod(axis=1) ** CORRECTION
    return correction


def _survival(weights: Floats, wanted: float) -> Floats:
    """The chance with which to keep each guess, so that about ``wanted`` stay. The best does."""
    scale = 1 / weights.max()
    for _ in range(4):
        scale *= max(1, wanted / np.minimum(scale * weights, 1).sum())
    chances: Floats = np.minimum(scale * weights * (1 + 1e-9), 1)
    return chances
