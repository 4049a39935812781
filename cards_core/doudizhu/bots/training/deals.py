"""Deals to learn from. Half of them have bids, and a few of the classic ones come in clumps."""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bidding import HIGHEST_BID, MOST_ROBS
from cards_core.doudizhu.bots.engine.hands import WILD
from cards_core.doudizhu.bots.engine.reading import CARD_STRENGTHS, rules_of
from cards_core.doudizhu.bots.engine.records import TABLE
from cards_core.doudizhu.plays import RANKS
from cards_core.doudizhu.variants import Variant
from cards_core.doudizhu.wild import WILD_RANKS

CLUMPS_SHARE, BID_SHARE = 0.03, 0.5
#: In a deal of clumps, the chance that a card parts from its rank.
_LOOSE = 3 / 16
#: What a bomb adds to a hand's strength, and how far off a bidder's estimate of that is.
_BOMB, _MISJUDGEMENT = 1.1, 0.5
#: How far above the mean a bidder wants it, for a bid of 1, 2 and 3.
_BID_STRENGTHS = (0.05, 0.55, 0.9)


def deal_tables(
    variant: Variant, count: int, rng: np.random.Generator, *, is_mixed: bool = True
) -> NDArray[np.void]:
    """Tables where the landlord is to lead. Unless ``is_mixed``, none has bids or stray clumps."""
    tables, seats = np.zeros(count, TABLE), variant.seats
    for name, value in rules_of(variant).items():
        tables[name] = value
    if is_mixed and variant.has_classic_plays:
        tables["clumps"] |= rng.random(count) < CLUMPS_SHARE
    if variant.has_wild:
        tables["wild"] = rng.integers(len(WILD_RANKS), size=count)
    if variant.has_allowance:
        tables["allowance"] = np.minimum(rng.geometric(0.45, count), 1 + MOST_ROBS)

    deck = np.array([RANKS.index(card[0]) for card in variant.deck * variant.decks])
    in_clump = tables["clumps"][:, None] * rng.random((count, len(deck))) > _LOOSE
    keys = np.where(in_clump, rng.random((count, len(RANKS)))[:, deck], rng.random(in_clump.shape))
    ranks = deck[keys.argsort(axis=1)]
    cards = np.where(ranks == tables["wild"][:, None], WILD, 1 << 4 * ranks)
    dealt = seats * variant.hand_size
    held, kitty, aside = np.split(cards, [dealt, dealt + variant.kitty_size], axis=1)
    hands = rng.permuted(held.reshape(count, seats, -1).sum(axis=2), axis=1)

    bids = _keenness(hands, rng) * (rng.random((count, 1)) < BID_SHARE * is_mixed)
    bids *= bids.max(axis=1, keepdims=True) > 2  # If all passed, the first is simply the landlord.
    order = np.arange(count)[:, None], (bids.argmax(axis=1)[:, None] + np.arange(seats)) % seats
    tables["hands"][:, :seats], tables["bids"][:, :seats] = hands[order], bids[order]
    tables["kitty"], tables["aside"] = kitty.sum(axis=1), aside.sum(axis=1)
    tables["hands"][:, 0] += tables["kitty"]
    return tables


def _keenness(hands: NDArray[np.int64], rng: np.random.Generator) -> NDArray[np.int64]:
    """As View.keenness, after rough bidders have bid for points in turn."""
    counts = hands[:, :, None] >> 4 * np.arange(len(RANKS)) & 15
    strengths = counts @ CARD_STRENGTHS + _BOMB * (counts >= 4).sum(axis=2)
    strengths -= strengths.mean(axis=1, keepdims=True)
    wanted = np.searchsorted(_BID_STRENGTHS, rng.normal(strengths, _MISJUDGEMENT))
    keenness, highest = np.zeros_like(hands), np.zeros(len(hands), np.int64)
    for seat, bid in enumerate(wanted.T):
        said = np.where(bid > highest, 2 + bid, 1 + (highest > 0))
        keenness[:, seat] = said * (highest < HIGHEST_BID)
        highest = np.maximum(highest, bid)
    return keenness
