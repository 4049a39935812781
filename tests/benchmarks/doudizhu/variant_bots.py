"""How the bots of each variant do against each other, over the same deals played both ways."""

import argparse
import math
import time

import numpy as np

from cards_core.doudizhu import VARIANTS, scoring, turns, visibility
from cards_core.doudizhu.variant_bots.bidding import hand_cost
from tests.doudizhu_variant_deals import classic_bot, dealt, lowest_play, play_out, variant_bot

PAIRINGS = ["normal:lowest", "normal:easy", "strong:normal", "easy:lowest"]


def player(variant, level):
    if level == "lowest":
        return lowest_play
    return (classic_bot if VARIANTS[variant].has_classic_plays else variant_bot)(level)


def match(variant, pairing, deals):
    ours, theirs = (player(variant, level) for level in pairing.split(":"))
    play_out(dealt(variant, -1), ours, ours)  # Whatever is to be compiled, is.
    times = []

    def timed(view):
        start = time.process_time()
        choice = ours(view)
        times.append(time.process_time() - start)
        return choice

    wins = np.array(
        [
            (
                scoring.landlord_won(play_out(dealt(variant, number), timed, theirs)),
                not scoring.landlord_won(play_out(dealt(variant, number), theirs, timed)),
            )
            for number in range(deals)
        ]
    )
    error = wins.mean(axis=1).std() / math.sqrt(deals)
    as_landlord, as_farmers = wins.mean(axis=0)
    print(
        f"{variant:<11}{pairing:<14} wins {wins.mean():.3f} ± {error:.3f}"
        f" (landlord {as_landlord:.3f}, farmers {as_farmers:.3f}),"
        f" {np.mean(times) * 1000:.1f} ms a move, {deals} deals",
        flush=True,
    )


def fit_odds(variant, deals):
    """Logistic regression of winning on the hand's cost, in the form that the bidding takes."""
    samples, bot = {}, variant_bot("normal")
    for number in range(deals):
        deal = dealt(variant, number)
        won = scoring.landlord_won(play_out(deal, bot, bot))
        doubling = turns.apply(deal, 0, {"type": "bid", "points": 3})
        for state, seat in (deal, 0), *((doubling, seat) for seat in range(deal.variant.seats)):
            view = visibility.view(state, seat)
            key = variant, bool(view["wild"]), seat == 0
            samples.setdefault(key, []).append((1, hand_cost(view), won == (seat == 0)))
    for key, rows in samples.items():
        facts, won, weights = np.array(rows)[:, :2], np.array(rows)[:, 2], np.zeros(2)
        for _ in range(20):
            chance = 1 / (1 + np.exp(-facts @ weights))
            curvature = (facts.T * chance * (1 - chance)) @ facts
            weights += np.linalg.solve(curvature, facts.T @ (won - chance))
        spread = np.percentile(chance, [10, 50, 90]).round(2)
        print(f"{key}: ({weights[0]:.2f}, {weights[1]:.4f}),  # deciles 1, 5, 9: {spread}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--variants", nargs="+", default=["wild", "four", "no_shuffle"])
    parser.add_argument("--pairings", nargs="+", default=PAIRINGS)
    parser.add_argument("--odds", action="store_true", help="fit the bidding's odds instead")
    asked = parser.parse_args()
    for variant in asked.variants:
        if asked.odds:
            fit_odds(variant, asked.deals)
            continue
        for pairing in asked.pairings:
            match(variant, pairing, asked.deals)


if __name__ == "__main__":
    main()
