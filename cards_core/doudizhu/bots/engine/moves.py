"""The moves that the engine weighs: all legal ones, but for far-fetched kickers and wild cards.

A move is its cards (a packed hand) and a code: kind, body length and lowest rank, four bits each.
A bomb has its grade in place of a length, so that the higher code wins.
"""

from cards_core.doudizhu.bots.engine.bits import count_bits, lowest_bit
from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.hands import (
    CHAIN_RANKS,
    JOKERS,
    WILD,
    WILDS,
    at_least,
    body_starts,
    common,
    has_rocket,
    held,
    lowest,
    one,
    run,
    size,
    split,
)
from cards_core.doudizhu.plays import ACE, LITTLE_JOKER, PACKS, SHAPES, TWO, Play, Shape

_NONE = Shape(0, 0, 0)
_SHAPES = {"pass": _NONE, **SHAPES, "rocket": Shape(1, 2, 2)}
KINDS = list(_SHAPES)
PASS, SINGLE, PAIR, BOMB, ROCKET = map(KINDS.index, ("pass", "single", "pair", "bomb", "rocket"))
WIDTHS, SHORTEST, _, KICKERS, KICKER_WIDTHS = zip(*_SHAPES.values(), strict=True)
#: By kind, with one deck and then with two. It is 0 for a kind that the rules leave out.
_LONGEST = tuple(PACKS[decks].shapes.get(kind, _NONE).longest for kind in KINDS for decks in (1, 2))

MOST_MOVES = 255
#: Two or more kickers are picked from the least useful cards: as many as needed, and these more.
SPARE_KICKERS = 3


def encode(play: Play | None) -> int:
    if play is None:
        return PASS
    length = len(play.ranks) // _SHAPES[play.kind].cards_per_rank
    middle = {"bomb": len(play.ranks) - 3 + play.tier, "rocket": 2}.get(play.kind, length)
    return KINDS.index(play.kind) << 8 | middle << 4 | play.low


@compiled
def decode(code: int) -> tuple[int, int, int]:
    """A move's kind, body length and lowest rank."""
    return code >> 8, 1 if code >> 8 == BOMB else code >> 4 & 15, code & 15


@compiled
def _add(moves: Record, cards: int, code: int) -> None:
    if moves.count < MOST_MOVES:
        moves.cards[moves.count], moves.codes[moves.count] = cards, code
        moves.count += 1


@compiled
def _fill_pool(moves: Record, spare: int, decks: int, width: int, wanted: int) -> int:
    """Put the least useful kickers in the pool, and return how many there are."""
    split(spare, decks, moves.split)
    loose = moves.split.loose
    pooled = 0
    # Loose singles, then loose pairs, then whatever is left, each from low to high.
    for group in range(1, 4):
        for rank in range(TWO if group < 3 else 15):
            offered = held(spare if group == 3 else loose, rank)
            if group < 3 and offered != group:
                continue
            while offered >= width and pooled < wanted + SPARE_KICKERS:
                moves.pool[pooled] = width * one(rank)
                spare -= width * one(rank)
                offered -= width
                pooled += 1
    return pooled


@compiled
def _body(hand: int, width: int, ranks: int) -> int:
    """The cards of a body, with wild ones for those that the hand lacks."""
    if hand < WILD:
        return width * ranks
    plain = common(hand, width * ranks)
    return plain + (width * count_bits(ranks) - size(plain)) * WILD


@compiled
def _wild_starts(hand: int, wild: int, kind: int, length: int) -> int:
    """The mask of the ranks at which a few wild cards can complete a body."""
    most = 0 if WIDTHS[kind] == 4 else 1 if KICKERS[kind] else 2
    starts = 0
    for low in range((ACE if length > 1 else TWO) - length + 2):
        plain = common(hand, WIDTHS[kind] * run(low, length))
        lacking = WIDTHS[kind] * length - size(plain)
        # Wild cards alone count as themselves.
        if lacking <= held(hand, WILDS) and (lacking <= most if plain else low == wild):
            starts |= one(low)
    return starts


@compiled
def _add_with_kickers(moves: Record, hand: int, decks: int, code: int) -> None:
    kind, length, low = decode(code)
    ranks = run(low, length)
    body, spare = _body(hand, WIDTHS[kind], ranks), hand & WILD - 1 & ~(15 * ranks)
    wanted, width = KICKERS[kind] * length, KICKER_WIDTHS[kind]
    if wanted == 0:
        _add(moves, body, code)
    elif wanted == 1 and body < WILD:
        choices = at_least(spare, width)
        while choices:
            _add(moves, body + width * one(lowest(choices)), code)
            choices &= choices - 1
    else:
        neighbours = (ranks << 4 | ranks >> 4) & CHAIN_RANKS
        first = moves.count
        for subset in range(1 << _fill_pool(moves, spare, decks, width, wanted)):
            if count_bits(subset) != wanted:
                continue
            kickers, picked = 0, subset
            while picked:
                kickers += moves.pool[lowest_bit(picked)]
                picked &= picked - 1
            refused = at_least(kickers, 1) & JOKERS == JOKERS or at_least(kickers, 4) != 0
            refused |= at_least(kickers, 3) & neighbours != 0
            for earlier in range(first, moves.count):
                refused |= moves.cards[earlier] == body + kickers
            if not refused:
                _add(moves, body + kickers, code)


@compiled
def _add_bombs(moves: Record, hand: int, wild: int, to_beat: int) -> None:
    """Each rank's bomb with all its cards, or filled out to four with wild ones."""
    wilds = held(hand, WILDS)
    ranks = at_least(hand, max(4 - wilds, 1)) & ~JOKERS | (one(wild) if wilds == 4 else 0)
    while ranks:
        rank = lowest(ranks)
        ranks &= ranks - 1
        count = held(hand, rank)
        code = BOMB << 8 | (max(count - 3, 0) if count else 2) << 4 | rank
        if code > to_beat:
            _add(moves, count * one(rank) + max(4 - count, 0) * WILD, code)


@compiled
def list_moves(moves: Record, table: Record) -> None:
    """Fill ``moves`` with the answers of the seat to move, or with its leads."""
    hand, to_beat, decks = table.hands[table.seat], table.to_beat, table.decks
    top_kind, top_length, top_low = decode(to_beat)
    moves.count = 0
    if to_beat != PASS:
        _add(moves, 0, PASS)
    if has_rocket(hand, decks):
        _add(moves, decks * JOKERS, ROCKET << 8 | 2 << 4 | LITTLE_JOKER)
    _add_bombs(moves, hand, table.wild, to_beat)
    for kind in range(max(top_kind, SINGLE), BOMB):
        shortest, longest, allowed = SHORTEST[kind], _LONGEST[2 * kind + decks - 1], -1
        if kind == top_kind:
            shortest, longest, allowed = top_length, top_length, -one(top_low + 1)
        elif to_beat != PASS:
            break
        for length in range(shortest, longest + 1):
            starts = body_starts(hand, WIDTHS[kind], length)
            if hand >= WILD:
                starts |= _wild_starts(hand, table.wild, kind, length)
            starts &= allowed
            if not starts:
                break
            while starts:
                _add_with_kickers(moves, hand, decks, kind << 8 | length << 4 | lowest(starts))
                starts &= starts - 1
