"""Deals set up for a test."""

from dataclasses import replace

from cards_core.doudizhu import VARIANTS, turns
from cards_core.doudizhu.deal import high_to_low, new_deal, pick, ranks_of
from cards_core.doudizhu.fairness import Seed

PASS = {"type": "pass"}


def fresh(
    bidding="points", *, doubling=False, first=0, secret="secret", variant="classic", **rules
):
    form = VARIANTS[variant]
    seed = Seed(secret, tuple("abcd"[: form.seats]))
    return new_deal(seed, bidding, doubling, first, variant=form, **rules)


def playing(*hands, stake=1, wild=None, **rules):
    """Seat 0 is the landlord, and is to lead. Four hands make it the four-player game."""
    held = tuple(high_to_low(hand.split()) for hand in hands)
    deal = fresh(variant="wild" if wild else "four" if len(hands) == 4 else "classic", **rules)
    bids, variant = (stake, *[0] * (len(hands) - 1)), replace(deal.variant, wild=wild)
    return deal._replace(phase="playing", hands=held, landlord=0, bids=bids, variant=variant)


def after(deal, *moves):
    """Each move is cards, "" for a pass, a number of points, or the type of an action.

    Cards may be followed by "=" and the ranks that they are read as.
    """
    for move in moves:
        if isinstance(move, int):
            action = {"type": "bid", "points": move}
        elif move.islower():
            action = {"type": move}
        else:
            cards, _, read_as = move.partition("=")
            action = {"type": "play", "cards": cards.split(), "as": read_as} if move else PASS
        deal = turns.apply(deal, turns.waiting_for(deal)[0], action)
    return deal


def random_action(deal, seat, rng):
    kind = rng.choice(turns.allowed_actions(deal, seat))
    if kind == "bid":
        return {"type": kind, "points": rng.randint(max(deal.bids, default=0) + 1, 3)}
    if kind != "play":
        return {"type": kind}
    plays = deal.variant.selections(ranks_of(deal.hands[seat]), deal.play_to_beat)
    if not plays:
        return PASS
    ranks = rng.choice(list(plays))
    action = {"type": kind, "cards": pick(deal.hands[seat], ranks)}
    return action | {"as": plays[ranks].ranks} if deal.variant.wild else action


def random_deal(rng, **rules):
    """Every state of one deal, played at random under random options."""
    bidding, doubling = rng.choice(["points", "rob"]), rng.random() < 0.5
    first, secret = rng.randrange(3), str(rng.random())
    first %= VARIANTS[rules.get("variant", "classic")].seats
    states = [fresh(bidding, doubling=doubling, first=first, secret=secret, **rules)]
    while (deal := states[-1]).phase != "finished":
        seat = rng.choice(turns.waiting_for(deal))
        states.append(turns.apply(deal, seat, random_action(deal, seat, rng)))
    return states
