"""Carries messages to sockets, whichever process holds them.

A process hands each message to its own listeners directly, and to other processes through the
relay. Messages may be lost: whoever listens must be able to catch up without them.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Listener = Callable[[Message], Awaitable[None]]

_BACKLOG = 20_000


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._inbox: deque[Message] = deque(maxlen=_BACKLOG)
        self._has_news = asyncio.Event()
        self._posted: deque[Message] = deque()
        self._is_loop_called = False
        self._relay = None
        if settings.REDIS_URL:  # Its client would cost any other site 10 MB.
            from cardsite.live.relay import Relay

            self._relay = Relay(self._listeners, self._take)

    def publish(self, group: str, message: Message) -> None:
        """Tells a group's listeners, once the current transaction has committed."""
        transaction.on_commit(partial(self._post, {**message, "group": group}), robust=True)

    async def join(self, group: str, listener: Listener) -> None:
        self._listeners.setdefault(group, []).append(listener)
        if self._relay:
            await self._relay.subscribe(group)

    def leave(self, group: str, listener: Listener) -> None:
        listeners = self._listeners.get(group, [])
        with suppress(ValueError):
            listeners.remove(listener)
        if not listeners:
            self._listeners.pop(group, None)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        await asyncio.gather(self._deliver(), *([self._relay.run()] if self._relay else []))

    def _post(self, message: Message) -> None:
        """Runs in any thread. The messages of one commit wake the event loop once."""
        if self._loop:
            self._posted.append(message)
            if not self._is_loop_called:
                self._is_loop_called = True
                self._loop.call_soon_threadsafe(self._take_posted)
        elif self._relay:
            self._relay.send_from_command(message)

    def _take_posted(self) -> None:
        self._is_loop_called = False
        while self._posted:
            message = self._posted.popleft()
            self._take(message)
            if self._relay:
                self._relay.send(message)

    def _take(self, message: Message) -> None:
        self._inbox.append(message)
        self._has_news.set()

    async def _deliver(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            while self._inbox:
                message = self._inbox.popleft()
                for listener in tuple(self._listeners.get(message["group"], ())):
                    try:
                        await listener(message)
                    except Exception:
                        logger.exception("A listener failed")


hub = Hub()
