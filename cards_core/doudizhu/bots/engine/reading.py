"""A variant and a seat's view, in the engine's terms."""

from typing import Any

from cards_core.doudizhu.bots.engine.hands import pack
from cards_core.doudizhu.bots.engine.layout import SEATS
from cards_core.doudizhu.bots.engine.moves import encode
from cards_core.doudizhu.bots.view import Move, View
from cards_core.doudizhu.plays import RANKS
from cards_core.doudizhu.position import LANDLORD
from cards_core.doudizhu.variants import Variant

#: Roughly what a card of each rank adds to a hand's log-odds of winning as the landlord.
CARD_STRENGTHS = (0,) * 10 + (0.17, 0.25, 0.5, 0.85, 1.55)


def rules_of(variant: Variant) -> dict[str, int]:
    """The fields of a table that the variant sets."""
    return {
        "seats": variant.seats,
        "decks": variant.decks,
        "wild": RANKS.index(variant.wild) if variant.wild else -1,
        "bomb_size": variant.doubling_bomb,
        "clumps": variant.deals_clumps,
        # With wild cards, two decks or cards set aside, the turns tell little about the hands.
        "insight": variant.has_classic_plays,
    }


def known_hands(view: View) -> list[str]:
    """By seat, the cards that it is known to have held before the first lead."""
    known = view.played
    known[view.seat] += view.hand
    known[LANDLORD] += view.landlord_holds
    return known


def opening(view: View) -> dict[str, Any]:
    """The fields of a table before the first lead. Its hands lack the view's ``hidden`` cards."""
    wild = view.variant.wild
    return {
        **rules_of(view.variant),
        "allowance": view.allowance,
        "bids": by_seat(list(view.keenness)),
        "hands": by_seat([pack(hand, wild) for hand in known_hands(view)]),
        "kitty": pack(view.kitty, wild),
    }


def by_seat(values: list[int]) -> list[int]:
    return values + [0] * (SEATS - len(values))


def packed(view: View, move: Move, cards: str | None = None) -> tuple[int, int]:
    """A move's cards and code. Unless ``cards`` are given, it is made from the view's hand."""
    return pack(view.cards_of(move) if cards is None else cards, view.variant.wild), encode(move)


def packed_history(view: View) -> list[tuple[int, int]]:
    return [packed(view, *turn) for turn in zip(view.history, view.spent, strict=True)]
