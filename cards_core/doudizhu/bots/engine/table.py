"""A deal with all hands open, as the engine plays it out. Seat 0 is the landlord's."""

from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.hands import common, size
from cards_core.doudizhu.bots.engine.moves import BOMB, PASS, ROCKET, decode, list_moves
from cards_core.doudizhu.position import LANDLORD

MOST_TURNS = 4 * 108

#: What a bomb, rocket or spring multiplies the payoff by. At 2 the bots would play for points
#: alone, and at 1 for the win alone.
DOUBLING_WORTH = 1.12


@compiled
def may_keep(table: Record, seat: int) -> int:
    return int(0 if seat == LANDLORD else table.allowance)


@compiled
def to_go(table: Record, seat: int) -> int:
    """The cards that a seat must still play to win."""
    return size(table.hands[seat]) - may_keep(table, seat)


@compiled
def rivals_to_go(table: Record, seat: int) -> int:
    """The same for the nearest to winning of a seat's rivals."""
    if seat != LANDLORD:
        return to_go(table, LANDLORD)
    fewest = to_go(table, 1)
    for farmer in range(2, table.seats):
        fewest = min(fewest, to_go(table, farmer))
    return fewest


@compiled
def list_choices(moves: Record, table: Record) -> None:
    """The moves of the seat to move. As in move_filters, it lets a partner's winning play stand."""
    list_moves(moves, table)
    if LANDLORD < table.seat <= table.passes:
        for move in range(moves.count):
            if moves.cards[move] == table.hands[table.seat]:
                moves.cards[0], moves.codes[0] = moves.cards[move], moves.codes[move]
        moves.count = 1


@compiled
def make_move(table: Record, cards: int, code: int) -> bool:
    """Play a turn, and return whether it ends the deal; if so, ``seat`` stays the winner's."""
    seat = table.seat
    if code == PASS:
        kind, _, low = decode(table.to_beat)
        table.passes += 1
        if seat == LANDLORD or seat == table.passes:  # The play is a rival's.
            table.let_by[seat, kind] = low + 1
        if table.passes == table.seats - 1:
            table.to_beat, table.passes = PASS, 0
    else:
        if table.to_beat == PASS:
            table.leads[seat] = code
        table.hands[seat] -= cards
        table.played[seat] += cards
        table.to_beat, table.passes = code, 0
        table.bombs += code >> 8 == ROCKET or (code >> 8 == BOMB and size(cards) >= table.bomb_size)
        if seat == LANDLORD:
            table.landlord_plays += 1
            table.kitty -= common(table.kitty, cards)
        if to_go(table, seat) <= 0:
            return True
    table.seat = seat + 1 if seat + 1 < table.seats else LANDLORD
    return False


@compiled
def move_to_next_choice(table: Record, moves: Record, cards: int, code: int) -> bool:
    """As ``make_move``, and the forced turns that follow. ``moves`` gets the next choices."""
    while not make_move(table, cards, code):
        list_choices(moves, table)
        if moves.count > 1:
            return False
        cards, code = moves.cards[0], moves.codes[0]
    return True


@compiled
def is_spring(table: Record, landlord_wins: bool) -> bool:
    """Whether it would be a spring or an anti-spring, if that side went out now."""
    if landlord_wins:
        return bool(table.played[1] + table.played[2] + table.played[3] == 0)
    return bool(table.landlord_plays <= 1)


@compiled
def stake_worth(table: Record) -> float:
    return float(DOUBLING_WORTH**table.bombs)


@compiled
def payoff(table: Record) -> float:
    """What a finished deal is worth to the landlord: about 1 or -1, and more for each doubling.

    The losers' cards count a little, so that a bot plays on sensibly once the result is plain.
    """
    won = table.seat == LANDLORD
    worth = (0.88 + 0.003 * rivals_to_go(table, table.seat)) * stake_worth(table)
    if is_spring(table, won):
        worth *= DOUBLING_WORTH
    return float(worth if won else -worth)
