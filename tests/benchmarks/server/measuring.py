"""The figures of one stretch of play."""

import asyncio
import gc
import statistics
import time
from typing import NamedTuple

from tests.benchmarks.server import load

HEADINGS = "| beside | p50 ms | p99 ms | slowest ms | MB more | it got |\n" + "| --- " * 6 + "|"


class Figures(NamedTuple):
    rate: float
    # These are milliseconds. The CPU is for one move.
    cpu: float
    services_cpu: float
    p50: float
    p99: float
    slowest: float


async def measure(subject, seconds, rate=None):
    gc.collect()
    gc.disable()  # The client's pauses would count as the server's.
    began, before = time.perf_counter(), subject.cpu()
    times = await load.play(subject.rooms, seconds, rate)
    taken, after = time.perf_counter() - began, subject.cpu()
    gc.enable()
    cpu = [1000 * (end - start) / len(times) for start, end in zip(before, after, strict=True)]
    centiles = statistics.quantiles(times, n=100, method="inclusive")
    waits = (1000 * each for each in (centiles[49], centiles[98], max(times)))
    return Figures(len(times) / taken, *cpu, *waits)


async def show_beside(name, subject, work, rate):
    """Times moves until ``work`` ends, and prints them with what it returned."""
    before = most = subject.process.memory_info().rss
    gc.collect()
    gc.disable()
    task, is_over = asyncio.ensure_future(work), asyncio.Event()
    moves = asyncio.ensure_future(load.play_until(subject.rooms, is_over, rate))
    while not task.done():
        most = max(most, subject.process.memory_info().rss)
        await asyncio.wait([task], timeout=0.05)
    is_over.set()
    times = sorted(await moves)
    gc.enable()
    p50, p99, slowest = (1000 * times[int(share * (len(times) - 1))] for share in (0.5, 0.99, 1))
    figures = f"{p50:.1f} | {p99:.0f} | {slowest:.0f} | {(most - before) / 2**20:.0f}"
    print(f"| {name} | {figures} | {await task or ''} |", flush=True)
