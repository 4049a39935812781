"""Bidding and doubling by expected points.

The other hands' strengths are guessed many times over. In the guesses that fit the bids so far,
each bid is followed to the end of the bidding, with the others taken to bid as usual.
"""

import random
from collections.abc import Mapping
from statistics import fmean
from typing import Any, NamedTuple

from cards_core.doudizhu import bidding, visibility
from cards_core.doudizhu.bots.bidding import bid_for, chance_of, odds_of, strength
from cards_core.doudizhu.deal import Deal, ranks_of
from cards_core.doudizhu.fairness import Seed

GUESSES, MOST_KEPT = 800, 200
#: How far off another player's estimate of their own strength may be.
MISJUDGEMENT = 0.35


class _Guess(NamedTuple):
    """By seat."""

    strengths: list[float]
    #: The chance as landlord that each player thinks they have.
    hopes: list[float]


def best_bid(seen: Mapping[str, Any]) -> int:
    """The points to bid, 1 to call, rob or double, or 0 to pass."""
    if seen["phase"] == "doubling":
        return int(_gain_by_doubling(seen) > 0)
    values = bid_values(seen)
    return max(values, key=values.__getitem__)


def bid_values(seen: Mapping[str, Any]) -> dict[int, float]:
    """The points to expect after each bid that the seat may make, before bombs and springs."""
    deal, seat = _bidding_so_far(seen), seen["to_act"]
    guesses = _guesses(seen, deal, seat, set(range(deal.variant.seats)) - {seat})
    bids = range(seen["stake"] + 1, bidding.HIGHEST_BID + 1) if deal.bidding == "points" else [1]
    return {
        bid: fmean(_points(_after(deal, bid), seat, guess) for guess in guesses)
        for bid in (0, *bids)
    }


def _gain_by_doubling(seen: Mapping[str, Any]) -> float:
    deal, landlord = _bidding_so_far(seen), seen["landlord"]
    deal, odds = deal._replace(landlord=landlord), odds_of(seen["variant"])
    if landlord in seen["waiting_for"]:
        guesses = _guesses(seen, deal, landlord, set(deal.farmers))
        doubled = [seat for seat in deal.farmers if seen["doubles"][seat]]
        # Whoever doubled is taken to have one of the best hands that fit their bids.
        guesses.sort(key=lambda guess: -sum(guess.hopes[seat] for seat in doubled))
        return sum(_landlord_gain(deal, guess) for guess in guesses[: 1 + len(guesses) // 5])
    # The farmers answer at once, so a view does not tell which of them it is.
    guesses = _guesses(seen, deal, deal.farmers[0], {landlord})
    high = chance_of(odds.mean + odds.spread)  # Whoever redoubles is taken to hope for this.
    return -sum(
        _landlord_gain(deal, guess) * (3 if guess.hopes[landlord] > high else 1)  # Redoubled.
        for guess in guesses
    )


def _bidding_so_far(seen: Mapping[str, Any]) -> Deal:
    """A deal with no cards, on which the rules of bidding can be asked."""
    made = seen["bids"]
    is_for_points = "bid" in (*seen["actions"], *(bid["type"] for bid in made))
    return Deal(
        seed=Seed(),
        bidding="points" if is_for_points else "rob",
        doubling=False,
        redeals=0,
        first_bidder=made[0]["seat"] if made else seen["to_act"],
        hands=(),
        kitty=(),
        turn=0,
        bids=tuple(bid.get("points", int(bid["type"] != "pass")) for bid in made),
        variant=visibility.variant_in(seen),
    )


def _guesses(seen: Mapping[str, Any], deal: Deal, seat: int, read: set[int]) -> list[_Guess]:
    """The guesses that best fit the bids of the seats in ``read``."""
    own, rng = strength(ranks_of(seen["hand"]), deal.variant), random.Random(0)
    odds = odds_of(deal.variant.name)
    said = [
        (bidder, _question(deal._replace(bids=deal.bids[:index])), deal.bids[index])
        for index, bidder in enumerate(bidding.bidders(deal))
        if bidder in read
    ]
    by_misfits: dict[int, list[_Guess]] = {}
    for _ in range(GUESSES):
        strengths = odds.guess_others(own, deal.variant.seats - 1, rng)
        strengths.insert(seat, own)
        hopes = [chance_of(rng.gauss(each, MISJUDGEMENT)) for each in strengths]
        hopes[seat] = chance_of(own)
        misfits = sum(bid_for(hopes[bidder], *question) != bid for bidder, question, bid in said)
        by_misfits.setdefault(misfits, []).append(_Guess(strengths, hopes))
    return by_misfits[min(by_misfits)][:MOST_KEPT]


def _question(deal: Deal) -> tuple[str, int]:
    """What the next bidder is asked, as ``bid_for`` takes it."""
    so_far = bidding.base_stake(deal) if deal.bidding == "points" else bidding.robs(deal)
    return bidding.offer(deal), so_far


def _after(deal: Deal, bid: int) -> Deal:
    return deal._replace(bids=(*deal.bids, bid))


def _points(deal: Deal, seat: int, guess: _Guess) -> float:
    while (bidder := bidding.next_bidder(deal)) is not None:
        deal = _after(deal, bid_for(guess.hopes[bidder], *_question(deal)))
    deal = deal._replace(landlord=bidding.winner(deal))
    if deal.landlord is None:
        return 0
    each = bidding.base_stake(deal) * _landlord_gain(deal, guess)
    return each * len(deal.farmers) if seat == deal.landlord else -each


def _landlord_gain(deal: Deal, guess: _Guess) -> float:
    """What the landlord can expect from each farmer, at a stake of 1."""
    own, odds = guess.strengths[deal.player_of(0)], odds_of(deal.variant.name)
    return 2 * odds.landlord_chance(own, sum(guess.strengths) - own, deal.allowance) - 1
