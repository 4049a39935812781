"""The accuracy that the review gives to five kinds of player, as landlord and as farmer."""

import argparse
import statistics
import time

from cards_core.doudizhu import VARIANTS, bots, review, scoring
from tests import doudizhu_reviews as deals

PLAYERS = {
    **{level: deals.bot(level) for level in ("strong", "normal", "easy")},
    "random": deals.plays_at_random,
    "passer": deals.always_passes,
}


def measure(player, is_landlord, count, variant):
    """Each deal's accuracy; those of lost deals with three chances or more; a review's seconds."""
    accuracies, of_losses, seconds = [], [], 0
    for number in range(count):
        start = deals.after_bidding(number, variant)
        seat = start.landlord if is_landlord else start.farmers[number % len(start.farmers)]
        finished, choices = deals.played_out(start, seat, player)
        began = time.process_time()
        turns = deals.judged(choices).values()
        seconds += time.process_time() - began
        if (accuracy := review.accuracy(turns)) is not None:
            accuracies.append(accuracy)
            if scoring.scores(finished)[seat] < 0 and sum(turn.has_choice for turn in turns) >= 3:
                of_losses.append(accuracy)
    return accuracies, of_losses, seconds / count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=PLAYERS)
    parser.add_argument("--deals", type=int, default=100, help="in each role")
    parser.add_argument("--variant", choices=VARIANTS, default="classic")
    parser.add_argument("--toy", action="store_true")
    options = parser.parse_args()
    names, count = (["passer"], 2) if options.toy else (options.players, options.deals)
    bots.warm_up()
    print("| player | role | mean | 10th, 50th, 90th percentile | lost deals at 80 or more | s |")
    for name in names:
        for role in ("landlord", "farmer"):
            variant = VARIANTS[options.variant]
            found, lost, seconds = measure(PLAYERS[name], role == "landlord", count, variant)
            tenths = statistics.quantiles(found, n=10, method="inclusive")
            spread = ", ".join(f"{tenths[index]:.0f}" for index in (0, 4, 8))
            high = f"{sum(each >= 80 for each in lost)} of {len(lost)}"
            mean = statistics.mean(found)
            print(
                f"| {name} | {role} | {mean:.0f} | {spread} | {high} | {seconds:.1f} |", flush=True
            )


if __name__ == "__main__":
    main()
