"""Quick ratings of moves by fixed rules, for the gentler bots and the order of hints."""

from collections.abc import Iterable

from cards_core.doudizhu.bots.certainty import can_be_followed, is_bomb
from cards_core.doudizhu.bots.hand_cost import hand_cost
from cards_core.doudizhu.bots.view import Move, View
from cards_core.doudizhu.plays import RANKS, TWO, Play
from cards_core.doudizhu.position import LANDLORD, without

#: Of a body's sets of kickers, only this many of the likeliest are weighed.
_KICKER_SETS = 3
#: What a wild card is worth keeping for, until a rival is nearly out.
_WILD_WASTE = 10


def rate_moves(view: View, moves: Iterable[Move]) -> dict[Move, float]:
    """How good each move is, best first: 10 is a turn gained. Each body keeps its best kickers."""
    before = _cost_after(view, None)
    ratings: dict[Move, float] = {}
    bodies: dict[tuple[str, int, int], list[Play]] = {}
    for move in moves:
        if move is None:
            ratings[None] = 0
        else:
            bodies.setdefault((move.kind, move.low, len(move.ranks)), []).append(move)
    for plays in bodies.values():
        if len(plays) > _KICKER_SETS:
            plays = sorted(plays, key=lambda play: _waste(play, view.hand))[:_KICKER_SETS]
        after, play = min((_cost_after(view, play), play) for play in plays)
        ratings[play] = before - after + (_following if view.to_beat else _leading)(view, play)
        if view.to_beat and min(view.rivals_to_go) > 2:
            ratings[play] -= _WILD_WASTE * len(without(play.ranks, view.hand))
    return dict(sorted(ratings.items(), key=lambda item: -item[1]))


def _cost_after(view: View, move: Move) -> float:
    return hand_cost(view.after(move), view.variant, view.may_keep)


def _waste(play: Play, hand: str) -> int:
    """A quick guess at how much a play's kickers are missed: high cards, and broken groups."""
    broken = sum(play.ranks.count(rank) < hand.count(rank) for rank in set(play.ranks))
    high = sum(RANKS.index(rank) + 20 * (rank in RANKS[TWO:]) for rank in play.ranks)
    return high + 12 * broken


def _leading(view: View, play: Play) -> float:
    size = len(play.ranks)
    if is_bomb(play) or view.variant.shapes[play.kind].width == 4:
        return -12
    rating = 1.5 * size
    if size <= 2 and size in view.rivals_to_go and can_be_followed(play, view):
        rating += 2 * play.low - 40  # It may let a rival out, and the lower the likelier.
    if view.partner and view.left[view.partner] == size:
        rating += 8
    return rating


def _following(view: View, play: Play) -> float:
    size, danger = len(play.ranks), min(view.rivals_to_go)
    if view.follows_partner:
        if view.left[LANDLORD] == size <= 2 and view.next_seat == LANDLORD:
            return 20 + 3 * play.low  # The landlord is next, and must not get out on this.
        return -4 if size <= 2 else -12
    if is_bomb(play):
        nearly_out = _cost_after(view, play) <= 14
        return 25 if danger <= 2 or nearly_out else 16 if danger <= 5 else 0
    if danger == size <= 2 and view.next_seat != view.partner:
        return 20 + 3 * play.low
    return (30 if danger <= 2 else 14 if danger <= 6 else 7) + size
