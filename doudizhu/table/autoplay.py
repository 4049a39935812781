"""Moves for bots and for players on auto-play, and hints. All they are given is a seat's view.

The classic bots play wherever the plays are the classic ones, and bid only in the classic game.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cards_core.doudizhu import bots, variant_bots, visibility
from cards_core.doudizhu.deal import pick, ranks_of
from cards_core.doudizhu.variants import CLASSIC
from cardsite.live import compute

View = Mapping[str, Any]
Action = dict[str, Any]


def search(view: View, level: str) -> Callable[[], str | Action] | None:
    """The search for a play. Bidding needs none, and nobody waits for the bots to compile."""
    if view["phase"] != "playing" or not compute.is_warm(bots.warm_up):
        return None
    if visibility.variant_in(view).has_classic_plays:
        return partial(bots.choose_play, *position(view), level=level)
    return partial(variant_bots.choose_action, view, level)


def action(view: View, found: str | Action | None, level: str = "normal") -> Action:
    """The move to make, given what the search found, or None without one."""
    if isinstance(found, dict):
        return found
    variant = visibility.variant_in(view)
    if view["phase"] == "playing" and variant.has_classic_plays:
        cards = pick(view["hand"], bots.simple_play(*position(view)) if found is None else found)
        return {"type": "play", "cards": cards} if cards else {"type": "pass"}
    return _classic_bid(view) if variant == CLASSIC else variant_bots.choose_action(view, level)


def hints(view: View) -> list[tuple[str, str]]:
    """The ranks of each sensible play, and the ranks that they are read as."""
    if visibility.variant_in(view).has_classic_plays:
        return [(ranks, ranks) for ranks in bots.hints(*position(view))]
    return [(move.ranks, move.play.ranks) for move in variant_bots.hints(view)]


def should_pass(view: View) -> bool:
    """Whether passing is better than the first of the hints."""
    if not view["to_beat"]:
        return False
    if visibility.variant_in(view).has_classic_plays:
        return not bots.best_hint(*position(view))
    return "cards" not in variant_bots.choose_action(view, "strong", seed=0)


def position(view: View) -> tuple[str, str, list[str]]:
    """The hand, the kitty and the history, as the classic bots take them."""
    history = [ranks_of(cards) for cards in view["history"]]
    return ranks_of(view["hand"]), ranks_of(view["kitty"]), history


def _classic_bid(view: View) -> Action:
    kind, hand = view["actions"][0], ranks_of(view["hand"])
    if kind == "bid":
        points = bots.choose_bid(hand, view["stake"])
        return {"type": "bid", "points": points} if points else {"type": "pass"}
    if kind in ("call", "rob"):
        robs = view["doubled_by"].count("rob")
        is_keen = bots.wants_landlord(hand, robs=robs if kind == "rob" else None)
    else:
        is_keen = bots.wants_double(hand, landlord=view["landlord"] in view["waiting_for"])
    return {"type": kind if is_keen else "pass"}
