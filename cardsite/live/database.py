"""Lets the event loop use the database, through a few threads whose connections stay open."""

import asyncio
import contextvars
import queue
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.db import IntegrityError, OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import QuerySet

from cardsite.live import outages
from cardsite.live.checkpoints import Checkpoints

P = ParamSpec("P")
T = TypeVar("T")

OUTAGES = outages.OUTAGES
ROWS_AT_ONCE = 500


@dataclass(slots=True)
class _Job:
    work: Callable[[], Any]
    future: asyncio.Future[Any] | Future[Any]
    result: Any = None
    error: Exception | None = None


class _Threads:
    def __init__(
        self,
        name: str,
        count: int,
        batch: int,
        run: Callable[[list[_Job]], None],
        afterwards: Callable[[int], None] | None = None,
    ) -> None:
        # An urgent job waits apart, and a None among the others wakes a thread for it.
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._urgent: deque[_Job] = deque()
        self._batch = batch
        self._run, self._afterwards = run, afterwards
        self._unstarted = [
            threading.Thread(target=self._work, name=name, daemon=True) for _ in range(count)
        ]

    def submit(self, work: Callable[[], T], *, is_urgent: bool = False) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.put(_Job(work, future), is_urgent=is_urgent)
        return future

    def put(self, job: _Job, *, is_urgent: bool = False) -> None:
        with suppress(IndexError):  # Another thread took the last.
            while self._unstarted:
                self._unstarted.pop().start()
        if is_urgent:
            self._urgent.append(job)
        self._jobs.put(None if is_urgent else job)

    def _work(self) -> None:
        failovers = outages.failovers
        while True:
            if not (jobs := self._next_batch()):
                continue
            if failovers != outages.failovers:  # A reader would stay with the old primary for good.
                failovers = outages.failovers
                _recover()
            try:
                self._run(jobs)
            except Exception as error:
                for job in jobs:
                    job.error = error
            if outage := next((job.error for job in jobs if isinstance(job.error, OUTAGES)), None):
                outages.report(outage)
                _recover()
            _answer(jobs)
            if self._afterwards:
                self._afterwards(len(jobs))

    def _next_batch(self) -> list[_Job]:
        taken = [self._jobs.get()]
        while len(taken) < self._batch and not self._jobs.empty():
            taken.append(self._jobs.get())
        while self._urgent:
            taken.insert(0, self._urgent.pop())
        # An outage leaves a long queue, most of it for sockets that have since gone.
        return [job for job in taken if job and not job.future.cancelled()]


def _recover() -> None:
    """After a restart every pooled connection is dead, and the pool finds out only one by one."""
    with suppress(*OUTAGES):
        was_lost = connection.connection is not None and not connection.is_usable()
        connection.close()
        if was_lost and (pool := getattr(connection, "pool", None)):
            pool.check()


def _answer(jobs: list[_Job]) -> None:
    """Wakes each thread that waits, and the event loop once for all of its jobs."""
    for_loops: dict[asyncio.AbstractEventLoop, list[_Job]] = {}
    for job in jobs:
        if isinstance(job.future, Future):
            _settle([job])
        else:
            for_loops.setdefault(job.future.get_loop(), []).append(job)
    for loop, theirs in for_loops.items():
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(_settle, theirs)


def _settle(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.future.cancelled():
            continue
        if job.error:
            job.future.set_exception(job.error)
        else:
            job.future.set_result(job.result)


def _run_each(jobs: list[_Job]) -> None:
    for job in jobs:
        try:
            job.result, job.error = job.work(), None
        except Exception as error:
            job.error = error


def _commit_together(jobs: list[_Job]) -> None:
    """One sync to disk serves all the jobs, whose transactions become savepoints."""
    try:
        with transaction.atomic():
            _run_each(jobs)
            # A full disk, say, undoes the whole transaction, and Django would leave in silence.
            if transaction.get_rollback():
                raise OperationalError("The database has undone a transaction.")
    except IntegrityError:  # Foreign keys are checked at the commit. Only one job is at fault.
        _run_each(jobs)


def _run_on_sqlite(jobs: list[_Job]) -> None:
    """These were already waiting when the writer came free. No job waits for others to come."""
    (_commit_together if len(jobs) > 1 else _run_each)(jobs)


# Reading SQLite waits for nothing, so a second reader would only compete for the interpreter.
_readers = (
    _Threads("database-reader", 1, 16, _run_each)
    if connection.vendor == "sqlite"
    else _Threads("database-reader", 2, 1, _run_each)
)
# SQLite has one writer at a time. PostgreSQL groups commits by itself, and there a batch would
# hold one room's lock while it waited for another's.
_writers = (
    _Threads("database-writer", 1, 64, _run_on_sqlite, Checkpoints().count)
    if connection.vendor == "sqlite"
    else _Threads("database-writer", 4, 1, _run_each)
)
# PostgreSQL's writers may all be waiting for locks. SQLite's one has to make these writes too.
_heartbeats = (
    _writers if connection.vendor == "sqlite" else _Threads("database-heartbeat", 1, 1, _run_each)
)
# However many views wait to write, a socket's move has only this many ahead of it.
_places_for_views = threading.Semaphore(2)


def limit_idle_transactions() -> None:
    """Or a machine that vanished in mid-move would keep its room locked for hours."""
    if connection.vendor == "postgresql":
        connection_created.connect(_set_idle_limit)


def _set_idle_limit(connection: BaseDatabaseWrapper, **_: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SET idle_in_transaction_session_timeout = '10s'")


async def read(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs quick work outside any transaction."""
    return await _readers.submit(partial(work, *args, **kwargs))


async def write(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs quick work in a transaction, and returns once that has committed."""
    return await commit(transaction.atomic(work), *args, **kwargs)


async def heartbeat(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As ``write``, for a sign of life. Behind a queue of moves, a rush would seem an outage."""
    job = partial(transaction.atomic(work), *args, **kwargs)
    return await _heartbeats.submit(job, is_urgent=True)


async def commit(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As ``write``, for work that is one transaction already. It saves a savepoint."""
    return await _writers.submit(partial(work, *args, **kwargs))


def write_from_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As ``write``, for a view. Views that race the writer for SQLite's lock hold up every room."""
    atomically = partial(transaction.atomic(work), *args, **kwargs)
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return atomically()
    future: Future[T] = Future()
    # The context holds the request's language and time zone.
    job = _Job(partial(contextvars.copy_context().run, atomically), future)
    with _places_for_views:
        _writers.put(job)
        return future.result()


def delete_in_slices(rows: QuerySet[Any]) -> None:
    """For a thread with many rows to delete. On SQLite, every move waits for the slice in hand."""
    while ids := list(rows.order_by().values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        write_from_thread(rows.model.objects.filter(pk__in=ids).delete)
