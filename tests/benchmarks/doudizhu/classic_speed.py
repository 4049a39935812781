"""The classic rules' CPU time against an earlier commit's, on the same deals."""

import argparse
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cards_core.doudizhu import classify, game, legal_plays, turns, visibility
from cards_core.doudizhu.deal import new_deal, ranks_of
from cards_core.doudizhu.fairness import Seed

DEALS, ROUNDS = 20, 8


def random_turns():
    """Each turn of the deals: the stored room, the seat, its hand, what it must beat, its move."""
    rng = random.Random(0)
    for number in range(DEALS):
        deal = new_deal(Seed(str(number)), "points", False, 0)
        deal = turns.apply(deal, 0, {"type": "bid", "points": 3})
        while deal.phase == "playing":
            [seat] = turns.waiting_for(deal)
            cards, to_beat = deal.hands[seat], ranks_of(deal.to_beat or ()) or None
            action = {"type": "pass"}
            if plays := sorted(play.ranks for play in legal_plays(ranks_of(cards), to_beat)):
                ranks = rng.choice(plays)
                held = {rank: [card for card in cards if card[0] == rank] for rank in ranks}
                action = {"type": "play", "cards": [held[rank].pop() for rank in ranks]}
            stored = json.dumps(game.dump(game.GameState(deal)))
            yield stored, seat, ranks_of(cards), to_beat, action
            deal = turns.apply(deal, seat, action)


def whole_move(stored, seat, action):
    state = game.apply(game.load(json.loads(stored)), seat, action)
    public = visibility.public_view(state.deal)
    views = [public | visibility.private_view(state.deal, each) for each in range(3)]
    return json.dumps(game.dump(state)), views


def microseconds(function, calls):
    start = time.process_time()
    for arguments in calls:
        function(*arguments)
    return (time.process_time() - start) / len(calls) * 1e6


def measure():
    made = list(random_turns())
    leads = [[to_beat] for _, _, _, to_beat, _ in made if to_beat]
    work = {
        "classify": (classify, leads * 3),
        "legal_plays": (legal_plays, [(hand, to_beat) for _, _, hand, to_beat, _ in made]),
        "load, move, views, dump": (whole_move, [(row[0], row[1], row[4]) for row in made]),
    }
    times = {name: min(microseconds(*each) for _ in range(ROUNDS)) for name, each in work.items()}
    return hashlib.sha256(repr([row[1:] for row in made]).encode()).hexdigest(), times


def measure_in(folder):
    command, path = [sys.executable, __file__, "--measure"], {"PYTHONPATH": str(folder)}
    return json.loads(subprocess.check_output(command, env=os.environ | path))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default="d06d687", help="a commit; by default, release 0.1.0")
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.measure:
        print(json.dumps(measure()))
        return
    with tempfile.TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", asked.against, "cards_core"])
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        runs = [measure_in(folder) for _ in range(ROUNDS) for folder in (earlier, Path.cwd())]
    assert len({moves for moves, _ in runs}) == 1, "The deals went differently."
    for name in runs[0][1]:
        then, now = (min(times[name] for _, times in runs[side::2]) for side in (0, 1))
        print(f"{name:<25}{then:>7.1f} µs, now {now:>6.1f} µs: {now / then:.2f}×")


if __name__ == "__main__":
    main()
