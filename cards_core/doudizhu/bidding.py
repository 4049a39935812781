"""The two ways of bidding: whose bid it is, what they may say, and what comes of it."""

from cards_core.doudizhu.deal import Deal

HIGHEST_BID = 3
#: With two players.
MOST_ROBS = 4


def bidders(deal: Deal) -> list[int]:
    """The seat that made each bid so far."""
    return [_bidder(deal, index) for index in range(len(deal.bids))]


def next_bidder(deal: Deal) -> int | None:
    """None once the bidding is over."""
    bids, seats = deal.bids, deal.variant.seats
    if deal.bidding == "points":
        goes_on = len(bids) < seats and HIGHEST_BID not in bids
    elif deal.variant.has_allowance:
        goes_on = len(bids) < seats or (all(bids) and robs(deal) < MOST_ROBS)
    else:
        goes_on = len(bids) < seats or (len(bids) == seats and robs(deal) > 0)
    return _bidder(deal, len(bids)) if goes_on else None


def offer(deal: Deal) -> str:
    """The type of the action by which the next bidder may ask to be the landlord."""
    if deal.bidding == "points":
        return "bid"
    return "rob" if any(deal.bids) else "call"


def winner(deal: Deal) -> int | None:
    """The last to bid, call or rob; None if all passed."""
    keen = [seat for seat, bid in zip(bidders(deal), deal.bids, strict=True) if bid]
    return keen[-1] if keen else None


def base_stake(deal: Deal) -> int:
    if deal.bidding == "points":
        return max(deal.bids, default=0)
    return (1 << sum(deal.bids)) // 2


def robs(deal: Deal) -> int:
    return max(sum(deal.bids) - 1, 0) if deal.bidding == "rob" else 0


def as_actions(deal: Deal) -> list[dict[str, int | str]]:
    """The bids so far, each as the action that made it, with its ``seat``."""
    actions: list[dict[str, int | str]] = []
    for index, (seat, bid) in enumerate(zip(bidders(deal), deal.bids, strict=True)):
        if not bid:
            actions.append({"seat": seat, "type": "pass"})
        elif deal.bidding == "points":
            actions.append({"seat": seat, "type": "bid", "points": bid})
        else:
            actions.append({"seat": seat, "type": "rob" if any(deal.bids[:index]) else "call"})
    return actions


def _bidder(deal: Deal, index: int) -> int:
    """Bids go round the table. After one round it is the caller's turn to rob back."""
    seats = deal.variant.seats
    return (deal.first_bidder + (deal.bids.index(1) if index == seats else index)) % seats
