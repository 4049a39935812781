"""People's moves: alone, and beside everything else that the site does."""

import argparse
import asyncio
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

import httpx

from tests.benchmarks.server import big_account, crowds, load, subjects
from tests.benchmarks.server.measuring import measure
from tests.benchmarks.server.seats import WatchingSeat

ROOMS, RATE = 100, 100
BOT_ROOMS, REVIEWS, RIVAL_GAMES = 50, 60, 30


class Neighbourhood:
    def __init__(self, subject, seconds, pool):
        self.subject, self.site, self.seconds, self.pool = subject, subject.site, seconds, pool
        self.players = self.site.players(*(f"neighbour{number}" for number in range(200)))

    async def show(self, name, done=None):
        """Times moves, then awaits ``done``, which says what the neighbour got done."""
        before = self.subject.process.memory_info().rss
        figures = await measure(self.subject, self.seconds, RATE)
        grown = (self.subject.process.memory_info().rss - before) / 2**20
        waits = f"{figures.p50:.1f} | {figures.p99:.1f} | {figures.slowest:.0f}"
        print(f"| {name} | {waits} | {grown:.0f} | {await done if done else ''} |", flush=True)

    async def crowd(self, name, activity, people=200):
        crowd = crowds.Crowd(self.site.port, self.players[:people], self.seconds)
        running = asyncio.wrap_future(self.pool.submit(crowd.run, activity))

        async def done():
            return f"{rate:.0f} requests a second" if (rate := await running) else ""

        await asyncio.sleep(crowds.WARM_UP_SECONDS)
        await self.show(name, done())

    async def reviews(self):
        async def done():
            return f"{subjects.fill(self.site, 'end_reviews')} turns reviewed"

        subjects.fill(self.site, "request_reviews", REVIEWS)
        await self.show(f"{REVIEWS} reviews", done())

    async def hints(self):
        player = self.players[0]
        finished = subjects.fill(self.site, "finish_solitaire", player.id, RIVAL_GAMES)
        crowd = crowds.Crowd(self.site.port, [player], self.seconds)

        async def hint(game):
            began = time.perf_counter()
            await crowd.ask(player, "POST", f"{game}hint/", json={"turn": 0})
            return time.perf_counter() - began

        async def hint_behind_rivals(game):
            for path in finished:
                await crowd.ask(player, "GET", f"{path}comparison/")
            return f"a hint in {await hint(game):.2f} s, against {alone:.2f} s alone"

        options = {"base_url": crowd.url, "trust_env": False, "timeout": None}
        async with httpx.AsyncClient(**options) as crowd.http:
            started = await crowd.ask(player, "POST", "/solitaire/new/", data={"practice": "on"})
            game = started.headers["Location"]
            alone = min([await hint(game) for _ in range(3)])
            done = asyncio.ensure_future(hint_behind_rivals(game))
            await self.show(f"{RIVAL_GAMES} games of the Solitaire rival", done)
        subjects.wait_for_compiling(self.subject.process)

    async def bots(self):
        rooms = subjects.open_rooms([self.site], WatchingSeat, BOT_ROOMS, bots=2)
        await load.connect(rooms)
        await asyncio.sleep(crowds.WARM_UP_SECONDS)
        before = sum(room.seats[0].version for room in rooms)

        async def done():
            moves = sum(room.seats[0].version for room in rooms) - before
            for room in rooms:
                room.close()
            return f"{moves / self.seconds:.0f} moves a second"

        await self.show(f"{BOT_ROOMS} rooms of bots", done())


# Those that leave work behind come last.
NEIGHBOURS = {
    "nothing": lambda it: it.show("nothing"),
    "readers": lambda it: it.crowd("200 reading Solitaire", crowds.read_solitaire),
    "solitaire": lambda it: it.crowd("200 playing Solitaire", crowds.play_solitaire),
    "pages": lambda it: it.crowd("the lobby's page", crowds.view_pages),
    "puzzles": lambda it: it.crowd("20 solving puzzles", crowds.solve_puzzles, 20),
    "reviews": Neighbourhood.reviews,
    "hints": Neighbourhood.hints,
    "blackjack": lambda it: it.crowd("200 playing Blackjack over HTTP", crowds.play_blackjack),
    "rude": lambda it: it.crowd(f"{crowds.RUDE_SOCKETS} rude sockets", crowds.be_rude),
    "bots": Neighbourhood.bots,
    "event": lambda it: it.crowd("an event of 60 starting", crowds.hold_an_event, 60),
}


async def run(neighbourhood, names):
    subject = neighbourhood.subject
    await load.connect(subject.rooms)
    await load.stagger(subject.rooms, subject.warm_up_moves)
    print("| beside | p50 ms | p99 ms | slowest ms | MB more | it got |\n" + "| --- " * 6 + "|")
    for name in names:
        await NEIGHBOURS[name](neighbourhood)


def main():
    choices = [*NEIGHBOURS, "account"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", nargs="+", choices=choices, default=choices)
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    if names := [name for name in options.beside if name in NEIGHBOURS]:
        with (
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
            subjects.sqlite(ROOMS, CARDSITE_SEARCH_WORKERS="1") as subject,
        ):
            pool.submit(crowds.Crowd, 0, [], 0).result()  # Starting takes a second.
            subjects.wait_for_compiling(subject.process)
            asyncio.run(run(Neighbourhood(subject, options.seconds, pool), names))
    if "account" in options.beside:
        big_account.main()


if __name__ == "__main__":
    main()
