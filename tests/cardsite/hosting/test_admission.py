"""Requests take turns, a slow one holds nobody up, and their threads are used again."""

import asyncio
import threading
import time
from types import SimpleNamespace

import pytest
from asgiref.sync import sync_to_async

from cardsite.hosting import admission


@pytest.mark.parametrize(
    ("longest", "cpu_clock", "most"),
    [(60, time.monotonic, 1), (0, time.monotonic, 4), (60, lambda: 0, 4)],
    ids=["busy", "overdue", "idle"],
)
def test_requests_wait_unless_the_one_ahead_is_overdue_or_idle(
    monkeypatch, longest, cpu_clock, most
):
    clocks = SimpleNamespace(monotonic=time.monotonic, process_time=cpu_clock)
    monkeypatch.setattr(admission, "time", clocks)
    monkeypatch.setattr(admission, "_place", asyncio.Lock())
    monkeypatch.setattr(admission, "LONGEST_SECONDS", longest)

    async def most_at_once():
        running, may_end = [], asyncio.Event()

        async def request():
            async with admission.place():
                running.append(None)
                await may_end.wait()
                raise LookupError

        requests = asyncio.gather(*(request() for _ in range(4)), return_exceptions=True)
        for _ in range(30):
            await asyncio.sleep(0.005)
        count = len(running)
        may_end.set()
        assert [type(each) for each in await requests] == [LookupError] * 4
        return count

    async def twice():
        return [await most_at_once(), await most_at_once()]

    assert asyncio.run(twice()) == [most, most]


def test_a_thread_serves_one_request_at_a_time_and_none_after_a_failure(monkeypatch):
    monkeypatch.setattr(admission, "_spare", [])
    threads = []

    async def request(error=None):
        async with admission.thread():
            threads.append(await sync_to_async(threading.current_thread)())
            if error:
                raise error

    async def requests():
        await request()
        with pytest.raises(LookupError):
            await request(LookupError)
        await asyncio.gather(request(), request())

    asyncio.run(requests())
    assert (threads[0] is threads[1], len(set(threads))) == (True, 3)
