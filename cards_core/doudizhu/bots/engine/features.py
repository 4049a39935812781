"""What the networks are told: lists of the facts that hold, each a row of weights.

The policy is told only what its seat can know. The critic sees all three hands.
"""

from math import prod

from cards_core.doudizhu.bots.engine.bits import count_bits
from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.hands import (
    CHAIN_BITS,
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
from cards_core.doudizhu.bots.engine.layout import SEATS
from cards_core.doudizhu.bots.engine.moves import BOMB, PASS, SINGLE, WIDTHS, decode
from cards_core.doudizhu.bots.engine.table import is_spring, may_keep, rivals_to_go, to_go
from cards_core.doudizhu.position import LANDLORD


class _Rows:
    """Hands out blocks of rows, and remembers how many have gone."""

    def __init__(self, used: int = 0) -> None:
        self.used = used

    def take(self, *shape: int) -> int:
        self.used += prod(shape)
        return self.used - prod(shape)


#: A set of cards has a row for each rank and count.
_CARD_ROWS = 16 * 8

# About one hand, counted from wherever that hand's block starts.
_hand = _Rows()
_GROUP = _hand.take(4, 15, 6)
_CHAIN = _hand.take(2, 12, 2)
_CARDS = _hand.take(21)
_PLAYS = _hand.take(12)
_CONTROL = _hand.take(8, 6)
_SPARE = _hand.take(4, 7)
_BOMBS = _hand.take(3, 6)
_LONG_BOMB = _hand.take(4, 3)
_WILDS = _hand.take(4, 6, 2)
_KEPT = _hand.take(5, 7)
_HAND_ROWS = _hand.used

# Both networks start with the same rows, about the play on the table.
_shared = _Rows()
_TURN = _shared.take(SEATS, SEATS)
_TOP_KIND = _shared.take(15)
_TOP_RANK = _shared.take(15)
_TOP_GRADE = _shared.take(6)

_policy = _Rows(_shared.used)
_OWN = _policy.take(_CARD_ROWS)
_UNSEEN = _policy.take(_CARD_ROWS)
_KITTY = _policy.take(_CARD_ROWS)
_PLAYED = _policy.take(SEATS - 1, _CARD_ROWS)
_LEFT = _policy.take(SEATS, SEATS, 21)
_LET_BY = _policy.take(SEATS - 1, 2, 16)
_LED = _policy.take(SEATS - 1, 4, 15)
_BIDS = _policy.take(SEATS, 6)
_CLUMPS = _policy.take(1)
_WILD_RANK = _policy.take(13)
_ALLOWANCE = _policy.take(6)
_UNSEEN_BOMBS = _policy.take(5, 2)
_MOVE_KIND = _policy.take(SEATS, SEATS, 15)
_MOVE_RANK = _policy.take(SEATS, 4, 15)
_MOVE_THREAT = _policy.take(SEATS, 5, 6)
_MOVE_FITS = _policy.take(SEATS, 3, 3)
_MOVE_LENGTH = _policy.take(13)
_MOVE_GRADE = _policy.take(6)
_MOVE_WILDS = _policy.take(5)
_MOVE_TAKES = _policy.take(15, 4, 4)
_MOVE_NEAR_END = _policy.take(SEATS, 4, 4, 3)
_MOVE_LET_BY = _policy.take(SEATS, 5, 3, 3)
_MOVE_RACE = _policy.take(SEATS, 6, 6, 3)
_AFTER = _policy.take(_HAND_ROWS)
POLICY_FACTS = _policy.used

_critic = _Rows(_shared.used)
_SPRING = _critic.take(3)
_ANSWERS = _critic.take(SEATS, SEATS, 4)
_RACE = _critic.take(SEATS, SEATS, 8)
_HANDS = _critic.take(SEATS, _HAND_ROWS)
_HELD = _critic.take(SEATS, _CARD_ROWS)
CRITIC_FACTS = _critic.used


@compiled
def _note(facts: Record, row: int) -> None:
    facts.rows[facts.count] = row
    facts.count += 1


@compiled
def _note_cards(facts: Record, first: int, cards: int) -> None:
    ranks = at_least(cards, 1) + (WILD if cards >= WILD else 0)
    while ranks:
        rank = lowest(ranks)
        _note(facts, first + 8 * rank + held(cards, rank) - 1)
        ranks &= ranks - 1


@compiled
def _few(count: int) -> int:
    """A scale of six steps: 0, 1, 2, 3 or 4, 5 to 7, and more."""
    return min(count, 3) + (count > 4) + (count > 7)


@compiled
def _compare(left: int, count: int) -> int:
    """0, 1 or 2, as ``left`` is below, at or above ``count``."""
    return int(left >= count) + int(left > count)


@compiled
def _threats(rivals: int, width: int, length: int, low: int) -> int:
    """How many higher bodies of this shape ``rivals`` hold, on the scale of ``_few``."""
    if width * length == 1:
        return _few(size((rivals & WILD - 1) >> 4 * low + 4))
    starts = body_starts(rivals, width, length)
    if length == 1 and rivals >= WILD:
        starts |= at_least(rivals, max(width - held(rivals, WILDS), 1)) & ~JOKERS
    return _few(count_bits(starts >> 4 * low + 4))


@compiled
def _reach(table: Record, seat: int) -> int:
    """The most cards that a rival of ``seat`` holds."""
    if seat == LANDLORD:
        return max(size(table.hands[1]), size(table.hands[2]), size(table.hands[3]))
    return size(table.hands[LANDLORD])


@compiled
def _note_hand(
    facts: Record, first: int, table: Record, seat: int, hand: int, rivals: int, parts: Record
) -> int:
    """Describe the split of a seat's ``hand``, against the cards that its ``rivals`` may hold.

    Returns the number of its plays that can be beaten.
    """
    split(hand, table.decks, parts)
    loose, chains, reach = parts.loose, parts.chains, _reach(table, seat)
    weak = safe = weak_small = 0
    while chains:
        width, length, low = decode(chains & (1 << CHAIN_BITS) - 1)
        beatable = width * length <= reach and _threats(rivals, width, length, low) > 0
        _note(facts, first + _CHAIN + ((width - 1) * 12 + low + length - 1) * 2 + beatable)
        weak += beatable
        safe += not beatable
        chains >>= CHAIN_BITS
    ranks = at_least(loose, 1)
    while ranks:
        rank = lowest(ranks)
        ranks &= ranks - 1
        width = held(loose, rank)
        threats = _threats(rivals, width, 1, rank) if width <= reach else 0
        _note(facts, first + _GROUP + ((min(width, 4) - 1) * 15 + rank) * 6 + threats)
        if width > 4:
            _note(facts, first + _LONG_BOMB + (width - 5) * 3 + rank // 5)
        if threats == 0 or width >= 4:
            safe += 1
        elif width == 3:
            weak += 1
        else:
            weak_small += 1
    triples = at_least(loose, 3) ^ at_least(loose, 4)
    carriers, kept = count_bits(triples), may_keep(table, seat)
    if kept:
        _note(facts, first + _KEPT + (kept - 1) * 7 + min(weak_small, 6))
        weak_small = max(weak_small - kept, 0)
    rocket = has_rocket(hand, table.decks)
    joined = count_bits(triples & triples << 4 & CHAIN_RANKS) + rocket
    small = count_bits(at_least(loose, 1) ^ at_least(loose, 3))
    plays = weak + safe + weak_small - min(carriers, small) - joined
    weak += max(weak_small - carriers, 0)
    bombs = min(count_bits(at_least(hand, 4)) + rocket, 2)
    _note(facts, first + _CARDS + min(max(size(hand) - kept, 0), 20))
    _note(facts, first + _PLAYS + min(max(plays, 0), 11))
    _note(facts, first + _CONTROL + min(weak, 7) * 6 + min(safe, 5))
    _note(facts, first + _SPARE + min(carriers, 3) * 7 + min(weak_small, 6))
    _note(facts, first + _BOMBS + bombs * 6 + min(weak, 5))
    if loose >= WILD:
        wilds = held(loose, WILDS)
        _note(facts, first + _WILDS + ((wilds - 1) * 6 + min(weak, 5)) * 2 + min(carriers, 1))
    return int(weak)


@compiled
def _turn(table: Record) -> int:
    """The seat, and whether it leads, or else how many seats ago the play to beat was made."""
    return int(SEATS * table.seat + (0 if table.to_beat == PASS else 1 + table.passes))


@compiled
def _note_grade(facts: Record, first: int, code: int) -> None:
    """A bomb that is not a plain four of a rank."""
    if code >> 8 == BOMB and code >> 4 & 15 != 1:
        _note(facts, first + (code >> 4 & 15))


@compiled
def _start(facts: Record, table: Record) -> None:
    kind, _, low = decode(table.to_beat)
    facts.count = 0
    _note(facts, _TURN + _turn(table))
    if kind != PASS:
        _note(facts, _TOP_KIND + kind)
        _note(facts, _TOP_RANK + low)
        _note_grade(facts, _TOP_GRADE, table.to_beat)


@compiled
def _seat_after(table: Record, places: int) -> int:
    seat = table.seat + places
    return int(seat - table.seats if seat >= table.seats else seat)


@compiled
def _unseen(table: Record) -> int:
    hands = table.hands
    return int(hands[0] + hands[1] + hands[2] + hands[3] + table.aside - hands[table.seat])


@compiled
def _let_by(table: Record, seat: int, code: int) -> int:
    """0 if ``seat`` has passed on no play of this kind, 1 if on a higher one, or else 2."""
    kind, _, low = decode(code)
    return int(table.let_by[seat, kind] > 0) + int(0 < table.let_by[seat, kind] <= low + 1)


@compiled
def describe_view(facts: Record, table: Record) -> None:
    """What the seat to move knows."""
    seat, unseen = table.seat, _unseen(table)
    _start(facts, table)
    _note_cards(facts, _OWN, table.hands[seat])
    _note_cards(facts, _UNSEEN, unseen)
    bombs = min(count_bits(at_least(unseen, 4)), 4)
    _note(facts, _UNSEEN_BOMBS + 2 * bombs + has_rocket(unseen, table.decks))
    if table.clumps:
        _note(facts, _CLUMPS)
    if table.wild >= 0:
        _note(facts, _WILD_RANK + table.wild)
    if table.allowance:
        _note(facts, _ALLOWANCE + table.allowance)
    if seat != LANDLORD:
        _note_cards(facts, _KITTY, table.kitty)
    for other in range(table.seats):
        _note(facts, _LEFT + (seat * SEATS + other) * 21 + min(to_go(table, other), 20))
        if table.bids[other]:
            _note(facts, _BIDS + other * 6 + table.bids[other])
    for place in range(table.seats - 1):
        other = _seat_after(table, 1 + place)
        _note_cards(facts, _PLAYED + _CARD_ROWS * place, table.played[other])
        for width in range(2):
            let_by = table.let_by[other, SINGLE + width]
            if let_by:
                _note(facts, _LET_BY + (place * 2 + width) * 16 + let_by)
        kind, length, low = decode(table.leads[other])
        if kind != PASS:
            sort = 3 if length > 1 else min(WIDTHS[kind], 3) - 1
            _note(facts, _LED + (place * 4 + sort) * 15 + low)


@compiled
def describe_move(facts: Record, table: Record, cards: int, code: int, parts: Record) -> None:
    """A move, and the hand that it leaves, as the seat to move sees them."""
    seat, hand, unseen = table.seat, table.hands[table.seat], _unseen(table)
    following, preceding = _seat_after(table, 1), _seat_after(table, table.seats - 1)
    kind, length, low = decode(code)
    facts.count, control = 0, 0
    _note(facts, _MOVE_KIND + _turn(table) * 15 + kind)
    if kind != PASS:
        width, count = WIDTHS[kind], size(cards)
        threats = _threats(unseen, width, length, low) if count <= _reach(table, seat) else 0
        sort = 4 if kind >= BOMB else 3 if length > 1 else min(width, 3) - 1
        _note(facts, _MOVE_THREAT + (seat * 5 + sort) * 6 + threats)
        control = 1 + (threats == 0)
        let_by = 3 * _let_by(table, following, code) + _let_by(table, preceding, code)
        _note(facts, _MOVE_LET_BY + (seat * 5 + sort) * 9 + let_by)
        next_left, last_left = to_go(table, following), to_go(table, preceding)
        fits = 3 * _compare(next_left, count) + _compare(last_left, count)
        _note(facts, _MOVE_FITS + seat * 9 + fits)
        near_end = (seat * 4 + min(next_left, 4) - 1) * 4 + min(last_left, 4) - 1
        _note(facts, _MOVE_NEAR_END + near_end * 3 + min(count, 3) - 1)
        _note(facts, _MOVE_RANK + (seat * 4 + width - 1) * 15 + low + length - 1)
        _note_grade(facts, _MOVE_GRADE, code)
        if cards >= WILD:
            _note(facts, _MOVE_WILDS + held(cards, WILDS))
        ranks = at_least(cards, 1)
        if length > 1:
            _note(facts, _MOVE_LENGTH + length)
            ranks &= ~run(low, length)
        while ranks:
            rank = lowest(ranks)
            before, after = min(held(hand, rank), 4), min(held(hand - cards, rank), 3)
            _note(facts, _MOVE_TAKES + (rank * 4 + before - 1) * 4 + after)
            ranks &= ranks - 1
    weak = _note_hand(facts, _AFTER, table, seat, hand - cards, unseen, parts)
    race = (seat * 6 + min(weak, 5)) * 6 + _few(rivals_to_go(table, seat))
    _note(facts, _MOVE_RACE + race * 3 + control)


@compiled
def describe_table(hands: Record, turn: Record, table: Record, parts: Record) -> None:
    """All the hands, each against its rivals' real cards, and how the turn stands."""
    _start(hands, table)
    _start(turn, table)
    _note(turn, _SPRING + (1 if is_spring(table, True) else 2 * is_spring(table, False)))
    farmers = table.hands[1]  # of each rank, the most that one of them holds
    for seat in range(2, table.seats):
        farmers += table.hands[seat] - common(farmers, table.hands[seat])
    kind, length, low = decode(table.to_beat)
    for seat in range(table.seats):
        hand = table.hands[seat]
        rivals = farmers if seat == LANDLORD else table.hands[LANDLORD]
        weak = _note_hand(hands, _HANDS + seat * _HAND_ROWS, table, seat, hand, rivals, parts)
        _note_cards(hands, _HELD + seat * _CARD_ROWS, hand)
        place = table.seat * SEATS + seat
        _note(turn, _RACE + place * 8 + min(weak, 7))
        if kind != PASS:
            answers = body_starts(hand, WIDTHS[kind], length) & -one(low + 1)
            goes_out = answers != 0 and to_go(table, seat) <= WIDTHS[kind] * length
            _note(turn, _ANSWERS + place * 4 + (3 if goes_out else min(count_bits(answers), 2)))
