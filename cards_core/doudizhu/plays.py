"""The 14 kinds of play: naming a set of ranks, or saying why it is no play."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cards_core.refusal import Refusal
from cards_core.text import tidy

RANKS = "3456789TJQKA2LB"
ACE, TWO, LITTLE_JOKER, BIG_JOKER = 11, 12, 13, 14
#: How many cards of each rank a deck holds.
DECK_COUNTS = (4,) * 13 + (1, 1)
LARGEST_HAND = 20
SMALLEST_BOMB = 4

_INDEX = {rank: index for index, rank in enumerate(RANKS)}


class IllegalPlay(Refusal):
    """Ranks that make no play; the code names the rule that they break."""


class Play(NamedTuple):
    """A legal play. ``ranks`` ascend; ``low`` is the body's lowest rank, as an index of RANKS."""

    kind: str
    ranks: str
    low: int

    @property
    def tier(self) -> int:
        """Among bombs of one size the higher tier wins. Only wild cards make it other than 0."""
        return 0

    def same_shape(self, other: "Play") -> bool:
        """Whether both are of one kind and length, so that the higher body wins."""
        return self.kind == other.kind and len(self.ranks) == len(other.ranks)

    def beats(self, other: "Play") -> bool:
        if self.kind == other.kind == "bomb":
            mine, theirs = ((len(bomb.ranks), bomb.tier, bomb.low) for bomb in (self, other))
            return mine > theirs
        if self.same_shape(other):
            return self.low > other.low
        return self.kind == "rocket" or (self.kind == "bomb" and other.kind != "rocket")


class Shape(NamedTuple):
    """How a kind is built: a body of consecutive ranks, and kickers for each of those ranks."""

    width: int  # cards of each body rank
    shortest: int  # ranks in the body
    longest: int
    kickers: int = 0  # for each body rank
    kicker_width: int = 0  # 1 for single cards, 2 for pairs

    @property
    def cards_per_rank(self) -> int:
        return self.width + self.kickers * self.kicker_width


SHAPES = {
    "single": Shape(1, 1, 1),
    "pair": Shape(2, 1, 1),
    "triple": Shape(3, 1, 1),
    "triple_single": Shape(3, 1, 1, 1, 1),
    "triple_pair": Shape(3, 1, 1, 1, 2),
    "straight": Shape(1, 5, 12),
    "pair_straight": Shape(2, 3, 10),
    "plane": Shape(3, 2, 6),
    "plane_singles": Shape(3, 2, 5, 1, 1),
    "plane_pairs": Shape(3, 2, 4, 1, 2),
    "four_singles": Shape(4, 1, 1, 2, 1),
    "four_pairs": Shape(4, 1, 1, 2, 2),
    "bomb": Shape(4, 1, 1),
}
ROCKET = Play("rocket", "LB", LITTLE_JOKER)

#: Chains are as long as a landlord's 33 cards allow. A bomb may also be wider than its shape.
TWO_DECK_SHAPES = {
    **{kind: SHAPES[kind] for kind in ("single", "pair", "triple", "triple_pair", "straight")},
    "pair_straight": Shape(2, 3, 12),
    "plane": Shape(3, 2, 11),
    "plane_pairs": Shape(3, 2, 6, 1, 2),
    "bomb": SHAPES["bomb"],
}


class Pack(NamedTuple):
    """What a number of decks holds, and the plays that are made from it."""

    counts: tuple[int, ...]
    shapes: Mapping[str, Shape]
    rocket: Play


#: By the number of decks.
PACKS = {
    1: Pack(DECK_COUNTS, SHAPES, ROCKET),
    2: Pack((8,) * 13 + (2, 2), TWO_DECK_SHAPES, Play("rocket", "LLBB", LITTLE_JOKER)),
}


def count_ranks(ranks: Iterable[str], decks: int = 1) -> list[int]:
    """How many cards there are of each rank. Case, spaces and ``10`` for ``T`` don't matter."""
    if decks not in PACKS:
        raise ValueError(f"Dou Dizhu is played with 1 or 2 decks, not {decks!r}.")
    most = PACKS[decks].counts
    text = ranks if isinstance(ranks, str) else "".join(ranks)
    if not _INDEX.keys() >= set(text):
        text = tidy(text).upper().replace(" ", "").replace("10", "T")
    counts = [0] * len(RANKS)
    for rank in text:
        index = _INDEX.get(rank)
        if index is None:
            raise IllegalPlay("unknown_rank", rank=rank)
        counts[index] += 1
        if counts[index] > most[index]:
            raise IllegalPlay("too_many_of_rank", rank=rank)
    return counts


