"""Bots and hints at a table of any variant: given a seat's view, they give actions to send."""

from collections.abc import Mapping
from typing import Any

from cards_core.doudizhu.bots import playing
from cards_core.doudizhu.bots.bid_search import best_bid
from cards_core.doudizhu.bots.bidding import bid_action, usual_bid
from cards_core.doudizhu.bots.view import Move, View, view_of
from cards_core.doudizhu.deal import high_to_low, pick

Action = dict[str, Any]


def choose_action(
    seen: Mapping[str, Any], level: str = "normal", seed: int | None = None
) -> Action:
    """The action in any phase, but for its ``turn``. The same view and seed give the same one."""
    playing.check_level(level)
    if seen["phase"] == "playing":
        view = view_of(seen)
        return _action(seen, view, playing.choose_move(view, level, seed))
    return bid_action(seen, best_bid(seen) if level == "strong" else usual_bid(seen))


def simple_action(seen: Mapping[str, Any]) -> Action:
    """The same by the heuristics alone, which is quick enough for a busy server."""
    if seen["phase"] != "playing":
        return bid_action(seen, usual_bid(seen))
    view = view_of(seen)
    return _action(seen, view, playing.simple_move(view))


def likely_actions(seen: Mapping[str, Any]) -> list[Action]:
    """The plays, and the pass, that a bot would weigh. The first is what a hint advises."""
    view = view_of(seen)
    return [_action(seen, view, move) for move in playing.advised_moves(view)]


def hinted_actions(seen: Mapping[str, Any]) -> list[Action]:
    """The sensible plays, best first. Never a pass; empty only when nothing beats the table."""
    view = view_of(seen)
    return [_action(seen, view, play) for play in playing.hinted_plays(view)]


def _action(seen: Mapping[str, Any], view: View, move: Move) -> Action:
    if move is None:
        return {"type": "pass"}
    # The others have seen the kitty, so its cards go first: any other would show a second one.
    hand = sorted(seen["hand"], key=lambda card: card in seen["kitty"])
    action: Action = {"type": "play", "cards": list(high_to_low(pick(hand, view.cards_of(move))))}
    return action | {"as": move.ranks} if view.variant.wild else action
