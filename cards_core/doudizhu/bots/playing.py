"""Card play at each level, the quick fallback, and hints."""

import math
import random
from collections.abc import Iterable, Sequence
from functools import lru_cache

from cards_core.doudizhu.bots.heuristics import rate_moves
from cards_core.doudizhu.bots.move_filters import allowed_moves
from cards_core.doudizhu.bots.view import Move, View, read_view
from cards_core.doudizhu.plays import Play
from cards_core.levels import LEVELS

MOST_HINTS = 12

#: The easy bot can't tell its few best moves apart, if they are rated this close; 10 is a turn.
_EASY_CHOICES, _EASY_ERROR = 4, 16
#: How often it overlooks its plays of five cards or more.
_EASY_OVERSIGHT = 0.4
#: The normal bot varies its play among moves with this share of its favourite's chance.
_NORMAL_FLOOR = 0.002
#: It draws one by their chances raised to this power, which evens them out.
_NORMAL_POWER = 0.25
#: Plays rated this far below the best one are not offered as leads.
_POOR_LEAD = 22


def choose_play(
    hand: str, kitty: str, history: Iterable[str], *, level: str = "normal", seed: int | None = None
) -> str:
    """The ranks to play in the classic game, or "" to pass.

    ``history`` holds each turn's ranks since the landlord's first lead, with "" for a pass. The
    same ``seed`` gives the same choice. Raises IllegalPlay or ImpossiblePosition for bad input.
    """
    check_level(level)
    view = read_view(hand, kitty, history)
    return view.cards_of(choose_move(view, level, seed))


def simple_play(hand: str, kitty: str, history: Iterable[str]) -> str:
    """As ``choose_play``, by the heuristics alone."""
    view = read_view(hand, kitty, history)
    return view.cards_of(simple_move(view))


def best_hint(hand: str, kitty: str, history: Iterable[str]) -> str:
    """The move that the policy thinks best: the first of ``hints``, or "" to pass."""
    view = read_view(hand, kitty, history)
    return view.cards_of(advised_moves(view)[0])


def hints(hand: str, kitty: str, history: Iterable[str]) -> list[str]:
    """The sensible plays, best first. Never a pass; empty only when nothing beats the table."""
    return [play.ranks for play in hinted_plays(read_view(hand, kitty, history))]


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise ValueError(f"Unknown level {level!r}: choose from {', '.join(LEVELS)}.")


def choose_move(view: View, level: str, seed: int | None) -> Move:
    moves, rng = allowed_moves(view), random.Random(seed)
    if len(moves) == 1:
        return moves[0]
    if level == "strong":
        from cards_core.doudizhu.bots.engine.search import Search

        return Search(view, rng.getrandbits(64)).best(moves)
    if level == "easy":
        if rng.random() < _EASY_OVERSIGHT:
            moves = [move for move in moves if move is None or len(move.ranks) < 5] or moves
        return rng.choice(_plausible(view, moves))
    if not view.variant.has_classic_plays:
        # Fewer people know these games well, so their middle level is gentler.
        return _by_rating(view, moves)[0]
    chances = _policy(view, moves)
    floor = _NORMAL_FLOOR * max(chances.values())
    likely = [move for move in chances if chances[move] >= floor]
    return rng.choices(likely, [chances[move] ** _NORMAL_POWER for move in likely])[0]


def simple_move(view: View) -> Move:
    return _by_rating(view, allowed_moves(view))[0]


def _plausible(view: View, moves: list[Move]) -> list[Move]:
    """The best move by the heuristics, and the slips that a beginner might make instead."""
    ratings = rate_moves(view, moves)
    best, *others = list(ratings)[:_EASY_CHOICES]
    if min(view.rivals_to_go) <= 2:
        return [best]
    precious = {*"2LB", view.variant.wild, *(rank for rank in view.hand if rank * 4 in view.hand)}
    slips = [move for move in others if ratings[move] >= ratings[best] - _EASY_ERROR]
    return [best, *(move for move in slips if precious.isdisjoint(view.cards_of(move)))]


# Hints are worked out in the web process, where asking again on one turn must cost nothing.
@lru_cache(maxsize=64)
def advised_moves(view: View) -> Sequence[Move]:
    """The moves that pass the filters, the policy's favourite first."""
    moves = allowed_moves(view)
    # The policy learned from real deals, and misjudges a position that leaves cards out.
    return list(_policy(view, moves)) if view.is_whole else _by_rating(view, moves)


@lru_cache(maxsize=64)
def hinted_plays(view: View) -> Sequence[Play]:
    advised = advised_moves(view)
    ratings = rate_moves(view, advised)
    floor = -math.inf if view.to_beat else max(ratings.values()) - _POOR_LEAD
    moves = [next(filter(None, advised), None), *(m for m in ratings if ratings[m] >= floor)]
    if view.to_beat:
        moves += rate_moves(view, view.plays)
    return [move for move in dict.fromkeys(moves) if move][:MOST_HINTS]


def _policy(view: View, moves: Sequence[Move]) -> dict[Move, float]:
    from cards_core.doudizhu.bots.engine.plain_policy import move_chances

    return move_chances(view, moves)


def _by_rating(view: View, moves: list[Move]) -> list[Move]:
    return moves if len(moves) == 1 else list(rate_moves(view, moves))


def warm_up() -> None:
    """Compile the search, or load it from numba's cache, so that no turn waits for it."""
    from cards_core.doudizhu.bots.engine.search import Search

    view = read_view("35", "", ["456789TJQK", "56789TJQKA", "", "", "6", "", "7", "", ""])
    Search(view, seed=0).best(allowed_moves(view))
