"""The total CPU of a move and of a bot's turn, with one, two and four processes.

python -m tests.benchmarks.server.processes [SECONDS]
"""

import asyncio
import sys

from tests.benchmarks.server import load, subjects
from tests.benchmarks.server.measuring import measure
from tests.benchmarks.server.seats import WatchingSeat

ROOMS, RATE = 60, 100
# The bots then take about as many turns a second. With no search workers, they search nothing.
BOT_ROOMS, BOT_PAUSE_MS = 60, "400"


async def spent_in(subject, seconds):
    """Milliseconds of CPU: the site's, and its services'."""
    before = subject.cpu()
    await asyncio.sleep(seconds)
    return [1000 * (end - start) for start, end in zip(before, subject.cpu(), strict=True)]


async def run(subject, bot_rooms, seconds):
    """The CPU of an idle second, and beyond that, of a move and of a bot's turn."""
    await load.connect(subject.rooms)
    await load.stagger(subject.rooms, subject.warm_up_moves)
    idle = [each / seconds for each in await spent_in(subject, seconds)]

    def beyond_idle(costs, rate):
        return [cost - anyway / rate for cost, anyway in zip(costs, idle, strict=True)]

    moves = await measure(subject, seconds, RATE)
    await load.connect(bot_rooms)
    await asyncio.sleep(3)
    before = sum(room.seats[0].version for room in bot_rooms)
    spent = await spent_in(subject, seconds)
    turns = sum(room.seats[0].version for room in bot_rooms) - before
    return (
        idle,
        beyond_idle([moves.cpu, moves.services_cpu], moves.rate),
        beyond_idle([each / turns for each in spent], turns / seconds),
    )


def main(seconds=10):
    print("| processes | a room's sockets | an idle second, CPU ms | a move | a bot's turn |")
    print("| --- " * 5 + "|")
    for count, by_room in ((1, True), (2, True), (4, True), (2, False), (4, False)):
        options = {"processes": count, "by_room": by_room, "CARDSITE_BOT_PAUSE_MS": BOT_PAUSE_MS}
        with subjects.postgresql(ROOMS, **options) as subject:
            bot_rooms = subjects.open_rooms(subject.sites, WatchingSeat, BOT_ROOMS, bots=2)
            costs = asyncio.run(run(subject, bot_rooms, seconds))
        cells = " | ".join(f"{own:.1f} + {services:.1f}" for own, services in costs)
        print(f"| {count} | {'together' if by_room else 'spread'} | {cells} |", flush=True)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
