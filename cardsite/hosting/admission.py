"""Runs requests one at a time, so that a rush of pages waits and the tables do not.

Each request has a thread, and every thread that can run takes an equal share of the interpreter.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from asgiref.sync import ThreadSensitiveContext
from django.db import connections

# A request makes way after this long, or sooner if it leaves the process idle: it is then waiting
# for a search, the database or its reader.
LONGEST_SECONDS = 0.1
_LOOK_SECONDS = 0.02
_SPARE_THREADS = 4

_place = asyncio.Lock()
_spare: list[ThreadPoolExecutor] = []


@asynccontextmanager
async def place() -> AsyncIterator[None]:
    await _place.acquire()
    holding = asyncio.create_task(_while_busy())
    holding.add_done_callback(lambda _: _place.release())
    try:
        yield
    finally:
        holding.cancel()


async def _while_busy() -> None:
    ends_at = time.monotonic() + LONGEST_SECONDS
    while time.monotonic() < ends_at:
        used = time.process_time()
        await asyncio.sleep(_LOOK_SECONDS)
        if time.process_time() - used < _LOOK_SECONDS / 3:
            return


@asynccontextmanager
async def thread() -> AsyncIterator[None]:
    """Lends a request the thread of an earlier one, and so its connection to SQLite."""
    lent = _spare.pop() if _spare else ThreadPoolExecutor(1, "request")
    try:
        async with ThreadSensitiveContext(executor=lent):
            yield
        if len(_spare) < _SPARE_THREADS:
            _spare.append(lent)
    finally:
        if lent not in _spare:
            lent.submit(connections.close_all)
            lent.shutdown(wait=False)
