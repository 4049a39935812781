"""Bidding, robbing and doubling, from a hand's chance of winning before the kitty is seen."""

import math
from typing import Any

from cards_core.doudizhu import visibility
from cards_core.doudizhu.deal import ranks_of
from cards_core.doudizhu.variant_bots.planning import plan
from cards_core.doudizhu.variant_bots.position import View

#: The log odds of winning are a + b × the hand's cost. By variant, whether the wild rank is known,
#: and whether as the landlord. From ``python -m tests.benchmarks.doudizhu.variant_bots --odds``.
_ODDS = {
    ("wild", False, True): (0.35, -0.0218),
    ("wild", True, True): (0.31, -0.0522),
    ("wild", True, False): (0.79, -0.0298),
    ("four", False, True): (0.97, -0.0275),
    ("four", False, False): (0.12, -0.0170),
    ("no_shuffle", False, True): (-0.72, -0.0290),
    ("no_shuffle", False, False): (-0.37, -0.0171),
}

#: The chance as landlord that a bid of 1, 2 and 3 needs.
_BID_CHANCES = (0.42, 0.54, 0.64)
#: The chance that robbing needs, and how much more for each rob so far.
_ROB_CHANCE, _ROB_STEP = 0.56, 0.05
#: The chance that doubling needs. It is well over a half, as the other side chose to play too.
_DOUBLE_CHANCE = 0.68


def hand_cost(view: View) -> float:
    return plan(ranks_of(view["hand"]), visibility.variant_in(view)).cost


def win_chance(view: View, *, landlord: bool) -> float:
    constant, slope = _ODDS[view["variant"], bool(view["wild"]), landlord]
    return 1 / (1 + math.exp(-constant - slope * hand_cost(view)))


def choose_bid(view: View) -> dict[str, Any]:
    """The action for any turn before the first lead."""
    kind = view["actions"][0]
    is_farmer = kind == "double" and view["landlord"] not in view["waiting_for"]
    chance = win_chance(view, landlord=not is_farmer)
    if kind == "bid":
        points = sum(chance >= needed for needed in _BID_CHANCES)
        return {"type": kind, "points": points} if points > view["stake"] else {"type": "pass"}
    robs = view["doubled_by"].count("rob")
    needed = {"call": _BID_CHANCES[0], "rob": _ROB_CHANCE + _ROB_STEP * robs}
    return {"type": kind if chance >= needed.get(kind, _DOUBLE_CHANCE) else "pass"}
