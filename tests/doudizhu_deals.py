"""Deals between functions, for the bots' tests."""

from cards_core.doudizhu import VARIANTS
from cards_core.doudizhu.deal import new_deal
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.plays import DECK_COUNTS, count_ranks, spell
from cards_core.doudizhu.position import Position


def deal(rng):
    """Three hands, the landlord's first and with the kitty in it; and the kitty."""
    cards = rng.sample(spell(DECK_COUNTS), 54)
    parts = cards[:20], cards[20:37], cards[37:], cards[:3]
    *hands, kitty = (spell(count_ranks(part)) for part in parts)
    return hands, kitty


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
