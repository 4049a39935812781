"""Dou Dizhu bots, hints and review. Each takes ranks: its own hand, and what is public.

Importing this loads neither numpy nor numba. Only the normal and strong levels, ``review_turn``
and ``warm_up`` do, when they are first called.
"""

from cards_core.doudizhu.bots.bidding import choose_bid, wants_double, wants_landlord
from cards_core.doudizhu.bots.playing import (
    best_hint,
    choose_action,
    choose_play,
    hints,
    simple_play,
    warm_up,
)
from cards_core.doudizhu.bots.review import Advice, review_turn
from cards_core.doudizhu.bots.version import VERSION
from cards_core.doudizhu.bots.view import ImpossiblePosition
from cards_core.levels import LEVELS

__all__ = [
    "LEVELS",
    "VERSION",
    "Advice",
    "ImpossiblePosition",
    "best_hint",
    "choose_action",
    "choose_bid",
    "choose_play",
    "hints",
    "review_turn",
    "simple_play",
    "wants_double",
    "wants_landlord",
    "warm_up",
]
