"""The card and the deck that all games share."""

import random
from collections.abc import Iterable, Iterator

from cards_core.refusal import Refusal
from cards_core.text import tidy

RANKS = "23456789TJQKA"
SUITS = "SHDC"
_SUIT_SIGNS = str.maketrans("♠♥♦♣", SUITS, " \ufe0f")


class Card(str):
    """A card, written rank then suit (``AS``, ``TD``); the jokers are ``LJ`` and ``BJ``.

    A card is its own notation, so it compares with plain strings and goes into JSON as it is.
    What people type is understood too: ``Card(" 10h ") == "TH"``.
    """

    __slots__ = ()

    def __new__(cls, text: str) -> "Card":
        card = _CARDS.get(text) or _CARDS.get(_tidy(text))
        if card is None:
            raise Refusal("unknown_card", card=text[:12])
        return card

    @property
    def rank(self) -> str:
        """One of ``RANKS``; ``L`` for the little joker and ``B`` for the big one."""
        return self[0]

    @property
    def suit(self) -> str | None:
        """One of ``SUITS``; a joker has none."""
        return None if self.is_joker else self[1]

    @property
    def is_joker(self) -> bool:
        return self[1] == "J"


def _tidy(text: str) -> str:
    return tidy(text).upper().translate(_SUIT_SIGNS).strip().replace("10", "T")


STANDARD_CARDS = tuple(str.__new__(Card, rank + suit) for rank in RANKS for suit in SUITS)
JOKERS = (str.__new__(Card, "LJ"), str.__new__(Card, "BJ"))
_CARDS: dict[str, Card] = {card: card for card in STANDARD_CARDS + JOKERS}


class Deck:
    """A pile of cards, top first. With no cards given, it holds the standard 52."""

    def __init__(self, cards: Iterable[Card] = STANDARD_CARDS) -> None:
        self._cards = list(cards)

    @classmethod
    def standard(cls, *, decks: int = 1, jokers: bool = False) -> "Deck":
        """One or more whole decks, in order."""
        return cls((STANDARD_CARDS + JOKERS if jokers else STANDARD_CARDS) * decks)

    def shuffle(self, rng: random.Random | None = None) -> "Deck":
        """Shuffle in place, by the operating system's randomness unless ``rng`` is given."""
        (rng or random.SystemRandom()).shuffle(self._cards)
        return self

    def draw(self, count: int = 1) -> list[Card]:
        """Take ``count`` cards off the top."""
        if not 0 <= count <= len(self._cards):
            raise ValueError(f"Cannot draw {count} cards from a deck of {len(self._cards)}.")
        drawn = self._cards[:count]
        del self._cards[:count]
        return drawn

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)
