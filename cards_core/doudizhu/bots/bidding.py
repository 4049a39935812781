"""A hand's chances before the kitty is seen, and the usual bids, which go by thresholds on them."""

import json
import math
import random
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cards_core.doudizhu import visibility
from cards_core.doudizhu.bots.hand_cost import hand_cost
from cards_core.doudizhu.deal import ranks_of
from cards_core.doudizhu.plays import RANKS, SMALLEST_BOMB, TWO, count_ranks, spell
from cards_core.doudizhu.variants import CLASSIC, Variant

ODDS_FILE = Path(__file__).with_name("odds.json")

#: The chance as landlord that a bid of 1, 2 and 3 needs.
BID_CHANCES = (0.42, 0.58, 0.72)
#: The chance that robbing needs, and how much more for each rob so far: robbers hold good cards.
ROB_CHANCE, ROB_STEP = 0.62, 0.06
#: The chance that doubling needs. It is well over a half, as the other side chose to play too.
FARMER_DOUBLE, LANDLORD_DOUBLE = 0.72, 0.8


class Odds(NamedTuple):
    """What was fitted for a variant. A hand's *strength* is its log-odds as the landlord."""

    #: What each of ``traits`` adds to the strength.
    weights: dict[str, float]
    #: How strengths vary, and how those of two hands in one deal go together.
    mean: float
    spread: float
    correlation: float
    #: The landlord's log-odds given all the hands: a constant, and the weights of its own
    #: strength, of the sum of the farmers', and of each card of allowance past the first.
    table: tuple[float, float, float, float]

    def beside(self, strength: float) -> tuple[float, float]:
        """The mean and spread of another hand's strength, in a deal with one of this."""
        mean = self.mean + self.correlation * (strength - self.mean)
        return mean, self.spread * math.sqrt(1 - self.correlation**2)

    def guess_others(self, strength: float, count: int, rng: random.Random) -> list[float]:
        """The other hands' strengths. They share the cards left: if one is weak, the rest gain."""
        mean, spread = self.beside(strength)
        together = self.correlation / (1 + self.correlation)
        draws = [rng.gauss(0, spread) for _ in range(count)]
        shared = sum(draws) / count
        mean += shared * math.sqrt(1 + (count - 1) * together)
        return [mean + (each - shared) * math.sqrt(1 - together) for each in draws]

    def landlord_chance(self, own: float, farmers: float, allowance: int | None = None) -> float:
        facts = 1, own, farmers, (allowance or 1) - 1
        return chance_of(sum(a * b for a, b in zip(self.table, facts, strict=True)))


@cache
def odds_of(name: str) -> Odds:
    return Odds(**json.loads(ODDS_FILE.read_text(encoding="utf-8"))[name])


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def traits(hand: str, variant: Variant) -> dict[str, float]:
    """What a hand's strength is estimated from."""
    hand = spell(count_ranks(hand, variant.decks))
    # Wild cards count only above their usual number, so one fit serves before they are drawn too.
    plain = CLASSIC if variant.wild else variant
    return {
        "constant": 1,
        "hand_cost": hand_cost(hand, plain) / 10,
        "bombs": sum(rank * SMALLEST_BOMB in hand for rank in RANKS),
        "rocket": variant.rocket.ranks in hand,
        "missing_ranks": sum(rank not in hand for rank in RANKS[: TWO + 1]),
        "wilds": hand.count(variant.wild) - len(hand) / 13.5 if variant.wild else 0,
        **{rank: hand.count(rank) for rank in "KA2LB"},
    }


def strength(hand: str, variant: Variant) -> float:
    weights = odds_of(variant.name).weights
    return sum(weights[name] * value for name, value in traits(hand, variant).items())


def win_chance(hand: str, *, landlord: bool, variant: Variant = CLASSIC) -> float:
    """The chance that these cards win in that role, with good players all round."""
    own, odds = strength(hand, variant), odds_of(variant.name)
    if landlord:
        return chance_of(own)
    other = odds.beside(own)[0]
    return 1 - odds.landlord_chance(other, own + other * (variant.seats - 2))


def bid_for(chance: float, offer: str, so_far: int) -> int:
    """The usual answer to an offer: bid, call or rob. ``so_far`` is the top bid, or the robs."""
    if offer == "bid":
        points = sum(chance >= needed for needed in BID_CHANCES)
        return points if points > so_far else 0
    return int(chance >= (BID_CHANCES[0] if offer == "call" else ROB_CHANCE + ROB_STEP * so_far))


def choose_bid(hand: str, highest: int) -> int:
    """The points to bid over ``highest`` (0 if nobody has bid), or 0 to pass."""
    return bid_for(win_chance(hand, landlord=True), "bid", highest)


def wants_landlord(hand: str, *, robs: int | None) -> bool:
    """Whether to call (``robs`` is None), or to rob after that many robs."""
    offer = "call" if robs is None else "rob"
    return bool(bid_for(win_chance(hand, landlord=True), offer, robs or 0))


def wants_double(hand: str, *, landlord: bool, variant: Variant = CLASSIC) -> bool:
    """Whether a farmer doubles, or the landlord redoubles."""
    needed = LANDLORD_DOUBLE if landlord else FARMER_DOUBLE
    return win_chance(hand, landlord=landlord, variant=variant) >= needed


def usual_bid(seen: Mapping[str, Any]) -> int:
    """The same choices from a seat's view: the points, 1 to call, rob or double, or 0 to pass."""
    hand, variant, offer = ranks_of(seen["hand"]), visibility.variant_in(seen), seen["actions"][0]
    if seen["phase"] == "doubling":
        is_landlord = seen["landlord"] in seen["waiting_for"]
        return int(wants_double(hand, landlord=is_landlord, variant=variant))
    so_far = seen["stake"] if offer == "bid" else seen["doubled_by"].count("rob")
    return bid_for(win_chance(hand, landlord=True, variant=variant), offer, so_far)


def bid_action(seen: Mapping[str, Any], bid: int) -> dict[str, Any]:
    """The action for a bid of so many points; for 1 to call, rob or double; or for 0 to pass."""
    kind = seen["actions"][0] if bid else "pass"
    return {"type": kind, "points": bid} if kind == "bid" else {"type": kind}
