"""Hands packed in one integer, four bits a rank, and their cheapest split into plays.

A *mask* is a hand with one card of each rank that it names, so ``mask * 2`` is their pairs.
Wild cards are counted apart, in the four bits above the jokers.
"""

from cards_core.doudizhu.bots.engine.bits import count_bits, lowest_bit
from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.plays import RANKS, spell

EVERY_RANK = 0x111_1111_1111_1111
CHAIN_RANKS = 0x1111_1111_1111  # 3 to A
LOW_RANKS = 0x1111_1111  # 3 to 10
JOKERS = 0x110_0000_0000_0000
WILDS = len(RANKS)  # where wild cards are counted, as if it were a rank
WILD = 1 << 4 * WILDS
_ONES = EVERY_RANK + WILD

#: What ``split`` notes of each chain: its width, length and lowest rank, four bits each.
CHAIN_BITS = 12
_CHAIN_COST, _MOST_CHAINS, _WILD_COST = 6, 4, 9


def pack(ranks: str, wild: str | None = None) -> int:
    return sum(WILD if rank == wild else 1 << 4 * RANKS.index(rank) for rank in ranks)


def unpack(hand: int, wild: str | None = None) -> str:
    counts = [int(hand) >> 4 * rank & 15 for rank in range(WILDS)]
    if wild:
        counts[RANKS.index(wild)] = int(hand) >> 4 * WILDS
    return spell(counts)


@compiled
def one(rank: int) -> int:
    return 1 << 4 * rank


@compiled
def held(hand: int, rank: int) -> int:
    return hand >> 4 * rank & 15


@compiled
def size(hand: int) -> int:
    ones, twos = count_bits(hand & _ONES), count_bits(hand >> 1 & _ONES)
    fours, eights = count_bits(hand >> 2 & _ONES), count_bits(hand >> 3 & _ONES)
    return int(ones + 2 * twos + 4 * fours + 8 * eights)


@compiled
def at_least(hand: int, count: int) -> int:
    """The mask of the ranks that ``hand`` holds ``count`` or more of."""
    return (hand + (8 - count) * EVERY_RANK) >> 3 & EVERY_RANK


@compiled
def common(hand: int, other: int) -> int:
    """The cards that both hold."""
    cards = min(held(hand, WILDS), held(other, WILDS)) * WILD
    for count in range(1, 9):
        cards += at_least(hand, count) & at_least(other, count)
    return cards


@compiled
def has_rocket(hand: int, decks: int) -> bool:
    return hand & 15 * JOKERS == decks * JOKERS


@compiled
def lowest(mask: int) -> int:
    return int(lowest_bit(mask) >> 2)


@compiled
def run(low: int, length: int) -> int:
    """The mask of ``length`` ranks in a row."""
    return (EVERY_RANK & (1 << 4 * length) - 1) << 4 * low


@compiled
def body_starts(hand: int, width: int, length: int) -> int:
    """The mask of the ranks at which ``hand`` can start a body of this width and length."""
    starts = at_least(hand, width)
    if length > 1:
        starts &= CHAIN_RANKS
        for _ in range(length - 1):
            starts &= starts >> 4
    return starts


@compiled
def _loose_cost(loose: int) -> int:
    """Roughly how hard it is to be rid of cards that are in no straight; 10 is a turn."""
    fours, threes, twos = at_least(loose, 4), at_least(loose, 3), at_least(loose, 2)
    singles = (at_least(loose, 1) ^ twos) & CHAIN_RANKS
    pairs = (twos ^ threes) & CHAIN_RANKS
    triples = threes ^ fours
    carried = min(count_bits(triples), count_bits(singles | pairs))
    cost = 8 * count_bits(singles) + 4 * count_bits(singles & LOW_RANKS)
    cost += 6 * count_bits(pairs) + 4 * count_bits(pairs & LOW_RANKS)
    cost += 6 * count_bits(triples & ~(triples << 4) & CHAIN_RANKS)
    return int(cost - 10 * carried - 10 * count_bits(fours))


@compiled
def split(hand: int, decks: int, out: Record) -> int:
    """Try each way of taking straights and pair straights out of ``hand``; keep the cheapest.

    Returns its cost.
    """
    stack = out.stack
    stack[0, 0], stack[0, 1], stack[0, 2] = hand, 0, 0
    waiting, best = 1, 1000
    # With two decks bombs are left whole, or there would be thousands of ways.
    free = ~(15 * at_least(hand, 4)) if decks > 1 else -1
    # One wild card may fill a gap in a straight.
    gaps = CHAIN_RANKS & ~at_least(hand, 1) if hand >= WILD else 0
    while gaps:
        filled = hand - WILD + (gaps & -gaps)
        gaps &= gaps - 1
        if body_starts(filled, 1, 5) != body_starts(hand, 1, 5):
            stack[waiting, 0], stack[waiting, 1], stack[waiting, 2] = filled, 0, _WILD_COST
            waiting += 1
    while waiting:
        waiting -= 1
        loose, chains, spent = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2]
        cost = spent + _loose_cost(loose)
        if cost < best:
            best, out.loose, out.chains = cost, loose, chains
        if chains >> CHAIN_BITS * (_MOST_CHAINS - 1):
            continue
        for width in range(1, 3):
            shortest = 7 - 2 * width
            # Chains are taken from low to high, so that no set of them is tried in every order.
            starts = body_starts(loose & free, width, shortest) & -one(chains & 15)
            usable = at_least(loose & free, width) & CHAIN_RANKS
            while starts:
                low, length = lowest(starts), shortest
                starts &= starts - 1
                while held(usable, low + length - 1):
                    stack[waiting, 0] = loose - width * run(low, length)
                    stack[waiting, 1] = chains << CHAIN_BITS | width << 8 | length << 4 | low
                    stack[waiting, 2] = spent + _CHAIN_COST
                    waiting += 1
                    length += 1
    return best
