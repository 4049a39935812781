"""How many deals the solo rating needs to tell each bot from the strong one, beside plain wins.

python -m tests.benchmarks.challenge_rating [--deals 300] [--toy]
"""

import argparse
import math
import random
import statistics
from functools import reduce

from cards_core.competition import solo, solo_rating
from cards_core.doudizhu import records, turns, visibility
from cards_core.levels import LEVELS

RULES = {"variant": "classic", "bidding": "points", "doubling": False}
SURE = 0.95
PAIRS = 2000


def score(given, level, seeds="own "):
    """With seeds of its own, or the strong bot would make par exactly, as no person does."""
    deal, secret = solo.dealt(given, RULES), given["secret"]
    while waiting := turns.waiting_for(deal):
        seat = waiting[0]
        bot = (level, seeds + secret) if seat == 0 else (solo.OPPONENTS, secret)
        deal = turns.apply(deal, seat, solo.bot_action(visibility.view(deal, seat), *bot))
    return records.record_of(deal)["scores"][0]


def deals_needed(weaker, stronger):
    """For the means of two players, each with deals of their own, to stand in the right order."""
    gap = statistics.fmean(stronger) - statistics.fmean(weaker)
    spread = statistics.pvariance(weaker) + statistics.pvariance(stronger)
    return spread * (statistics.NormalDist().inv_cdf(SURE) / gap) ** 2 if gap > 0 else math.inf


def rating_after(results):
    return reduce(lambda r, each: solo_rating.rate(r, *each), enumerate(results), solo_rating.START)


def share_in_order(weaker, stronger, deals, rng):
    """Of pairs of players, by the site's own formula."""
    pairs = (
        [rating_after(rng.choices(of, k=deals)) for of in (weaker, stronger)] for _ in range(PAIRS)
    )
    return sum(low < high for low, high in pairs) / PAIRS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--toy", action="store_true")
    asked, rng = parser.parse_args(), random.Random(1)
    against_par, by_wins = ({level: [] for level in LEVELS} for _ in range(2))
    for number in range(1 if asked.toy else asked.deals):
        given = {"secret": f"{rng.getrandbits(256):064x}", "first": number % 3}
        par = score(given, solo.PAR, seeds="")
        for level in LEVELS:
            scored = score(given, level)
            against_par[level].append(solo_rating.outcome(scored, par))
            by_wins[level].append(int(scored > 0))
    report(against_par, by_wins, rng)


def report(against_par, by_wins, rng):
    for level in LEVELS:
        mean, wins = (statistics.fmean(each[level]) for each in (against_par, by_wins))
        settled = rating_after([mean] * 2000)
        print(f"{level}: {mean:.1%} against par, wins {wins:.1%}, settles at {settled:.0f}")
    for level in LEVELS[:-1]:
        par, wins = (deals_needed(each[level], each["strong"]) for each in (against_par, by_wins))
        print(f"{level} from strong, {SURE:.0%} sure: {par:.0f} deals by par, {wins:.0f} by wins")
        if 1 <= par < 1000:
            shares = [
                share_in_order(each[level], each["strong"], math.ceil(par), rng)
                for each in (against_par, by_wins)
            ]
            print("  the ratings are then in order {:.0%} by par, {:.0%} by wins".format(*shares))


if __name__ == "__main__":
    main()
