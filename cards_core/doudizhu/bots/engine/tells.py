"""What each turn says about the cards that its player kept, by a learned table of log-odds.

A seat that answers a 5 with a king is unlikely to hold a lone 9. For each turn and rank, the facts
pick a few rows of the table. Their sum is the log-odds of holding 0 to 4 cards of that rank.
"""

from functools import cache
from math import comb, prod
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.hands import pack
from cards_core.doudizhu.bots.engine.moves import KINDS, PAIR, PASS, encode
from cards_core.doudizhu.bots.view import View
from cards_core.doudizhu.plays import ACE, RANKS
from cards_core.doudizhu.position import LANDLORD

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

TELLS_FILE = Path(__file__).with_name("tells.npz")

COUNTS = np.arange(5)
_RANKS = np.arange(len(RANKS))
_WAYS = np.array([[comb(cards, count) for count in COUNTS] for cards in COUNTS], float)

#: How many values each fact takes.
_FACTS = {
    "turn": 9,  # the seat; and whether it leads, follows the last player or the one before
    "duty": 3,  # leading, following a rival, or following a partner
    "kind": len(KINDS),  # of the play made, or passed on
    "small": 3,  # that kind as single, pair or other
    "low": len(RANKS),  # and its lowest rank
    "rank": len(RANKS),
    "place": 21,  # where the rank lies, against the play to beat and the play made
    "kicker": 4,  # and against the highest kicker
    "left": 6,
    "rival_left": 6,
    "later": 5,  # cards of the rank that the seat has played since
    "chain": 3,  # the rank fits no straight that the seat could have held, one or two, or more
    "left_now": 6,
}
#: The facts that are crossed to pick each row.
_CROSSES = (
    ("turn", "kind", "place"),
    ("duty", "kind", "place", "rank"),
    ("duty", "kind", "place", "left"),
    ("turn", "small", "place", "rival_left"),
    ("turn", "small", "low", "rank"),
    ("kind", "kicker", "rank"),
    ("duty", "small", "place", "later", "chain"),
    ("duty", "small", "place", "left", "left_now"),
)
_SHAPES = [tuple(_FACTS[name] for name in cross) for cross in _CROSSES]
_FIRST_ROWS = np.cumsum([0, *map(prod, _SHAPES)])
ROWS = int(_FIRST_ROWS[-1])


class Tells(NamedTuple):
    """The other seats' turns, as evidence of how the hidden cards are shared out."""

    ways: Floats  # by rank: the ways in which the next seat can hold 0 to 4 of the hidden cards
    rows: Integers  # by turn and rank: the rows of the table
    kept: Integers  # by turn, rank and the next seat's count: what the turn's player then kept

    def log_odds(self) -> Floats:
        """By turn and rank, what the turn says for the next seat's holding 0 to 4 hidden cards."""
        return np.take_along_axis(_table()[self.rows].sum(axis=2), self.kept, axis=2)


@cache
def _table() -> Floats:
    with np.load(TELLS_FILE) as arrays:
        table: Floats = arrays["table"] * arrays["scale"]
    return table


def counts_of(packed: int | Integers, ranks: int = len(RANKS)) -> Integers:
    """How many cards of each rank a packed hand holds, on a new last axis."""
    counts: Integers = np.asarray(packed)[..., None] >> 4 * np.arange(ranks) & 15
    return counts


def read_tells(view: View) -> Tells:
    """It knows only the classic plays."""
    hidden, kitty = counts_of(pack(view.hidden)), counts_of(pack(view.landlord_holds))
    columns = np.array(_others_turns(view), np.int64).reshape(-1, 9).T
    seat, turn, duty, top, code, left, rival_left = columns[:7, :, None]
    cards, later = counts_of(columns[7]), counts_of(columns[8])
    known = later + kitty * (seat == LANDLORD)

    is_pass = code == PASS
    shown = np.where(is_pass, top, code)
    kind, length, low = shown >> 8, shown >> 4 & 15, shown & 15
    high = low + length - 1
    is_kicker = (cards > 0) & ((low > _RANKS) | (high < _RANKS))
    against_play = 1 + sum(edge <= _RANKS for edge in (low - 1, low, high + 1, high + 2))
    against_top = np.where(top == PASS, 2, 1 + np.sign(_RANKS - (top & 15)))
    kicker = np.where(is_kicker, _RANKS, -1).max(axis=1, keepdims=True, initial=-1)
    facts = {
        "turn": turn,
        "duty": duty,
        "kind": kind,
        "small": np.minimum(kind - 1, PAIR),
        "low": low,
        "rank": _RANKS,
        "place": 7 * against_top + np.where(is_pass, 0, np.where(is_kicker, 6, against_play)),
        "kicker": np.where(kicker < 0, 0, 2 + np.sign(_RANKS - kicker)),
        "left": _few(left),
        "rival_left": _few(rival_left),
        "later": later,
        "chain": np.searchsorted([1, 3], _straights(known + hidden > 0), side="right"),
        "left_now": _few(np.array(view.left)[seat]),
    }
    rows = [
        first + np.ravel_multi_index([facts[name] for name in cross], shape)
        for cross, shape, first in zip(_CROSSES, _SHAPES, _FIRST_ROWS, strict=False)
    ]
    held = np.where(seat[:, :, None] == view.next_seat, COUNTS, hidden[:, None] - COUNTS)
    return Tells(_WAYS[hidden], np.stack(rows, axis=2), np.clip(held + known[:, :, None], 0, 4))


def _others_turns(view: View) -> list[tuple[int, ...]]:
    """The public facts of each turn of the other two seats."""
    cards = [pack(move.ranks) if move else 0 for move in view.history]
    later = [sum(cards[seat::3]) for seat in range(3)]
    left, top, passes = [20, 17, 17], PASS, 0
    turns: list[tuple[int, ...]] = []
    for number, move in enumerate(view.history):
        seat, code = number % 3, encode(move)
        later[seat] -= cards[number]
        left[seat] -= len(move.ranks) if move else 0
        if seat != view.seat:
            owner = (seat + 2 - passes) % 3
            turn = 3 * seat + (0 if top == PASS else 1 + passes)
            duty = 0 if top == PASS else 1 if LANDLORD in (seat, owner) else 2
            rival_left = min(left[1:]) if seat == LANDLORD else left[LANDLORD]
            facts = seat, turn, duty, top, code, left[seat], rival_left
            turns.append((*facts, cards[number], later[seat]))
        top, passes = (code, 0) if move else (PASS, 0) if passes else (top, 1)
    return turns


def _few(cards: Integers) -> NDArray[np.intp]:
    return np.searchsorted([1, 2, 4, 7, 11], cards)


def _straights(possible: NDArray[np.bool_]) -> Integers:
    """By turn and rank, how many straights of five pass through it within the possible ranks."""
    lows = np.arange(ACE - 3)[:, None]
    straights = ((lows <= _RANKS) & (lows + 5 > _RANKS)).astype(np.int64)
    through: Integers = (possible @ straights.T == 5) @ straights
    return through
