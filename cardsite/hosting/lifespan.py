"""What a process does as it starts and stops serving, under `cardsite serve` or `daphne`.

Daphne sends no ASGI lifespan events, so the start and the stop are hooked to its reactor.
"""

import asyncio
import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from typing import Any

import orjson
from daphne.server import reactor
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.management import CommandError
from django.db import connection
from django.urls import get_resolver
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IListeningPort
from twisted.internet.task import deferLater

from cards_core import Refusal
from cardsite import errors
from cardsite.hosting import admission, assets, cluster, preparing, request_size, startup
from cardsite.lib import addresses
from cardsite.live import compute, database, periodic, wire

_SECONDS_TO_SEND_CLOSE_FRAMES = 0.1
_SECONDS_TO_FINISH_REQUESTS = 8

_held_while_serving = ExitStack()
_requests: set[asyncio.Task[None]] = set()
_stopping = asyncio.Event()


@cache
def prepare() -> ASGIHandler:
    """Makes the database and the static files ready, once, and gives the handler of pages."""
    if not settings.REDIS_URL:
        refusal = (
            "Another process is serving this site. Processes can share a site only with both "
            "DATABASE_URL (PostgreSQL) and REDIS_URL set."
        )
        _held_while_serving.enter_context(cluster.alone(refusal))
    startup.prepare_database()
    if settings.REDIS_URL:
        cluster.check_redis()
    if not settings.DEBUG:  # Else they are served from the source.
        with preparing.data_folder_lock():
            assets.collect()
    connection.close()
    return ASGIHandler()  # Its middleware lists the static files, so it comes after them.


async def pages(scope: Any, receive: Any, send: Any) -> None:
    if _stopping.is_set():
        headers = [(b"content-type", b"application/json")]
        body = orjson.dumps(errors.body(Refusal("unavailable")))
        await send({"type": "http.response.start", "status": 503, "headers": headers})
        await send({"type": "http.response.body", "body": body})
        return
    request = asyncio.create_task(_answer_in_turn(scope, receive, send))
    _requests.add(request)
    request.add_done_callback(_requests.discard)
    await asyncio.shield(request)  # Daphne cancels every application as it stops.


async def _answer_in_turn(*connection: Any) -> None:
    async with admission.place(), admission.thread():
        await prepare()(*connection)


def start() -> None:
    """Runs on Daphne's loop before it accepts a connection."""
    try:
        # Django refuses to use the database on an event loop's own thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(prepare).result()
    except CommandError as error:
        sys.exit(f"cardsite: {error}")
    _remember_address()
    _raise_descriptor_limit()
    request_size.bound()
    wire.install()
    database.limit_idle_transactions()
    tune_collector()
    # A move gives up the GIL at each query, and would wait 5 ms each time behind a page.
    sys.setswitchinterval(0.0005)
    if settings.CARDSITE_SEARCH_WORKERS:  # With none, bots stay cold and play by rule of thumb.
        periodic.every(60, compute.warm_up)
    periodic.spawn(periodic.run())
    reactor.addSystemEventTrigger("before", "shutdown", _close_sockets)
    reactor.addSystemEventTrigger("before", "shutdown", _finish_requests)
    reactor.addSystemEventTrigger("after", "shutdown", compute.stop)


def tune_collector() -> None:
    """A collection pauses every room. So it skips all that the site keeps for good, such as its
    modules, and requests' garbage goes a millisecond's worth at a time.
    """
    _ = get_resolver().url_patterns  # This imports every view.
    gc.freeze()
    gc.set_threshold(2_000, 5, 50)  # A full collection for each half a million objects left over.


def _close_sockets() -> object:
    wire.announce_restart()
    return deferLater(reactor, _SECONDS_TO_SEND_CLOSE_FRAMES)


def _finish_requests() -> object:
    """A view's thread needs the loop. If that stopped first, the process could never exit."""
    _stopping.set()
    if not _requests:
        return None
    waiting = asyncio.wait(_requests, timeout=_SECONDS_TO_FINISH_REQUESTS)
    return Deferred.fromFuture(asyncio.ensure_future(waiting))


def _remember_address() -> None:
    for port in filter(IListeningPort.providedBy, reactor.getReaders()):
        if isinstance(address := port.getHost(), IPv4Address | IPv6Address):
            addresses.remember(address.host, address.port)


def _raise_descriptor_limit() -> None:
    """Past the usual limit of 1,024, connections fail with nothing in the log."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
