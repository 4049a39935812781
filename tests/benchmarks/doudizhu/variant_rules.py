"""The worst time to list a hand's plays in the variants, and the no-shuffle deal's bombs."""

import random
import time
from collections import Counter
from dataclasses import replace

import numpy as np

from cards_core.doudizhu import RANKS, VARIANTS, fairness
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.plays import PACKS, spell

RANDOM_HANDS, CLIMBS, DEALS = 200, 150, 20_000


def milliseconds(variant, hand):
    """CPU time to list the leads, the best of three."""
    rounds = []
    for _ in range(3):
        start = time.process_time()
        variant.selections(hand)
        rounds.append(time.process_time() - start)
    return min(rounds) * 1000


def time_listing(label, variant, size, rng):
    """Random hands, then a search for a worse one: swap a card, and keep what has more plays."""
    wilds = (variant.wild or "") * 4
    pack = spell(PACKS[variant.decks].counts).replace(variant.wild or "", "")

    def hand_of(cards):
        return "".join(sorted([*cards[: size - len(wilds)], *wilds], key=RANKS.index))

    def plays(cards):
        return len(variant.selections(hand_of(cards)))

    packs = [rng.sample(pack, len(pack)) for _ in range(RANDOM_HANDS)]
    worst = max(packs, key=plays)
    most = plays(worst)
    for _ in range(CLIMBS):
        cards, held = worst.copy(), size - len(wilds)
        one, other = rng.randrange(held), rng.randrange(held, len(pack))
        cards[one], cards[other] = cards[other], cards[one]
        if (count := plays(cards)) >= most:
            worst, most = cards, count
    times = {hand: milliseconds(variant, hand) for hand in map(hand_of, [*packs, worst])}
    slowest = max(times, key=times.get)
    print(
        f"{label}: median {np.median(list(times.values())):.1f} ms, slowest {times[slowest]:.1f} ms"
        f" ({len(variant.selections(slowest)):,} plays from {slowest})"
    )


def count_bombs(name):
    def bombs(cards):
        return list(Counter(card[0] for card in cards).values()).count(4)

    deals = [fairness.dealt(Seed(str(number)), 0, VARIANTS[name]) for number in range(DEALS)]
    held = np.array([[bombs(hand) for hand in hands] for hands, _ in deals])
    as_landlord = np.array([[bombs(hand + kitty) for hand in hands] for hands, kitty in deals])
    print(
        f"{name}: {held.sum(axis=1).mean():.2f} bombs a deal; by seat {held.mean(axis=0).round(3)},"
        f" with the kitty {as_landlord.mean(axis=0).round(3)}, each ± {held.std() / DEALS**0.5:.3f}"
    )


def main():
    rng = random.Random(0)
    for wild in "72":
        time_listing(f"four wild {wild}s", replace(VARIANTS["wild"], wild=wild), 20, rng)
    time_listing("33 cards", VARIANTS["four"], 33, rng)
    for name in "classic", "no_shuffle":
        count_bombs(name)


if __name__ == "__main__":
    main()
