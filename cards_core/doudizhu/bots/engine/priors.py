"""The odds of a seat's hidden cards before its choices are read: from the deal, bids and suits."""

from math import comb

import numpy as np

from cards_core.doudizhu.bots.engine.hands import WILDS, pack
from cards_core.doudizhu.bots.engine.reading import CARD_STRENGTHS, known_hands
from cards_core.doudizhu.bots.engine.tells import Floats, Integers, counts_of
from cards_core.doudizhu.bots.view import View
from cards_core.doudizhu.position import LANDLORD

#: By View.keenness: what each unit of a hand's strength adds to the log-odds of its saying that.
BID_SLOPES = (-0.45, -0.55, -0.3, 0.15, 0.5, 0.9)
#: Dealt in clumps, a card is this many times as likely to be with its rank as at another seat.
CLUMPING = 10.0
#: The odds that a landlord spends the kitty's own cards first, and not any of their rank.
CAREFUL = 0.5


def prior_odds(view: View, seat: int) -> Floats:
    """By rank, the odds that ``seat`` holds each count of the hidden cards."""
    hidden, counts = _counts(view, view.hidden), np.arange(4 * view.variant.decks + 1)
    odds: Floats = np.array([[comb(cards, n) for n in counts] for cards in hidden], float)
    others = [other for other in range(len(view.left)) if other not in (view.seat, seat)]
    if view.keenness:
        slopes = [BID_SLOPES[said] for said in view.keenness]
        slope = slopes[seat] - sum(slopes[other] / len(others) for other in others)
        odds *= np.exp(slope * np.outer([*CARD_STRENGTHS, 0], counts))
    if view.variant.deals_clumps:
        # A sum over where the rank's clump went. The kitty seldom gets one.
        dealt = np.array([_counts(view, hand) for hand in known_hands(view)])[:, :, None]
        kitty = _counts(view, view.kitty)[:, None]
        dealt[LANDLORD] -= kitty
        guessed, last = dealt[seat] + counts, dealt[others[0]] + hidden[:, None] - counts
        odds *= (
            CLUMPING ** dealt[view.seat]
            + CLUMPING**guessed
            + CLUMPING**last
            + 0.2 * CLUMPING**kitty
        )
    if view.kitty_kept is not None and [LANDLORD] in ([seat], others):
        kitty, kept = _counts(view, view.kitty), _counts(view, view.kitty_kept)
        played = _counts(view, view.played[LANDLORD])
        known = _counts(view, known_hands(view)[LANDLORD])
        for rank in np.flatnonzero(kitty * played):
            for count in range(hidden[rank] + 1):
                had = known[rank] + (count if seat == LANDLORD else hidden[rank] - count)
                odds[rank, count] *= _chance_of_suits(had, played[rank], kitty[rank], kept[rank])
    return odds


def _chance_of_suits(had: int, played: int, kitty: int, kept: int) -> float:
    """Of one rank: how likely the landlord's plays were to leave ``kept`` of the kitty's cards.

    One who plays the 2♦, when the kitty had the 2♠, still holds that. Nothing is quite ruled out.
    """
    by_lot = comb(kitty, kept) * comb(had - kitty, played - kitty + kept) / comb(had, played)
    return by_lot + CAREFUL * (kept == max(kitty - played, 0)) + 1e-9


def _counts(view: View, cards: str) -> Integers:
    return counts_of(pack(cards, view.variant.wild), WILDS + 1)
