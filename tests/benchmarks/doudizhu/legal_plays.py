"""Time legal_plays against RLCard's move generator, on the same hands, leading and following."""

import random
import time

from rlcard.games.doudizhu.judger import DoudizhuJudger
from rlcard.games.doudizhu.utils import get_gt_cards

from cards_core.doudizhu import legal_plays
from tests.rlcard_oracle import DECK, TO_RLCARD, player

POSITIONS = 3000


def microseconds(function, calls):
    """CPU time a call, the best of three rounds."""
    rounds = []
    for _ in range(3):
        start = time.process_time()
        for arguments in calls:
            function(*arguments)
        rounds.append(time.process_time() - start)
    return min(rounds) / len(calls) * 1e6


def positions(rng, smallest):
    """Hands of ``smallest`` to 20 cards, each with a random lead of another player's."""
    for _ in range(POSITIONS):
        cards = rng.sample(DECK, 37)
        hand = "".join(sorted(cards[: rng.randint(smallest, 20)], key=DECK.index))
        yield hand, rng.choice(legal_plays(cards[20:])).ranks


def main():
    print(f"{'µs a call':<28}{'Cardsite':>10}{'RLCard':>10}")
    for label, smallest in ("20 cards", 20), ("1 to 20 cards", 1):
        cases = list(positions(random.Random(0), smallest))
        ours = microseconds(legal_plays, [(hand,) for hand, _ in cases])
        hands = [(hand.translate(TO_RLCARD),) for hand, _ in cases]
        theirs = microseconds(DoudizhuJudger.playable_cards_from_hand, hands)
        print(f"{'leading, ' + label:<28}{ours:>10.1f}{theirs:>10.1f}")
        ours = microseconds(legal_plays, cases)
        theirs = microseconds(get_gt_cards, [(player(h), player("", lead)) for h, lead in cases])
        print(f"{'following, ' + label:<28}{ours:>10.1f}{theirs:>10.1f}")


if __name__ == "__main__":
    main()
