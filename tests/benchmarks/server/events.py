"""What an event's organiser, and a stranger with its address, can make the site do."""

import asyncio
import time

import httpx

_EVENTS = "/api/v1/doudizhu/events"


class Organiser:
    def __init__(self, http, players):
        self.http, self.players = http, players
        self.code = ""

    async def ask(self, method, path="", player=None, **options):
        url = "/".join(filter(None, (_EVENTS, self.code, path)))
        headers = (player or self.players[0]).headers
        while (answer := await self.http.request(method, url, headers=headers, **options)).is_error:
            assert answer.status_code == httpx.codes.TOO_MANY_REQUESTS, answer.text
            await asyncio.sleep(0.2)
        return answer.json()

    async def start(self, **event):
        self.code = (await self.ask("POST", json=event))["code"]
        for player in self.players:
            await self.ask("POST", "join", player)
        await self.ask("POST", "start")

    async def end_round(self):
        """Has bots play all that is left of it, a table at a time."""
        for table in (await self.ask("GET"))["tables"]:
            await self.ask("POST", f"tables/{table['room']}/end")

    async def play_to_last_round(self):
        began = time.perf_counter()
        while (event := await self.ask("GET"))["round"] < event["rounds"]:
            await self.end_round()
            await self.ask("POST", "next-round")
        return f"{time.perf_counter() - began:.0f} s"

    async def pause_and_resume(self, seconds):
        ends_at, changes = time.monotonic() + seconds, 0
        while time.monotonic() < ends_at:
            await self.ask("POST", "pause")
            await self.ask("POST", "resume")
            changes += 2
        return f"{changes} changes"

    async def download(self, times):
        """With no login."""
        sizes = []
        for _ in range(times):
            async with self.http.stream("GET", f"/doudizhu/events/{self.code}/record.json") as got:
                size = sum([len(chunk) async for chunk in got.aiter_raw()])
            assert got.status_code in (httpx.codes.OK, httpx.codes.TOO_MANY_REQUESTS)
            sizes += [size] if got.is_success else []
        return f"{len(sizes)} of {times} downloads, of {max(sizes) / 2**20:.1f} MB compressed"
