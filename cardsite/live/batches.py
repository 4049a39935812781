"""Gathers what many sockets ask at about the same time, so that one trip serves them all."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from cardsite.live import periodic

T = TypeVar("T")
R = TypeVar("R")

# A rest after each batch lets its answers be sent before the next competes for the interpreter.
_REST_SECONDS_EACH = 0.0017
_LONGEST_REST_SECONDS = 0.005
LARGEST = 50


class Batches(Generic[T, R]):
    """``work`` gives a result for each item. If it raises, so does each ``submit`` of its batch."""

    def __init__(self, work: Callable[[list[T]], Awaitable[Sequence[R]]]) -> None:
        self._work = work
        self._waiting: deque[tuple[T, asyncio.Future[R]]] = deque()
        self._runners = 0

    async def submit(self, item: T) -> R:
        future: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        # With a backlog, one batch is worked on while another waits for the database.
        if self._runners < (2 if len(self._waiting) > LARGEST else 1):
            self._runners += 1
            periodic.spawn(self._run())
        return await future

    async def _run(self) -> None:
        try:
            while self._waiting:
                taken = [self._waiting.popleft() for _ in range(min(len(self._waiting), LARGEST))]
                if wanted := {future: item for item, future in taken if not future.done()}:
                    await self._answer(wanted)
                rest = min(len(taken) * _REST_SECONDS_EACH, _LONGEST_REST_SECONDS)
                await asyncio.sleep(0 if len(self._waiting) > LARGEST else rest)
        finally:
            self._runners -= 1

    async def _answer(self, items: dict[asyncio.Future[R], T]) -> None:
        try:
            results = await self._work(list(items.values()))
        except Exception as error:
            for future in items:
                if not future.done():
                    future.set_exception(error)
        else:
            for future, result in zip(items, results, strict=True):
                if not future.done():
                    future.set_result(result)
