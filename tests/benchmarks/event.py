"""60 players through five rounds: ``python -m tests.benchmarks.event [VARIANT] [--toy]``.

Each is a program that does what a phone does. It waits on the site's socket, and when it is called
it loads its table's page, opens that room's socket, and plays.
"""

import asyncio
import json
import statistics
import sys
import tempfile
import time
import uuid

import httpx
import psutil
from websockets.asyncio.client import connect

from cards_core.competition import seating
from tests.harness.moves import next_action
from tests.harness.site import Site, copy_prepared_data

IS_TOY = "--toy" in sys.argv
PLAYERS, ROUNDS = (3, 1) if IS_TOY else (60, 5)
# People take a moment to press Ready, and to move.
READY_SECONDS, MOVE_SECONDS = (0.5, 0.06) if IS_TOY else (3, 0.15)


class Phone:
    def __init__(self, site, player, http):
        self.site, self.http = site, http
        self.headers = {"Cookie": f"sessionid={player.session}", "Origin": site.url}
        self.called_at, self.seated_at = [], []

    def _connect(self, path):
        url = f"ws://127.0.0.1:{self.site.port}/ws{path}"
        return connect(url, additional_headers=self.headers, proxy=None, open_timeout=60)

    async def attend(self):
        async with self._connect("/site/") as news:
            while len(self.seated_at) < ROUNDS:
                message = json.loads(await news.recv())
                if message.get("name") == "summons":
                    self.called_at.append(time.monotonic())
                    (await self.http.get(message["url"], headers=self.headers)).raise_for_status()
                    await self._play(message["url"])

    async def _play(self, path):
        async with self._connect(path) as room:
            snapshot = json.loads(await room.recv())
            self.seated_at.append(time.monotonic())
            await asyncio.sleep(READY_SECONDS)
            answered = None
            while snapshot["in_play"] or snapshot["reservation"]["deals"]:
                action = next_action(snapshot)
                if action and action != answered:
                    await asyncio.sleep(MOVE_SECONDS)
                    await room.send(json.dumps({"id": uuid.uuid4().hex, **action}))
                    answered = action
                message = json.loads(await room.recv())
                assert message["type"] != "error", message
                snapshot = message if message["type"] == "snapshot" else snapshot


async def run(site, variant):
    players = site.players(*(f"player{number}" for number in range(PLAYERS)))
    body = {"rounds": ROUNDS, "deals": 1, "duplicate": True, "options": {"variant": variant}}
    opened = site.api(players[0], "POST", "doudizhu/events", body).raise_for_status()
    path = f"doudizhu/events/{opened.json()['code']}"
    for player in players:
        site.api(player, "POST", f"{path}/join").raise_for_status()

    async def ask(method, action=""):
        response = await asyncio.to_thread(site.api, players[0], method, path + action)
        return response.raise_for_status().json()

    server, lineups, slowest = psutil.Process(site.process.pid), [], []
    limits = httpx.Limits(max_connections=PLAYERS, max_keepalive_connections=0)
    async with (
        httpx.AsyncClient(base_url=site.url, trust_env=False, timeout=60, limits=limits) as http,
        asyncio.TaskGroup() as group,
    ):
        phones = [Phone(site, player, http) for player in players]
        for phone in phones:
            group.create_task(phone.attend())
        await asyncio.sleep(READY_SECONDS)
        print("| round | last is called, s | last is at its table, s | server's CPU, s |")
        for index in range(ROUNDS):
            began, cpu = time.monotonic(), sum(server.cpu_times()[:2])
            event = await ask("POST", "/next-round" if index else "/start")
            lineups += [table["players"] for table in event["tables"]]
            while any(len(phone.seated_at) <= index for phone in phones):
                await asyncio.sleep(0.02)
            cpu = sum(server.cpu_times()[:2]) - cpu
            called = max(phone.called_at[index] for phone in phones) - began
            slowest.append(max(phone.seated_at[index] for phone in phones) - began)
            print(f"| {index + 1} | {called:.2f} | {slowest[-1]:.2f} | {cpu:.2f} |", flush=True)
            while event["next_round_in"] is None and event["status"] == "playing":
                await asyncio.sleep(1)
                event = await ask("GET")
    assert [line["deals"] for line in event["standings"]] == [ROUNDS] * PLAYERS
    print(f"At its table: median {statistics.median(slowest):.2f} s, worst {max(slowest):.2f} s.")
    print(f"Pairs who met twice, at {len(lineups)} tables: {seating.repeats(lineups)}.")


def main(variant="classic"):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(copy_prepared_data(folder), CARDSITE_SEARCH_WORKERS="0").start()
        try:
            asyncio.run(run(site, variant))
        finally:
            site.stop()


if __name__ == "__main__":
    main(*(each for each in sys.argv[1:] if each != "--toy"))
