"""Plays a deal with one seat given to a player, and reviews that seat's turns."""

import random

from cards_core.doudizhu import review, turns, variant_bots, visibility
from cards_core.doudizhu.deal import new_deal, pick, ranks_of
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.variants import CLASSIC


def bot(level):
    def act(deal, seat):
        seed = len(deal.history) + deal.turn
        return variant_bots.choose_action(visibility.view(deal, seat), level, seed=seed)

    return act


def plays_at_random(deal, seat):
    plays = deal.variant.selections(ranks_of(deal.hands[seat]), deal.play_to_beat)
    ranks = random.Random(f"{deal.hands}{deal.turn}").choice([*plays, *[""] * bool(deal.to_beat)])
    if not ranks:
        return {"type": "pass"}
    return {"type": "play", "cards": pick(deal.hands[seat], ranks), "as": plays[ranks].ranks}


# As the clock plays: it leads its lowest card only when it must.
always_passes = turns.timeout_action


def after_bidding(number, variant=CLASSIC):
    seed = Seed(f"review {number}", ("",) * variant.seats)
    deal = new_deal(seed, "points", False, number % variant.seats, variant=variant)
    while deal.phase != "playing":
        seat = turns.waiting_for(deal)[0]
        deal = turns.apply(deal, seat, bot("normal")(deal, seat))
    return deal


def played_out(deal, own_seat, player):
    """The finished deal, and each action of that seat with the deal before it."""
    own = []
    while deal.phase != "finished":
        seat = turns.waiting_for(deal)[0]
        action = (player if seat == own_seat else bot("normal"))(deal, seat)
        if seat == own_seat:
            own.append((deal, action))
        deal = turns.apply(deal, seat, action)
    return deal, own


def judged(choices):
    found = {
        len(deal.history): review.judge(deal, action, seed=deal.turn) for deal, action in choices
    }
    return review.with_put_offs(found)
