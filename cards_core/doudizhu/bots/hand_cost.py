"""Splits a hand into the plays that shed it best. A cost of about 10 is one turn that it needs."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cards_core.doudizhu.plays import ACE, LITTLE_JOKER, PACKS, RANKS, SMALLEST_BOMB, TWO
from cards_core.doudizhu.variants import CLASSIC, Variant

# By decks and rank, for 0 to 3 cards. High cards win the lead back, so they cost less than 0.
_GROUPS = {
    1: (
        *((0, 14 - rank, 13 - 1.1 * rank, 13 - 1.1 * rank) for rank in range(TWO)),
        (0, -2, -6, -7),
        (0, -5),
        (0, -8),
    ),
    2: (
        *((0, 14 - 0.8 * rank, 13 - 0.9 * rank, 12 - 1.1 * rank) for rank in range(TWO)),
        (0, 1, -3, -6),
        (0, -3, -7),
        (0, -6, -11),
    ),
}
_ROCKET = {1: -20, 2: -30}
_BOMB = {1: -16, 2: -9}
_EACH_CARD_PAST_FOUR = -5
_SOFT_BOMB = -13
_WILD_BOMB = -36
#: A wild card that has no use yet can fill any gap later.
_SPARE_WILD = -5
#: For a chain from the 3, by its width. A higher one costs less.
_CHAINS = {1: 8, 2: 6, 3: 3}
_SHORTEST = {1: 5, 2: 3, 3: 2}
_MOST_WILDS_IN_CHAIN = 2
#: About what a triple saves by taking a kicker along, by decks.
_KICKER = {1: -8, 2: -7}


class Group(NamedTuple):
    """``length`` ranks in a row, with ``width`` cards of each."""

    low: int
    length: int
    width: int
    cost: float


class Plan(NamedTuple):
    cost: float
    #: What is played in a turn of its own: kickers and spare wild cards are left out.
    groups: tuple[Group, ...]
    #: The singles and pairs that are worth shedding as kickers, the worst first.
    loose: tuple[Group, ...]


def split_wilds(hand: str, variant: Variant) -> tuple[bytes, int]:
    """The counts of the plain cards by rank, and the number of wild cards."""
    plain = hand.replace(variant.wild, "") if variant.wild else hand
    return bytes(map(plain.count, RANKS)), len(hand) - len(plain)


def hand_cost(hand: str, variant: Variant = CLASSIC, kept: int = 0) -> float:
    """How hard a hand is to get rid of, but for the ``kept`` cards that suit it worst."""
    cost, groups, loose = plan(hand, variant)
    for group in loose if kept else ():
        if group in groups and group.width <= kept:
            cost, kept = cost - group.cost, kept - group.width
    return cost


def plan(hand: str, variant: Variant = CLASSIC) -> Plan:
    return _plan(*split_wilds(hand, variant), variant.decks)


@lru_cache(maxsize=4096)
def _plan(counts: bytes, wilds: int, decks: int) -> Plan:
    cost, groups = _cheapest(counts, wilds, decks)
    widths = [shape.kicker_width for shape in PACKS[decks].shapes.values()]
    loose = [g for g in groups if g.length == 1 and g.width in widths and g.cost > 0]
    loose.sort(key=lambda group: -group.cost)
    triples = sum(group.length for group in groups if group.width == 3)
    kickers = loose[:triples]
    cost -= triples * _KICKER[decks] + sum(group.cost for group in kickers)
    return Plan(cost, tuple(group for group in groups if group not in kickers), tuple(loose))


@lru_cache(maxsize=30_000)
def _cheapest(counts: bytes, wilds: int, decks: int) -> tuple[float, tuple[Group, ...]]:
    """The best split of the highest ``len(counts)`` ranks. Each choice is about the lowest."""
    rank = len(RANKS) - len(counts)
    if rank == LITTLE_JOKER:
        return _jokers(counts, wilds, decks)
    best: tuple[float, tuple[Group, ...]] | None = None
    for group, rest, used in _openings(counts, rank, wilds, decks):
        cost, groups = _cheapest(rest, wilds - used, decks)
        if group.width:
            cost += group.cost + (group.width == 3) * group.length * _KICKER[decks]
            groups = (group, *groups)
        if best is None or cost < best[0]:
            best = cost, groups
    assert best
    return best


def _openings(
    counts: bytes, rank: int, wilds: int, decks: int
) -> Iterator[tuple[Group, bytes, int]]:
    """Each group that the lowest rank can start, the counts left, and the wild cards it takes."""
    held = counts[0]
    yield Group(rank, 1, held, _group_cost(rank, held, decks)), counts[1:], 0
    for used in range(1, min(wilds, SMALLEST_BOMB - held) + 1) if held else ():
        width = held + used
        is_bomb = width == SMALLEST_BOMB
        cost = _SOFT_BOMB - 0.15 * rank if is_bomb else _GROUPS[decks][rank][width]
        yield Group(rank, 1, width, cost), counts[1:], used
    for width, shortest in _SHORTEST.items():
        # A chain starts with a wild card only where it can't end with one.
        if not held and rank + shortest - 1 != ACE:
            continue
        rest, used = bytearray(counts), 0
        for index in range(ACE + 1 - rank):
            used += max(width - rest[index], 0)
            if used > min(wilds, _MOST_WILDS_IN_CHAIN):
                break
            rest[index] = max(rest[index] - width, 0)
            if index + 1 >= shortest:
                cost = _CHAINS[width] - 0.4 * (rank + index + 1 - shortest)
                yield Group(rank, index + 1, width, cost), bytes(rest), used


def _group_cost(rank: int, width: int, decks: int) -> float:
    if width < SMALLEST_BOMB:
        return _GROUPS[decks][rank][width]
    return _BOMB[decks] - 0.25 * rank + _EACH_CARD_PAST_FOUR * (width - SMALLEST_BOMB)


def _jokers(counts: bytes, wilds: int, decks: int) -> tuple[float, tuple[Group, ...]]:
    spare = _WILD_BOMB if wilds == SMALLEST_BOMB else _SPARE_WILD * wilds
    if min(counts) == decks:
        groups = [Group(LITTLE_JOKER, 2, decks, _ROCKET[decks])]
    else:
        held = [(rank, count) for rank, count in enumerate(counts, LITTLE_JOKER) if count]
        groups = [Group(rank, 1, count, _GROUPS[decks][rank][count]) for rank, count in held]
    return spare + sum(group.cost for group in groups), tuple(groups)