def spell(counts: Sequence[int]) -> str:
    """The ranks that ``counts`` holds, ascending."""
    return "".join([rank * count for rank, count in zip(RANKS, counts, strict=True)])


def classify(ranks: Iterable[str], decks: int = 1) -> Play:
    """The play that ``ranks`` make, in any order. Raises IllegalPlay if they make none.

    With ``decks=2`` the rules are those of the four-player game.
    """
    return _classify(spell(count_ranks(ranks, decks)), decks)


# Views, bots and replays name the same few hundred plays over and over.
@lru_cache(maxsize=4096)
def _classify(ascending: str, decks: int) -> Play:
    counts, (_, shapes, rocket) = count_ranks(ascending, decks), PACKS[decks]
    if not ascending:
        raise IllegalPlay("no_cards")
    if ascending == rocket.ranks:
        return rocket
    if max(counts) == len(ascending) >= SMALLEST_BOMB:
        return Play("bomb", ascending, _INDEX[ascending[0]])
    faults = set()
    for kind, body in _bodies(counts, shapes):
        fault = fault_of(counts, shapes[kind], body)
        if fault is None:
            return Play(kind, ascending, body.start)
        faults.add(fault)
    if _wraps_round(counts):
        faults.add("chain_past_ace")
    if ascending[3:] == ROCKET.ranks and 3 in counts:  # The jokers, mistaken for a pair.
        faults.add("kicker_both_jokers")
    if decks > 1 and _is_one_deck_play(ascending):
        faults.add("not_with_two_decks")
    raise IllegalPlay(next((code for code in _FAULTS if code in faults), "illegal_play"))


# Cards can be misread in several ways; the first of these is the likeliest to be what was meant.
_FAULTS = (
    "not_with_two_decks",
    "kicker_both_jokers",
    "kicker_extends_chain",
    "kicker_four_of_rank",
    "kicker_in_body",
    "chain_past_ace",
    "chain_too_short",
)


def _is_one_deck_play(ranks: str) -> bool:
    try:
        classify(ranks)
    except IllegalPlay:
        return False
    return True


def _bodies(counts: list[int], shapes: Mapping[str, Shape]) -> Iterator[tuple[str, range]]:
    """Each kind and body that has the right number of cards, whether legal or not."""
    size, widest = sum(counts), max(counts)
    for kind, shape in shapes.items():
        length, odd = divmod(size, shape.cards_per_rank)
        if odd or shape.width > widest or not min(shape.shortest, 2) <= length <= shape.longest:
            continue
        for low in range(len(RANKS) - length + 1):
            if counts[low] >= shape.width and min(counts[low : low + length]) >= shape.width:
                yield kind, range(low, low + length)


def fault_of(counts: list[int], shape: Shape, body: range) -> str | None:
    """The code of the rule that this reading breaks, if any."""
    kickers = [count - shape.width * (rank in body) for rank, count in enumerate(counts)]
    if shape.kicker_width == 2 and any(count % 2 for count in kickers):
        return "illegal_play"
    if len(body) > 1 and body[-1] > ACE:
        return "chain_past_ace"
    if len(body) < shape.shortest:
        # Two single cards are more likely a failed pair than the start of a straight.
        return "chain_too_short" if sum(counts) > 2 else "illegal_play"
    if any(kickers[rank] for rank in body):
        return "kicker_in_body"
    if kickers[LITTLE_JOKER] and kickers[BIG_JOKER]:
        return "kicker_both_jokers"
    if max(kickers) >= 4:
        return "kicker_four_of_rank"
    if any(0 <= rank <= ACE and kickers[rank] == 3 for rank in (body.start - 1, body.stop)):
        return "kicker_extends_chain"
    return None


def _wraps_round(counts: list[int]) -> bool:
    """Whether this would be a chain if the 2 came before the 3, as in A2345 or 223344."""
    if not (counts[TWO] and counts[0]) or counts[LITTLE_JOKER] or counts[BIG_JOKER]:
        return False
    ring = counts[: TWO + 1]
    runs = sum(1 for rank, count in enumerate(ring) if count and not ring[rank - 1])
    return runs <= 1 and set(ring) <= {0, counts[TWO]} and sum(ring) >= 5
