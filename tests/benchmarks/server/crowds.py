"""What other people do on the site while moves are timed.

A crowd runs in a process of its own, where it cannot hold up the client that times the moves.
"""

import asyncio
import itertools
import time
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.frames import Frame, Opcode

from tests.benchmarks.event import Phone

REQUESTS_A_SECOND, PAGES_A_SECOND, PUZZLE_REQUESTS_A_SECOND = 70, 20, 20
RUDE_SOCKETS = 300
# Long enough for each of 200 people to have started a game.
WARM_UP_SECONDS = 4
_PING = Frame(Opcode.TEXT, b'{"type": "ping"}').serialize(mask=True)
_CSRF = "c" * 32


class Crowd:
    def __init__(self, port, players, seconds):
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self.players, self.seconds = players, seconds
        self.answers = 0

    def run(self, activity):
        """Returns the requests a second that were answered."""

        async def for_a_time():
            limits = httpx.Limits(max_connections=None, max_keepalive_connections=5)
            options = {"trust_env": False, "verify": False, "timeout": None, "limits": limits}
            async with httpx.AsyncClient(base_url=self.url, **options) as self.http:
                with suppress(TimeoutError):
                    await asyncio.wait_for(activity(self), self.seconds)

        asyncio.run(for_a_time())
        return self.answers / self.seconds

    async def ask(self, player, method, path, **options):
        cookie = {
            "Cookie": f"sessionid={player.session}; cardsite_csrf={_CSRF}",
            "X-CSRFToken": _CSRF,
        }
        headers = player.headers if path.startswith("/api/") else cookie
        answer = await self.http.request(method, path, headers=headers, **options)
        assert not answer.is_error, (path, answer.status_code, answer.text[:200])
        self.answers += 1
        return answer

    async def each(self, person, rate):
        """Runs ``person`` for every player, with ``rate`` requests a second between them."""
        began = time.monotonic()

        async def paced(index, player):
            turns = itertools.count(index, len(self.players))

            async def ask(method, path, **options):
                await asyncio.sleep(began + next(turns) / rate - time.monotonic())
                return await self.ask(player, method, path, **options)

            while True:
                await person(ask)

        await asyncio.gather(*itertools.starmap(paced, enumerate(self.players)))


async def play_solitaire(crowd):
    async def person(ask):
        game = (await ask("POST", "/solitaire/new/")).headers["Location"]
        for turn in range(25):
            await ask("POST", f"{game}place/", json={"turn": turn, "square": turn})

    await crowd.each(person, REQUESTS_A_SECOND)


async def play_blackjack(crowd):
    async def person(ask):
        table = "/api/v1/blackjack/games"
        table += "/" + (await ask("POST", table)).json()["code"]
        while True:
            game = (await ask("POST", f"{table}/bet", json={"amount": 1})).json()["game"]
            if game["phase"] == "insurance":
                answer = await ask("POST", f"{table}/insurance", json={"take": False})
                game = answer.json()["game"]
            if game["phase"] == "playing":
                await ask("POST", f"{table}/stand")
            await ask("POST", f"{table}/dealer-play")

    await crowd.each(person, REQUESTS_A_SECOND)


async def view_pages(crowd):
    await crowd.each(lambda ask: ask("GET", "/lobby/"), PAGES_A_SECOND)


async def solve_puzzles(crowd):
    async def person(ask):
        run = "/api/v1/doudizhu/puzzles/run"
        puzzle = (await ask("POST", run)).json()
        while puzzle["status"] == "playing":
            lead = {"type": "play", "cards": puzzle["hands"][0][-1:]}
            move = {"turn": puzzle["turn"]} | ({"type": "pass"} if puzzle["to_beat"] else lead)
            puzzle = (await ask("POST", f"{run}/actions", json=move)).json()

    await crowd.each(person, PUZZLE_REQUESTS_A_SECOND)


async def spin(crowd):
    """From several connections at once. Only the spins that were allowed count."""

    async def pull():
        while True:
            request = {"json": {"bet": 1}, "headers": crowd.players[0].headers}
            crowd.answers += (await crowd.http.post("/api/v1/slots/spin", **request)).is_success

    await asyncio.gather(*(pull() for _ in range(5)))


async def hold_an_event(crowd):
    """Its first round starts as the timing does."""
    starting = asyncio.ensure_future(asyncio.sleep(WARM_UP_SECONDS))
    host, events = crowd.players[0], "/api/v1/doudizhu/events"
    opened = await crowd.ask(host, "POST", events, json={"rounds": 5, "deals": 1})
    event = f"{events}/{opened.json()['code']}"
    async with asyncio.TaskGroup() as group:
        for player in crowd.players:
            await crowd.ask(player, "POST", f"{event}/join")
            group.create_task(Phone(crowd, player, crowd.http).attend())
        await asyncio.gather(starting, asyncio.sleep(1))
        await crowd.ask(host, "POST", f"{event}/start")


async def be_rude(crowd):
    """One user opens hundreds of sockets, floods each, and reads nothing."""

    async def flood(delay):
        url = f"ws://127.0.0.1:{crowd.port}/ws/site/"
        await asyncio.sleep(delay)
        with suppress(OSError, WebSocketException):
            client = await connect(url, additional_headers=crowd.players[-1].headers, proxy=None)
            try:
                client.transport.pause_reading()
                client.transport.write(_PING * 1000)
                await asyncio.sleep(crowd.seconds)
            finally:
                client.transport.abort()

    await asyncio.gather(*(flood(crowd.seconds * n / RUDE_SOCKETS) for n in range(RUDE_SOCKETS)))
