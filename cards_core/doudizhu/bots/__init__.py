"""Dou Dizhu bots, hints and the review's search. Each sees its own hand, and what is public.

The functions that take ranks know the classic game. ``bid_values`` and ``win_chances`` take a
seat's view in any variant, as do those of ``variant_bots``, which give actions.

Importing this loads neither numpy nor numba. Hints and the normal level load numpy. Only the
strong level's card play, ``win_chances``, ``review_turn`` and ``warm_up`` load numba.
"""

from cards_core.doudizhu.bots.bid_search import bid_values
from cards_core.doudizhu.bots.bidding import choose_bid, wants_double, wants_landlord
from cards_core.doudizhu.bots.playing import best_hint, choose_play, hints, simple_play, warm_up
from cards_core.doudizhu.bots.review import Advice, Chance, review_turn, win_chances
from cards_core.doudizhu.bots.version import VERSION
from cards_core.doudizhu.position import ImpossiblePosition
from cards_core.levels import LEVELS

__all__ = [
    "LEVELS",
    "VERSION",
    "Advice",
    "Chance",
    "ImpossiblePosition",
    "best_hint",
    "bid_values",
    "choose_bid",
    "choose_play",
    "hints",
    "review_turn",
    "simple_play",
    "wants_double",
    "wants_landlord",
    "warm_up",
    "win_chances",
]
