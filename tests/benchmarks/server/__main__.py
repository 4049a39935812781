"""Measures each server at each size, and compares them."""

import argparse
import asyncio
import secrets
import sqlite3
import statistics
import tempfile
import timeit
from contextlib import closing
from typing import NamedTuple

from tests.benchmarks.server import load, subjects
from tests.benchmarks.server.measuring import Figures, measure

SERVERS = ("echo", "boardgame", "sqlite", "postgresql")
HEADINGS = (
    *("server", "rooms", "moves/s", "CPU ms", "p50 ms", "p99 ms"),
    *("flat out: moves/s", "CPU ms", "KB a socket"),
)


class Row(NamedTuple):
    paced: Figures
    flat_out: Figures
    kilobytes: float


async def run(subject, options):
    before = subject.process.memory_info().rss
    await load.connect(subject.rooms)
    await load.stagger(subject.rooms, subject.warm_up_moves)
    paced = await measure(subject, options.seconds, options.rate)
    grown = subject.process.memory_info().rss - before
    flat_out = await measure(subject, options.seconds / 3)
    for room in subject.rooms:
        room.close()
    return Row(paced, flat_out, grown / 1024 / (3 * len(subject.rooms)))


def show(server, rooms, row):
    def cpu(figures):
        services = f" + {figures.services_cpu:.2f}" if figures.services_cpu else ""
        return f"{figures.cpu:.2f}{services}"

    paced, flat_out = row.paced, row.flat_out
    print(
        f"| {server} | {rooms} | {paced.rate:.0f} | {cpu(paced)} | {paced.p50:.1f}"
        f" | {paced.p99:.1f} | {flat_out.rate:.0f} | {cpu(flat_out)} | {row.kilobytes:.0f} |",
        flush=True,
    )


def compare(rows, rooms):
    ours, peer, shared = (rows.get((name, rooms)) for name in ("sqlite", "boardgame", "postgresql"))
    if ours and peer:
        print(f"p50, × boardgame.io's: {ours.paced.p50 / peer.paced.p50:.2f}")
        print(f"p99, × boardgame.io's: {ours.paced.p99 / peer.paced.p99:.2f}")
        print(f"CPU a move, × boardgame.io's: {ours.paced.cpu / peer.paced.cpu:.2f}")
        print(f"Flat out, × boardgame.io's: {ours.flat_out.rate / peer.flat_out.rate:.2f}")
    if ours and shared:
        print(f"PostgreSQL flat out, × SQLite's: {shared.flat_out.rate / ours.flat_out.rate:.2f}")


def bare_commit(count):
    """The floor under a durable move: the median ms for SQLite to update one row and sync it."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(sqlite3.connect(f"{folder}/floor", isolation_level=None)) as database,
    ):
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            "CREATE TABLE room (document); INSERT INTO room VALUES ('')"
        )

        def commit():
            database.execute("UPDATE room SET document = ?", [secrets.token_hex(1000)])

        return 1000 * statistics.median(timeit.repeat(commit, number=1, repeat=count))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", nargs="+", choices=SERVERS, default=SERVERS)
    parser.add_argument("--rooms", nargs="+", type=int, default=[1000])
    parser.add_argument("--rate", type=int, default=300, help="moves a second, in all")
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--toy", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    if options.toy:  # boardgame.io would have to be installed.
        options.servers, options.rooms, options.seconds = ["echo", "sqlite"], [3], 0.5
    subjects.allow_many_sockets()

    print("|", " | ".join(HEADINGS), "|\n" + "| --- " * len(HEADINGS) + "|")
    rows = {}
    for server in options.servers:
        for rooms in options.rooms:
            with getattr(subjects, server)(rooms) as subject:
                rows[server, rooms] = asyncio.run(run(subject, options))
            show(server, rooms, rows[server, rooms])
    compare(rows, max(options.rooms))
    print(f"One bare commit: {bare_commit(10 if options.toy else 3000):.2f} ms")


if __name__ == "__main__":
    main()
