"""The idea behind a winning move, and why a solution works. Moves are ranks."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

from cards_core.doudizhu.endgame import Solver
from cards_core.doudizhu.legal import legal_plays
from cards_core.doudizhu.plays import classify
from cards_core.doudizhu.position import LANDLORD, Position

Theme = Literal["count", "split", "sacrifice", "bomb", "feed", "block"]


class Idea(NamedTuple):
    name: Theme | Literal["go_out", "wait", "no_choice"]
    move: str
    #: What the move splits, what the partner answers with, or what the other side can.
    cards: str = ""


class Solution(NamedTuple):
    #: Every seat's turns to the end, against the best defence.
    line: list[str]
    idea: Idea
    #: The player's later plays that the other side could not have beaten.
    unbeatable: list[str]
    #: The obvious move if it loses, and the other side's first play after it.
    trap: tuple[str, str] | None


def obvious_move(position: Position) -> str:
    """A beginner's move: the longest lead with the lowest card, or the lowest answer."""
    moves, hand = position.moves(), position.hands[position.seat]
    if position.to_beat:
        return hand if hand in moves else moves[0]
    return max((move for move in moves if move[0] == hand[0]), key=len)


def solve(position: Position) -> Solution:
    """For a position that the seat to move wins."""
    solver = Solver()
    line = solver.line(position)
    later = list(_own_turns(position, line))[1:]
    unbeatable = [
        moves[0]
        for at, moves in later
        if moves[0] not in ("", at.hands[at.seat]) and not _answer(at, moves[0])
    ]
    return Solution(line, _idea(solver, position, line), unbeatable, _trap(solver, position))


def theme_of(start: Position) -> Theme:
    """The idea of its first move, unless the solution turns on a block."""
    solver = Solver()
    names = [_idea(solver, *turn).name for turn in _own_turns(start, solver.line(start))]
    return "block" if "block" in names else cast(Theme, names[0])


def _idea(solver: Solver, position: Position, line: Sequence[str]) -> Idea:
    seat, move = position.seat, line[0]
    hand, seats = position.hands[seat], len(position.hands)
    if position.moves() == [""]:
        return Idea("no_choice", move)
    if move in ("", hand):
        return Idea("go_out" if move else "wait", move)
    play, lowest = classify(move), position.moves()[0]
    is_same_shape = position.to_beat and play.same_shape(classify(lowest))
    is_block = seat == 2 and is_same_shape and solver.landlord_wins(position.after(lowest))
    if is_block and (answer := _answer(position, lowest)):
        return Idea("block", move, answer)
    partner = seats - seat if seats == 3 and seat != LANDLORD else None
    if partner == (seat + len(line) - 1) % seats and (taken := line[(partner - seat) % seats]):
        return Idea("feed", move, taken)
    if play.kind in ("bomb", "rocket"):
        return Idea("bomb", move)
    if split := next((rank for rank in move if move.count(rank) < hand.count(rank)), None):
        return Idea("split", move, split * hand.count(split))
    answer = _answer(position, move)
    return Idea("sacrifice", move, answer) if answer else Idea("count", move)


def _own_turns(position: Position, line: Sequence[str]) -> Iterator[tuple[Position, Sequence[str]]]:
    seat = position.seat
    for index, move in enumerate(line):
        if position.seat == seat:
            yield position, line[index:]
        position = position.after(move)


def _answer(position: Position, move: str) -> str:
    """The first play with which the other side could beat a move, or ""."""
    rivals = position.hands[1:] if position.seat == LANDLORD else position.hands[:1]
    return next((play.ranks for hand in rivals for play in legal_plays(hand, classify(move))), "")


def _trap(solver: Solver, position: Position) -> tuple[str, str] | None:
    is_landlord, obvious = position.seat == LANDLORD, obvious_move(position)
    position = position.after(obvious)
    if solver.landlord_wins(position) == is_landlord:
        return None
    while True:
        move = solver.best_move(position)
        if move and (position.seat == LANDLORD) != is_landlord:
            return obvious, move
        position = position.after(move)
