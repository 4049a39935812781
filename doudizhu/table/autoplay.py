"""Moves for bots and for players on auto-play, and hints. All they are given is a seat's view."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cards_core.doudizhu import variant_bots
from cards_core.doudizhu.deal import ranks_of

View = Mapping[str, Any]
Action = dict[str, Any]


def search(view: View, level: str) -> Callable[[], Action] | None:
    """The job for a search worker. Only a strong bot's bidding needs one."""
    needs_search = view["phase"] == "playing" or level == "strong"
    return partial(variant_bots.choose_action, view, level) if needs_search else None


def action(view: View, found: Action | None) -> Action:
    """The move to make, given what the search found, or None without one."""
    return found or variant_bots.simple_action(view)


def hints(view: View) -> list[tuple[str, str]]:
    """The ranks of each sensible play, and the ranks that they are read as."""
    hinted = [
        (ranks_of(each["cards"]), each.get("as")) for each in variant_bots.hinted_actions(view)
    ]
    return [(ranks, read_as or ranks) for ranks, read_as in hinted]


def should_pass(view: View) -> bool:
    """Whether passing is better than the first of the hints."""
    return bool(view["to_beat"]) and variant_bots.likely_actions(view)[0]["type"] == "pass"
