"""People's moves: alone, and beside everything else that the site does."""

import argparse
import asyncio
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

import httpx

from tests.benchmarks.server import crowds, load, subjects
from tests.benchmarks.server.events import Organiser
from tests.benchmarks.server.measuring import HEADINGS, show_beside
from tests.benchmarks.server.seats import WatchingSeat
from tests.harness import playing

ROOMS, RATE = 100, 100
BOT_ROOMS, REVIEWS, RIVAL_GAMES, DOWNLOADS = 50, 117, 30, 39


class Neighbourhood:
    def __init__(self, subject, options, pool):
        self.subject, self.site, self.pool = subject, subject.site, pool
        self.seconds, self.rounds, self.is_toy = options.seconds, options.rounds, options.toy
        self.players = self.site.players(*(f"neighbour{n}" for n in range(self.few(200))))
        self.http = httpx.AsyncClient(base_url=self.site.url, trust_env=False, timeout=None)

    def few(self, count):
        return min(count, 4) if self.is_toy else count

    async def show(self, name, work):
        await show_beside(name, self.subject, work, RATE)

    async def crowd(self, name, activity, people=200):
        warm_up = 0 if self.is_toy else crowds.WARM_UP_SECONDS
        crowd = crowds.Crowd(self.site.port, self.players[:people], warm_up + self.seconds)
        running = asyncio.wrap_future(self.pool.submit(crowd.run, activity))

        async def done():
            return f"{rate:.0f} requests a second" if (rate := await running) else ""

        await asyncio.sleep(warm_up)
        await self.show(name, done())

    async def reviews(self):
        greedy, other, _ = three = self.players[:3]
        code = playing.start_doudizhu(self.site, three)
        await asyncio.to_thread(playing.finish_doudizhu, self.site, three, code)
        subjects.fill(self.site, "repeat_deal", code, self.few(REVIEWS))

        async def review(player, number):
            path = f"/api/v1/doudizhu/deals/{code}/{number}/review"
            return (await self.http.post(path, headers=player.headers)).raise_for_status().json()

        async def behind_the_greedy():
            for number in range(self.few(REVIEWS)):
                await review(greedy, number + 1)
                await asyncio.sleep(0.06)  # Within the limit on requests.
            began = time.perf_counter()
            while not (await review(other, 1))["complete"]:
                await asyncio.sleep(0.1)
            return f"another's review in {time.perf_counter() - began:.1f} s"

        await self.show(f"one user's {REVIEWS} reviews", behind_the_greedy())
        subjects.fill(self.site, "end_reviews")

    async def hints(self):
        other, player = self.players[:2]
        finished = subjects.fill(self.site, "finish_solitaire", other.id, self.few(RIVAL_GAMES))
        crowd = crowds.Crowd(self.site.port, [], 0)
        crowd.http = self.http
        started = await crowd.ask(player, "POST", "/solitaire/new/", data={"practice": "on"})

        async def hint():
            began = time.perf_counter()
            await crowd.ask(player, "POST", f"{started.headers['Location']}hint/", json={"turn": 0})
            return time.perf_counter() - began

        async def behind_rivals():
            for path in finished:
                await crowd.ask(other, "GET", f"{path}comparison/")
            return f"a hint in {await hint():.2f} s, against {alone:.2f} s alone"

        alone = min([await hint() for _ in range(3)])
        await self.show(f"{RIVAL_GAMES} games of the Solitaire rival", behind_rivals())
        subjects.wait_for_compiling(self.subject.process)

    async def bots(self):
        rooms = subjects.open_rooms(self.site, WatchingSeat, self.few(BOT_ROOMS), bots=2)
        await load.connect(rooms)

        async def watch():
            before = sum(room.seats[0].version for room in rooms)
            await asyncio.sleep(self.seconds)
            moves = sum(room.seats[0].version for room in rooms) - before
            for room in rooms:
                room.close()
            return f"{moves / self.seconds:.0f} moves a second"

        await self.show(f"{BOT_ROOMS} rooms of bots", watch())

    async def end_table(self):
        organiser = Organiser(self.http, self.players[-4:])
        await organiser.start(rounds=1, deals=self.few(12), options={"variant": "four"})
        await self.show("ending a table of 12 four-player deals", organiser.end_round())

    async def long_event(self):
        organiser = Organiser(self.http, self.players[-60:])
        await organiser.start(rounds=self.rounds, deals=self.few(12), duplicate=True)
        await self.show(f"bots playing {self.rounds} rounds for 60", organiser.play_to_last_round())
        await self.show("changes in the last of them", organiser.pause_and_resume(self.seconds))
        await self.show("a stranger fetching its record", organiser.download(self.few(DOWNLOADS)))


# Those that leave work behind come last.
NEIGHBOURS = {
    "nothing": lambda it: it.show("nothing", asyncio.sleep(it.seconds)),
    "solitaire": lambda it: it.crowd("200 playing Solitaire", crowds.play_solitaire),
    "pages": lambda it: it.crowd("the lobby's page", crowds.view_pages),
    "puzzles": lambda it: it.crowd("20 solving puzzles", crowds.solve_puzzles, 20),
    "spins": lambda it: it.crowd("one user spinning flat out", crowds.spin, 1),
    "reviews": Neighbourhood.reviews,
    "hints": Neighbourhood.hints,
    "end-table": Neighbourhood.end_table,
    "blackjack": lambda it: it.crowd("200 playing Blackjack over HTTP", crowds.play_blackjack),
    "rude": lambda it: it.crowd(f"{crowds.RUDE_SOCKETS} rude sockets", crowds.be_rude),
    "bots": Neighbourhood.bots,
    "event": lambda it: it.crowd("an event of 60 starting", crowds.hold_an_event, 60),
    "long-event": Neighbourhood.long_event,
}


async def run(neighbourhood, names):
    subject = neighbourhood.subject
    await load.connect(subject.rooms)
    await load.stagger(subject.rooms, subject.warm_up_moves)
    print(HEADINGS)
    async with neighbourhood.http:
        for name in names:
            await NEIGHBOURS[name](neighbourhood)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", nargs="+", choices=NEIGHBOURS)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rounds", type=int, default=19, help="of the long event")
    parser.add_argument("--toy", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    names = options.beside or list(NEIGHBOURS)
    if options.toy:
        options.seconds, options.rounds = 0.3, 2
        names = options.beside or ["pages", "spins", "end-table", "long-event"]
    workers = "1" if {"reviews", "hints", "bots"}.intersection(names) else "0"
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        subjects.sqlite(3 if options.toy else ROOMS, CARDSITE_SEARCH_WORKERS=workers) as subject,
    ):
        pool.submit(crowds.Crowd, 0, [], 0).result()  # Starting takes a second.
        subjects.wait_for_compiling(subject.process)
        asyncio.run(run(Neighbourhood(subject, options, pool), names))


if __name__ == "__main__":
    main()
