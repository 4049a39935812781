"""A shuffle that players can check: it follows from the server's secret and their own values."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from cards_core.doudizhu.variants import CLASSIC, Variant
from cards_core.doudizhu.wild import WILD_RANKS

#: In a deal of clumps, a card parts from its rank if its key starts with one of these hex digits.
_LOOSE = "012"


class Seed(NamedTuple):
    secret: str = ""
    # By seat. A player who gave none has "".
    values: tuple[str, ...] = ("", "", "")


def commitment(secret: str) -> str:
    """What is shown before the deal, so that the secret cannot change after it."""
    return _sha256(secret)


def shuffled(seed: Seed, redeals: int, variant: Variant = CLASSIC) -> list[str]:
    """The cards, in the order of their keys. But for clumps, every order is equally likely."""
    key, deck = _keys(seed, redeals), variant.deck
    if variant.deals_clumps:
        clumps = {card: card if key(card)[0] in _LOOSE else card[0] for card in deck}
        return sorted(deck, key=lambda card: key(f"clump:{clumps[card]}") + key(card))
    if variant.decks == 1:
        return sorted(deck, key=key)
    keyed = [(key(f"{card}:{copy}"), card) for copy in range(variant.decks) for card in deck]
    return [card for _, card in sorted(keyed)]


def dealt(
    seed: Seed, redeals: int, variant: Variant = CLASSIC
) -> tuple[list[list[str]], list[str]]:
    """The hands, by seat, and the kitty."""
    cards, size = shuffled(seed, redeals, variant), variant.hand_size
    piles = list(range(variant.seats))
    if variant.deals_clumps:
        # A cut can part a clump, and the middle pile has two cuts: no seat may always get it.
        key = _keys(seed, redeals)
        piles.sort(key=lambda pile: key(f"pile:{pile}"))
    kitty = cards[len(piles) * size :][: variant.kitty_size]
    return [cards[pile * size : (pile + 1) * size] for pile in piles], kitty


def wild_rank(seed: Seed, redeals: int) -> str:
    key = _keys(seed, redeals)
    return min(WILD_RANKS, key=lambda rank: key(f"wild:{rank}"))


def _keys(seed: Seed, redeals: int) -> Callable[[str], str]:
    prefix = ":".join((seed.secret, *seed.values, str(redeals)))
    return lambda name: _sha256(f"{prefix}:{name}")


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
