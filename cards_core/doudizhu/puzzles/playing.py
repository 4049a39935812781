"""How the solver plays the other hands of a puzzle. Moves are ranks."""

from collections.abc import Sequence
from typing import NamedTuple

from cards_core.doudizhu.endgame import Solver
from cards_core.doudizhu.position import LANDLORD, Position


class Answer(NamedTuple):
    moves: list[str]
    #: Whether the player's side can still force a win.
    is_winning: bool


def answer(seat: int, position: Position) -> Answer:
    """The others' best moves, a partner's too, up to the next turn of ``seat`` or the end."""
    solver, moves = Solver(), []
    while position.seat != seat and not position.is_over:
        moves.append(solver.best_move(position))
        position = position.after(moves[-1])
    return Answer(moves, solver.landlord_wins(position) == (seat == LANDLORD))


def with_suits(hands: Sequence[str]) -> list[list[str]]:
    """The hands as cards, with no card twice."""
    dealt = ""
    cards: list[list[str]] = [[] for _ in hands]
    for held, hand in zip(cards, hands, strict=True):
        for rank in hand:
            held.append(
                rank + ("J" if rank in "LB" else "SHCD"[(ord(rank) + dealt.count(rank)) % 4])
            )
            dealt += rank
    return cards
