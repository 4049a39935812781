"""Card play at each level, the quick fallback, and hints."""

import math
import random
from collections.abc import Iterable, Mapping
from typing import Any

from cards_core.doudizhu import variant_bots, visibility
from cards_core.doudizhu.bots.bidding import choose_bid, wants_double, wants_landlord
from cards_core.doudizhu.bots.engine.plain_policy import favourite
from cards_core.doudizhu.bots.heuristics import rate_moves
from cards_core.doudizhu.bots.move_filters import allowed_moves
from cards_core.doudizhu.bots.view import Move, View, read_view
from cards_core.doudizhu.deal import pick, ranks_of
from cards_core.doudizhu.legal import legal_plays
from cards_core.levels import LEVELS

MOST_HINTS = 12

#: The easy bot can't tell its few best moves apart, if they are rated this close; 10 is a turn.
_EASY_CHOICES, _EASY_ERROR = 4, 16
#: How often it overlooks its plays of five cards or more.
_EASY_OVERSIGHT = 0.4
#: The normal bot varies its play among moves with this share of its favourite's chance.
_NORMAL_FLOOR = 0.01
#: It draws one by their chances raised to this power, which evens them out.
_NORMAL_POWER = 0.35
#: Plays rated this far below the best one are not offered as leads.
_POOR_LEAD = 22


def choose_play(
    hand: str, kitty: str, history: Iterable[str], *, level: str = "normal", seed: int | None = None
) -> str:
    """The ranks to play, or "" to pass.

    ``history`` holds each turn's ranks since the landlord's first lead, with "" for a pass. The
    same ``seed`` gives the same choice. Raises IllegalPlay or ImpossiblePosition for bad input.
    """
    if level not in LEVELS:
        raise ValueError(f"Unknown level {level!r}: choose from {', '.join(LEVELS)}.")
    view = read_view(hand, kitty, history)
    moves = allowed_moves(view)
    move = moves[0] if len(moves) == 1 else _choose(view, moves, level, random.Random(seed))
    return move.ranks if move else ""


def _choose(view: View, moves: list[Move], level: str, rng: random.Random) -> Move:
    if level == "easy":
        if rng.random() < _EASY_OVERSIGHT:
            moves = [move for move in moves if move is None or len(move.ranks) < 5] or moves
        return rng.choice(_plausible(view, moves))

    from cards_core.doudizhu.bots.engine.search import Search

    search = Search(view, rng.getrandbits(64))
    if level == "strong":
        return search.best(moves)
    chances = search.policy(moves)
    floor = _NORMAL_FLOOR * max(chances.values())
    likely = [move for move in chances if chances[move] >= floor]
    return rng.choices(likely, [chances[move] ** _NORMAL_POWER for move in likely])[0]


def _plausible(view: View, moves: list[Move]) -> list[Move]:
    """The best move by the heuristics, and the slips that a beginner might make instead."""
    ratings = rate_moves(view, moves)
    best, *others = _best_first(ratings)[:_EASY_CHOICES]
    precious = {rank for rank in view.hand if rank in "2LB" or rank * 4 in view.hand}
    slips = [move for move in others if ratings[move] >= ratings[best] - _EASY_ERROR]
    if min(view.rivals_left) <= 2:
        return [best]
    return [best, *(move for move in slips if move is None or precious.isdisjoint(move.ranks))]


def simple_play(hand: str, kitty: str, history: Iterable[str]) -> str:
    """As ``choose_play``, by the heuristics: at once, and with nothing to compile."""
    view = read_view(hand, kitty, history)
    moves = allowed_moves(view)
    move = moves[0] if len(moves) == 1 else _best_first(rate_moves(view, moves))[0]
    return move.ranks if move else ""


def best_hint(hand: str, kitty: str, history: Iterable[str]) -> str:
    """The move that the normal bot thinks best: the first of ``hints``, or "" to pass."""
    view = read_view(hand, kitty, history)
    move = _advised(view, allowed_moves(view))
    return move.ranks if move else ""


def hints(hand: str, kitty: str, history: Iterable[str]) -> list[str]:
    """The sensible plays, best first. Never a pass; empty only when nothing beats the table."""
    view = read_view(hand, kitty, history)
    allowed = allowed_moves(view)
    ratings = rate_moves(view, allowed)
    floor = -math.inf if view.to_beat else max(ratings.values()) - _POOR_LEAD
    moves = [move for move in _best_first(ratings) if ratings[move] >= floor]
    if view.to_beat:
        moves += _best_first(rate_moves(view, legal_plays(view.hand, view.to_beat)))
    plays: list[Move] = [move for move in allowed if move]
    if plays:
        moves.insert(0, _advised(view, plays))
    return [move.ranks for move in dict.fromkeys(moves) if move][:MOST_HINTS]


def _advised(view: View, moves: list[Move]) -> Move:
    # The policy learned from real deals, and misjudges a position that leaves cards out.
    return favourite(view, moves) if view.is_whole else _best_first(rate_moves(view, moves))[0]


def _best_first(ratings: dict[Move, float]) -> list[Move]:
    return sorted(ratings, key=lambda move: -ratings[move])


def warm_up() -> None:
    """Compile all compiled code, or load it from numba's cache, so that no turn waits for it."""
    from cards_core.doudizhu.bots.engine.search import Search

    view = read_view("3457", "", [])
    search = Search(view, seed=0)
    favourite, second, *_ = search.policy(allowed_moves(view))
    search.compare(favourite, second)


def choose_action(
    seen: Mapping[str, Any], level: str = "normal", seed: int | None = None
) -> dict[str, Any]:
    """The action to send, but for its ``turn``, given a seat's view in any phase and variant."""
    if not visibility.variant_in(seen).has_classic_plays or seen["phase"] != "playing":
        return (
            variant_bots.choose_action(seen, level, seed)
            if seen["variant"] != "classic"
            else _bid(seen)
        )
    known = ranks_of(seen["hand"]), ranks_of(seen["kitty"]), map(ranks_of, seen["history"])
    cards = pick(seen["hand"], choose_play(*known, level=level, seed=seed))
    return {"type": "play", "cards": cards} if cards else {"type": "pass"}


def _bid(seen: Mapping[str, Any]) -> dict[str, Any]:
    kind, hand = seen["actions"][0], ranks_of(seen["hand"])
    if kind == "bid":
        points = choose_bid(hand, seen["stake"])
        return {"type": "bid", "points": points} if points else {"type": "pass"}
    if kind in ("call", "rob"):
        robs = seen["doubled_by"].count("rob")
        is_keen = wants_landlord(hand, robs=robs if kind == "rob" else None)
    else:
        is_keen = wants_double(hand, landlord=seen["landlord"] in seen["waiting_for"])
    return {"type": kind if is_keen else "pass"}
