"""What hints and the fallback cost, and how bots bid."""

import random
import time
from collections import Counter

import numpy as np

from cards_core.doudizhu import bots
from cards_core.doudizhu.bots.training.odds import landlord_wins, random_deal
from tests.doudizhu_deals import deal, play_deal


def turns(rng, deals):
    """The turns of deals among easy bots: hand, kitty and history."""
    seen = []

    def player(*position):
        seen.append(position)
        return bots.choose_play(*position, level="easy", seed=len(seen))

    for _ in range(deals):
        play_deal([player] * 3, *deal(rng))
    return seen


def timed(function, calls):
    name = function.__name__
    seconds = []
    for arguments in calls:
        start = time.process_time()
        function(*arguments)
        seconds.append(time.process_time() - start)
    mean = sum(seconds) / len(seconds)
    print(f"{name}: {1000 * mean:.2f} ms of CPU a call, {1000 * max(seconds):.0f} ms at most")


def bidding(rng, deals):
    """Three bots bid for points, and the policy plays the deal out."""
    played, bids = [], []
    for _ in range(deals):
        *hands, kitty = random_deal(rng)
        highest = landlord = 0
        for seat, hand in enumerate(hands):
            if bid := bots.choose_bid(hand, highest):
                highest, landlord = bid, seat
        if highest:
            played.append((*hands[landlord:], *hands[:landlord], kitty))
            bids.append(highest)
    print(f"all three pass: {1 - len(bids) / deals:.1%} of {deals} deals")
    results = landlord_wins(played)
    wins = Counter(bid for bid, won in zip(bids, results, strict=True) if won)
    for bid, count in sorted(Counter(bids).items()):
        print(f"top bid {bid}: {count / deals:.0%}; the landlord wins {wins[bid] / count:.0%}")
    doubled = np.array([bots.wants_double(hands[1], landlord=False) for hands in played])
    again = doubled & [bots.wants_double(hands[0], landlord=True) for hands in played]
    print(f"a farmer doubles {doubled.mean():.0%} and wins {1 - results[doubled].mean():.0%}")
    print(f"the landlord redoubles {again.sum()} times and wins {results[again].mean():.0%}")


def main():
    rng = random.Random(2026)
    bots.warm_up()
    for function in bots.simple_play, bots.hints:
        timed(function, turns(rng, 40))
    bidding(rng, 5000)


if __name__ == "__main__":
    main()
