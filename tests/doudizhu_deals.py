"""Deals between functions, for the bots' tests."""

from cards_core.doudizhu import VARIANTS, referee
from cards_core.doudizhu.deal import new_deal
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.position import Position

deal = referee.deal


def dealt(variant, number, bidding="points", doubling=False):
    rules = VARIANTS[variant]
    return new_deal(Seed(str(number), ("",) * rules.seats), bidding, doubling, 0, variant=rules)


def to_beat(history):
    return next((ranks for ranks in reversed(history[-2:]) if ranks), None)


def play_deal(players, hands, kitty):
    """The seat that goes out first. Fails on any move that is against the rules."""
    position, history = Position.start(hands), []
    while not position.is_over:
        history.append(players[position.seat](position.hands[position.seat], kitty, history.copy()))
        position = position.after(history[-1])
    return position.seat
