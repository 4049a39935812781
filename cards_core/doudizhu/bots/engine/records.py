"""The structs that compiled code works in, as numpy types."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cards_core.doudizhu.bots.engine.layout import SEATS, WIDTH
from cards_core.doudizhu.bots.engine.moves import MOST_MOVES
from cards_core.doudizhu.bots.engine.table import MOST_TURNS

RNG = np.dtype([("state", "u8")])

#: The result of ``hands.split``, and its scratch space. ``chains`` holds CHAIN_BITS for each
#: straight or pair straight: width, length and lowest rank, four bits each. ``loose`` is the rest.
SPLIT = np.dtype([("loose", "i8"), ("chains", "i8"), ("stack", "i8", (512, 3))])

FACTS = np.dtype([("count", "i4"), ("rows", "i4", 207)])

MOVES = np.dtype(
    [
        ("count", "i8"),
        ("cards", "i8", MOST_MOVES + 1),
        ("codes", "i8", MOST_MOVES + 1),
        ("pool", "i8", 16),
        ("split", SPLIT),
    ]
)

TABLE = np.dtype(
    [
        # What the variant says.
        ("seats", "i8"),
        ("decks", "i8"),
        ("wild", "i8"),  # the wild rank, or -1
        ("bomb_size", "i8"),  # the fewest cards of a bomb that doubles the stake
        ("clumps", "i8"),  # whether the cards were dealt without a shuffle
        ("insight", "i8"),  # whether good players come to know much of the other hands
        # The deal.
        ("allowance", "i8"),
        ("bids", "i8", SEATS),  # as View.keenness
        ("hands", "i8", SEATS),
        ("aside", "i8"),  # the cards that were dealt to nobody
        ("played", "i8", SEATS),
        ("kitty", "i8"),  # the kitty's cards that the landlord must still hold
        ("seat", "i8"),  # whose turn it is
        ("to_beat", "i8"),  # a move's code; PASS when leading
        ("passes", "i8"),  # since that move
        ("bombs", "i8"),
        ("landlord_plays", "i8"),
        ("leads", "i8", SEATS),  # each seat's latest lead
        ("let_by", "i1", (SEATS, 16)),  # by kind, 1 + the rival's rank that a seat last passed on
    ]
)

#: One use of a network. Layer 0 is the situation's, and two more follow for each option.
EVALUATION = np.dtype(
    [
        ("layers", "i2", (3 + 2 * MOST_MOVES, WIDTH)),
        ("scores", "f8", MOST_MOVES + 1),
        ("situation", FACTS),
        ("options", FACTS, MOST_MOVES + 1),
        ("moves", MOVES),
        ("padding", "i8", 5),  # to whole cache lines
    ]
)

#: By move, the result of ``look_ahead``. All three are 0 for a move that was not judged.
LOOKAHEAD = np.dtype(
    [
        ("evaluation", EVALUATION),
        ("trial", TABLE, (1,)),
        ("values", "f8", MOST_MOVES + 1),  # the landlord's payoff after it
        ("weights", "f8", MOST_MOVES + 1),  # the policy's chance, over the chance of being judged
        ("chances", "f8", MOST_MOVES + 1),  # that a good player makes it
    ]
)

#: One search's input and scratch space.
WORKSPACE = np.dtype(
    [
        ("evaluation", EVALUATION),
        ("ahead", LOOKAHEAD),
        ("rng", RNG),
        ("start", TABLE, (1,)),  # before the first lead, with the cards whose holders are known
        ("unknown", "i8", SEATS),  # how many more each seat holds
        ("hidden", "i8"),  # the cards that those come from
        ("guessed", "i8"),  # the seat whose unknown cards a guess names
        ("salt", "i8"),
        ("choices", "i8"),  # made in all its play-outs so far
        ("spent", "i8", SEATS),  # the cards that each seat has played
        ("history", "i8", (MOST_TURNS, 2)),  # cards and code
    ]
)


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, without which wide loads take twice as long."""
    length = int(np.prod(shape)) * np.dtype(dtype).itemsize
    memory = np.zeros(length + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + length].view(dtype).reshape(shape)
