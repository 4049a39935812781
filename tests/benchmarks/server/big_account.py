"""Live rooms beside a big account's download and deletion, and the pruning of a long room."""

import argparse
import asyncio
import sqlite3
import time
from contextlib import closing

import httpx

from tests.benchmarks.server import load, subjects
from tests.benchmarks.server.measuring import HEADINGS, show_beside
from tests.harness import playing

ROOMS, RATE = 20, 40
MOVES_A_GAME = 60
PASSWORD = "a long password"


async def download(client, encoding, stall=0):
    size = 0
    async with client.stream(
        "GET", "/accounts/data/", headers={"Accept-Encoding": encoding}
    ) as got:
        got.raise_for_status()
        await asyncio.sleep(stall)
        async for chunk in got.aiter_raw():
            size += len(chunk)
    return f"{size / 2**20:.1f} MB"


async def download_at_once(client, count):
    return " + ".join(await asyncio.gather(*(download(client, "gzip") for _ in range(count))))


async def post(client, path, **form):
    answer = await client.post(
        path, data=form | {"csrfmiddlewaretoken": client.cookies["cardsite_csrf"]}
    )
    return answer.headers["Location"]


async def delete(client, name):
    assert await post(client, "/accounts/delete/", name=name) == "/accounts/login/"


async def pruned(site, code):
    with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as database:
        query = "SELECT document FROM lobby_room WHERE code = ?"
        while database.execute(query, [code]).fetchall() != [("",)]:
            await asyncio.sleep(0.2)


async def prune(subject, moves):
    """A server prunes as it starts."""
    await asyncio.to_thread(subject.site.stop)
    code = subjects.fill(subject.site, "add_old_room", moves)
    subject.start_again()
    await load.connect(subject.rooms)
    await show(f"pruning {moves:,} moves", subject, pruned(subject.site, code))


async def show(name, subject, work):
    async def timed():
        began = time.perf_counter()
        return f"{await work or 'done'} in {time.perf_counter() - began:.0f} s"

    await show_beside(name, subject, timed(), RATE)


async def run(subject, player, games):
    await load.connect(subject.rooms)
    await load.stagger(subject.rooms, subject.warm_up_moves)
    async with httpx.AsyncClient(
        base_url=subject.site.url, timeout=None, trust_env=False
    ) as client:
        await client.get("/accounts/login/")
        await post(client, "/accounts/login/", login=player.name, password=PASSWORD)
        print(HEADINGS)
        await show("a download", subject, download(client, "gzip"))
        await show("three at once", subject, download_at_once(client, 3))
        late = download(client, "identity", games / 2000)
        await show("one, uncompressed, read late", subject, late)
        await post(client, "/accounts/reauthenticate/", password=PASSWORD)
        await show("the deletion", subject, delete(client, player.name))
    await prune(subject, MOVES_A_GAME * games)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=10_000)
    parser.add_argument("--toy", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    games = 3 if options.toy else options.games
    with subjects.sqlite(3 if options.toy else ROOMS) as subject:
        site = subject.site
        players = player, *_ = site.players("mei", "bo", "lin")
        playing.finish_doudizhu(site, players, playing.start_doudizhu(site, players))
        for _ in range(5):  # A natural leaves no decision.
            playing.blackjack_round(site, player)
        playing.solitaire_game(site, player)
        site.python(
            "from tests.benchmarks.server.long_history import give\n"
            f"give({player.id}, {games}, {PASSWORD!r})"
        )
        asyncio.run(run(subject, player, games))
        assert not site.python(
            "from solitaire.models import Deal\nresult = Deal.objects.exists()"
        ), "The account's deals are still there."


if __name__ == "__main__":
    main()
