"""Runs searches in other processes, so that no move waits for one.

Jobs are module-level functions of ``cards_core``. Each lane has its own queue and workers:
``live`` for the bots' turns and reviews, ``coach`` for Blackjack's questions and puzzles, and
``background``, at a lower priority, for long jobs such as Solitaire's rival. A worker starts
with its lane's first job, and ends when there has been none for a while.
"""

import asyncio
import itertools
import queue
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.conf import settings
from django.db import connection

from cards_core import Refusal
from cardsite.live.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")

# So that nobody waits behind more than this many of another user's jobs.
JOBS_PER_USER = 3
_VIEW_WAITS_SECONDS = 20
# About what it costs to replace a worker, so a search is ended only once it is this much overdue.
_NEW_WORKER_SECONDS = 2
_HUNG_SECONDS = 60


class _Job(NamedTuple):
    """Jobs sort by their first two fields."""

    can_wait: bool
    number: int
    work: Callable[[], Any]
    timeout: float | None
    future: Future[Any]


class Lane:
    def __init__(
        self,
        *,
        niceness: int,
        backlog: int,
        idle_seconds: float,
        workers: int = 1,
        starting: "threading.Lock | None" = None,
    ) -> None:
        # What a new worker runs before its first job, so that loading counts against no timeout.
        self.preloads: list[Callable[[], object]] = []
        self._niceness, self._backlog, self._idle_seconds = niceness, backlog, idle_seconds
        self._starting = starting or threading.Lock()
        self._waiting: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._numbers = itertools.count()
        self._lock = threading.RLock()
        self._is_stopped = False
        # By ``can_wait``, and by that and the user.
        self._unfinished: Counter[object] = Counter()
        self._workers: list[Worker | None] = [None] * workers
        self._loaded: set[int] = set()
        self._threads: list[threading.Thread] = []

    @property
    def is_loaded(self) -> bool:
        return bool(self._loaded)

    def submit(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queues a job that someone is waiting for."""
        return self.schedule(partial(job, *args, **kwargs))

    def ask(self, user_id: int, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a view: runs a user's job and waits for it, or refuses."""
        future = self.schedule(partial(job, *args, **kwargs), user_id=user_id)
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()  # The pool has few.
        try:
            return future.result(_VIEW_WAITS_SECONDS)
        except (TimeoutError, BrokenExecutor):
            future.cancel()
            raise Refusal("busy") from None

    def schedule(
        self,
        job: Callable[[], T],
        *,
        timeout: float | None = None,
        can_wait: bool = False,
        user_id: int | None = None,
    ) -> Future[T]:
        """Queues a job, or refuses with ``busy`` if the lane or the user has too many already.

        One that has run for ``timeout`` seconds is ended, and fails with ``TimeoutError``. One
        whose process dies fails with ``BrokenExecutor``. One that ``can_wait`` goes after others,
        and takes none of their places.
        """
        limits: dict[object, int] = {can_wait: self._backlog * len(self._workers)}
        if user_id:
            limits[can_wait, user_id] = JOBS_PER_USER
        future: Future[T] = Future()
        with self._lock:
            if self._is_stopped or any(self._unfinished[key] >= limits[key] for key in limits):
                raise Refusal("busy")
            self._unfinished.update(limits.keys())
            future.add_done_callback(lambda _: self._count_finished(Counter(limits.keys())))
            self._waiting.put(_Job(can_wait, next(self._numbers), job, timeout, future))
            for index in range(len(self._threads), len(self._workers)):
                self._threads.append(threading.Thread(None, self._serve, args=[index], daemon=True))
                self._threads[-1].start()
        return future

    def start(self) -> None:
        """Has the workers load now, since a job will come soon."""
        with suppress(Refusal):
            for _ in self._workers:
                self.schedule(int, can_wait=True)

    def stop(self) -> None:
        """Ends the workers, and fails every job."""
        with self._lock:
            self._is_stopped = True
        for worker in filter(None, self._workers):
            worker.kill()

    def _count_finished(self, counts: Counter[object]) -> None:
        with self._lock:
            self._unfinished -= counts

    def _serve(self, index: int) -> None:
        while True:
            try:
                job = self._waiting.get(timeout=self._idle_seconds)
            except queue.Empty:
                self._end_worker(index)
                continue
            if job.future.set_running_or_notify_cancel():
                try:
                    result = self._worker(index).run(job.work, job.timeout)
                    if job.work in _warm_ups and self._waiting.empty():  # No player needs it yet.
                        self._end_worker(index)
                    job.future.set_result(result)
                except Exception as error:
                    job.future.set_exception(error)

    def _worker(self, index: int) -> Worker:
        if (worker := self._workers[index]) and worker.is_alive:
            return worker
        self._end_worker(index)
        with self._starting:
            with self._lock:
                if self._is_stopped:
                    raise BrokenExecutor("The server is stopping.")
                worker = self._workers[index] = Worker(self._niceness, settings.DATA_DIR / "numba")
            for load in self.preloads:
                worker.run(load)
        self._loaded.add(index)
        return worker

    def _end_worker(self, index: int) -> None:
        self._loaded.discard(index)
        if worker := self._workers[index]:
            self._workers[index] = None
            worker.close()


# While one worker compiles the bots, no other starts to: each would take as much memory again.
_compiling = threading.Lock()
live = Lane(
    niceness=5,
    backlog=40,
    idle_seconds=240,
    workers=max(1, settings.CARDSITE_SEARCH_WORKERS),
    starting=_compiling,
)
coach = Lane(niceness=5, backlog=40, idle_seconds=240)
background = Lane(niceness=10, backlog=200, idle_seconds=120, starting=_compiling)

# Each job that compiles, and its lane.
_warm_ups: dict[Callable[[], object], Lane] = {}
_warm: set[Callable[[], object]] = set()
# Never set in a command, or where bots are not to search.
_is_serving = threading.Event()


def warm_up_with(compile_code: Callable[[], object], *, is_live: bool = False) -> None:
    """Registers, from an app's ``ready()``, a job that fills numba's cache after the start."""
    _warm_ups[compile_code] = live if is_live else background
    if is_live:
        live.preloads.append(compile_code)


def expect_bots() -> None:
    """Call this as a deal with bots begins, and their worker will be ready for the first lead."""
    if _is_serving.is_set():
        live.start()


async def warm_up() -> None:
    """Compiles the bots, and then the rest once no bots are playing, to keep the memory low."""
    _is_serving.set()
    for compile_code, lane in sorted(_warm_ups.items(), key=lambda each: each[1] is not live):
        if compile_code not in _warm and (lane is live or not live.is_loaded):
            with suppress(Refusal, BrokenExecutor):  # Busy, or killed: there is a next time.
                await asyncio.wrap_future(lane.schedule(compile_code))
                _warm.add(compile_code)


async def search(
    job: Callable[[], T], budget_seconds: float | None, user_id: int | None = None
) -> T | None:
    """A bot's search. It raises ``TimeoutError`` when late, or what ``Lane.schedule`` says.

    With a budget, it gives None at once until the bots are compiled. With none, it waits for that.
    ``user_id`` is someone at its table, whose many rooms then can't make everybody's bots late.
    """
    if budget_seconds is not None and not _warm.issuperset(live.preloads):
        return None
    if not live.is_loaded:  # A moment's wait is better than a worse move.
        await asyncio.wrap_future(live.submit(int))
    limit = _HUNG_SECONDS if budget_seconds is None else budget_seconds + _NEW_WORKER_SECONDS
    async with asyncio.timeout(budget_seconds):
        return await asyncio.wrap_future(live.schedule(job, timeout=limit, user_id=user_id))


def stop() -> None:
    for lane in (live, coach, background):
        lane.stop()
