"""Who wins with every hand open: a compiled depth-first search that keeps its results.

It takes its rules from the table, so it serves every variant. It is exact over the moves that the
engine lists; ``cards_core.doudizhu.endgame`` tries every legal one, in plain Python.
"""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import scramble
from cards_core.doudizhu.bots.engine.hands import split
from cards_core.doudizhu.bots.engine.jit import entry_point
from cards_core.doudizhu.bots.engine.moves import MOST_MOVES, PASS, list_moves
from cards_core.doudizhu.bots.engine.records import MOVES, TABLE
from cards_core.doudizhu.bots.engine.table import MOST_TURNS, make_move
from cards_core.doudizhu.position import LANDLORD

_RESULTS, _LISTS, _LISTED = 2**16, 2**13, 2**16
_SHIFT = np.uint64(48)  # A key's top 16 bits index the results.
#: A pass is tried as if it added this much to the hand's cost.
_PASS_COST = 4

#: A hand's moves on some play, as a stretch of ``listed``, and the one that won most recently.
_LIST = np.dtype([("key", "u8"), ("start", "i4"), ("count", "i2"), ("best", "i2")])
_MOVE = np.dtype([("cards", "i8"), ("code", "i4"), ("cost", "i4")])
_FRAME = np.dtype([("key", "u8"), ("slot", "i8"), ("tried", "i8"), ("moves", _LIST, (1,))])

SOLVER = np.dtype(
    [
        ("work", "i8"),  # positions that may still be searched
        ("results", "u8", _RESULTS),  # a position's key, with the landlord's win in its lowest bit
        ("lists", _LIST, _LISTS),
        ("listed", _MOVE, _LISTED),
        ("used", "i8"),
        ("moves", MOVES),
        ("tables", TABLE, MOST_TURNS),
        ("frames", _FRAME, MOST_TURNS),
    ]
)


@compiled
def _list_slot(solver: Record, table: Record) -> int:
    """Where the moves of the seat to move are kept, those that leave the best hand first."""
    hand, moves, listed = table.hands[table.seat], solver.moves, solver.listed
    key = scramble(scramble(np.uint64(hand)) + np.uint64(table.to_beat))
    slot = np.int64(key % np.uint64(_LISTS))
    kept = solver.lists[slot]
    if kept.key != key:
        list_moves(moves, table)
        kept.key, kept.start, kept.count, kept.best = key, solver.used, moves.count, 0
        for move in range(moves.count):
            cards, code, place = moves.cards[move], moves.codes[move], solver.used
            cost = split(hand - cards, table.decks, moves.split) + _PASS_COST * (code == PASS)
            cost += (code & 15) - 1000 * (cards == hand)
            while place > kept.start and listed[place - 1].cost > cost:
                listed[place] = listed[place - 1]
                place -= 1
            listed[place].cards, listed[place].code, listed[place].cost = cards, code, cost
            solver.used += 1
    return int(slot)


@compiled
def _key(table: Record) -> np.uint64:
    key = np.uint64(table.to_beat << 4 | table.seat << 2 | table.passes)
    for seat in range(table.seats):
        key = scramble(key) + np.uint64(table.hands[seat])
    return scramble(key) << np.uint64(1)


@compiled
def _solve(solver: Record, cards: int, code: int, floor: int) -> int:
    """After that move: 1 if the landlord wins, 0 if not, -1 if the work fell to ``floor``."""
    depth = 0
    while True:
        solver.tables[depth + 1] = solver.tables[depth]
        table = solver.tables[depth + 1]
        over, key = make_move(table, cards, code), _key(table)
        known = solver.results[key >> _SHIFT]
        if over or known ^ key <= 1:
            result = np.int64(table.seat == LANDLORD if over else known ^ key)
            # Back up for as long as that settles a position: it suits the mover, or was the last.
            while depth:
                frame = solver.frames[depth]
                wins = result == (solver.tables[depth].seat == LANDLORD)
                if not wins and frame.tried + 1 < frame.moves[0].count:
                    break
                if wins and solver.lists[frame.slot].key == frame.moves[0].key:
                    solver.lists[frame.slot].best = _index(frame)
                solver.results[frame.key >> _SHIFT] = frame.key + np.uint64(result)
                depth -= 1
            if not depth:
                return int(result)
            solver.frames[depth].tried += 1
        elif solver.work <= floor or solver.used + MOST_MOVES > _LISTED:
            return -1
        else:
            solver.work -= 1
            depth += 1
            frame = solver.frames[depth]
            frame.key, frame.slot, frame.tried = key, _list_slot(solver, table), 0
            frame.moves[0] = solver.lists[frame.slot]
        frame = solver.frames[depth]
        move = solver.listed[frame.moves[0].start + _index(frame)]
        cards, code = move.cards, move.code


@compiled
def _index(frame: Record) -> int:
    """Of the move being tried: first the one that won last time, and then the rest in order."""
    best = frame.moves[0].best
    return int(best if frame.tried == 0 else frame.tried - (frame.tried <= best))


@entry_point
def solve(
    solvers: NDArray[np.void],
    worlds: NDArray[np.void],
    firsts: NDArray[np.int64],
    limits: NDArray[np.float64],
    proofs: NDArray[np.float64],
) -> None:
    """By move and world, note 1 where the move wins and -1 where it loses, while work lasts.

    A world's limit is the most that one move may take there. What is noted already is skipped.
    """
    solver: Record = solvers[0]
    for index in range(len(worlds)):
        solver.tables[0] = worlds[index]
        for move in range(len(firsts)):
            if proofs[move, index]:
                continue
            if solver.used > _LISTED // 2:
                solver.used = 0
                for slot in range(_LISTS):
                    solver.lists[slot].key = 0
            floor = max(solver.work - int(limits[index]), 0)
            result = _solve(solver, firsts[move, 0], firsts[move, 1], floor)
            if result >= 0:
                proofs[move, index] = 1 if result == (solver.tables[0].seat == LANDLORD) else -1
