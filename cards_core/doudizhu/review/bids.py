"""A verdict on a player's bidding, from their cards, their seat and the bids before theirs."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from cards_core.doudizhu import bidding, bots, turns, visibility
from cards_core.doudizhu.bots.bidding import win_chance
from cards_core.doudizhu.deal import Deal, ranks_of

#: A bid is faulted if it expects this many points fewer than the best, for each point at stake.
MARGIN = 0.4


class BidVerdict(NamedTuple):
    verdict: Literal["sound_bid", "sound_pass", "too_bold", "too_timid"]
    #: That the hand wins as landlord, before the kitty is seen.
    chance: float
    #: What was asked, and what it had to top: the highest bid, or the calls and robs so far.
    offer: str
    before: int
    #: 0 is a pass, and 1 a call or a rob. ``other`` is the best of what was not said.
    said: int
    other: int
    said_points: float
    other_points: float


def judge_bid(choices: Iterable[tuple[Deal, turns.Action]]) -> BidVerdict | None:
    """Of a player's bids, each with the deal before it: the last faulted, or else the last."""
    verdicts = [_judge(*choice) for choice in choices]
    faulted = [each for each in verdicts if each.verdict.startswith("too")]
    return next(reversed(faulted or verdicts), None)


def _judge(deal: Deal, action: turns.Action) -> BidVerdict:
    seat, offer = turns.waiting_for(deal)[0], bidding.offer(deal)
    values = bots.bid_values(visibility.view(deal, seat))
    said = action.get("points", int(action["type"] != "pass"))
    other = max((bid for bid in values if bid != said), key=values.__getitem__)
    before = max(deal.bids, default=0) if offer == "bid" else sum(deal.bids)
    stake = max(said, other) if offer == "bid" else 2**before
    is_faulted = values[other] - values[said] > MARGIN * stake
    return BidVerdict(
        verdict=("too_bold" if said > other else "too_timid")
        if is_faulted
        else ("sound_bid" if said else "sound_pass"),
        chance=win_chance(ranks_of(deal.hands[seat]), landlord=True, variant=deal.variant),
        offer=offer,
        before=before,
        said=said,
        other=other,
        said_points=values[said],
        other_points=values[other],
    )
