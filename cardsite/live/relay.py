"""Passes the hub's messages between processes, through the Redis channel layer.

A process has one channel, however many sockets it has. It sends itself a heartbeat, which is the
site's one detector of a Redis outage, and starts afresh when that stops coming back. Messages of
that time are lost, which the rooms' version check repairs.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

from cardsite.lib import logs

logger = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = 1
_PATIENCE_SECONDS = 3
_SILENCE_SECONDS = _HEARTBEAT_SECONDS + _PATIENCE_SECONDS
_BACKLOG = 5_000
# The last is raised when two of the layer's tasks reconnect at once.
_FAULTS = (RedisError, OSError, RuntimeError)


class RedisStatus:
    # Why Redis is taken to be down, or "" while it answers.
    fault = ""

    def failed(self, error: BaseException) -> None:
        was_up, self.fault = not self.fault, logs.first_line(error) or type(error).__name__
        if was_up:
            logger.warning("Redis is not answering: %s", self.fault)

    def answered(self) -> None:
        if self.fault:
            self.fault = ""
            logger.info("Redis is answering again")


redis_status = RedisStatus()


class Relay:
    def __init__(self, groups: Collection[str], take: Callable[[dict[str, Any]], None]) -> None:
        self._wanted = groups
        self._take = take
        self._layer = get_channel_layer()
        self._channel: str | None = None
        self._subscribed: set[str] = set()
        self._outbox: deque[dict[str, Any]] = deque(maxlen=_BACKLOG)
        self._has_mail = asyncio.Event()
        self._receiving: asyncio.Task[None] | None = None
        self._heard_at = 0.0

    def send(self, message: dict[str, Any]) -> None:
        if self._channel:
            self._outbox.append(message)
            self._has_mail.set()

    def send_from_command(self, message: dict[str, Any]) -> None:
        """Sends from a process that has no event loop, and serves nobody."""
        try:
            async_to_sync(self._send)(message["group"], [message])
        except _FAULTS as error:
            redis_status.failed(error)

    async def subscribe(self, group: str) -> None:
        """Never fails: whatever is missing is subscribed to a second later."""
        if self._channel and group not in self._subscribed:
            with suppress(*_FAULTS):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await self._add(group)

    async def run(self) -> None:
        while True:
            try:
                await self._run_until_fault()
            except* _FAULTS as faults:
                redis_status.failed(faults.exceptions[0])
            except* Exception:
                logger.exception("The relay failed, and starts afresh")
            self._channel, self._subscribed = None, set()
            self._outbox.clear()
            with suppress(*_FAULTS):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await self._layer.flush()
            # Before the flush, the layer would answer this by waiting for Redis, with no limit.
            if self._receiving:
                self._receiving.cancel()
            await asyncio.sleep(_HEARTBEAT_SECONDS / 2)

    async def _run_until_fault(self) -> None:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            self._channel = await self._layer.new_channel()
        self._heard_at = time.monotonic()
        self._receiving = asyncio.create_task(self._receive(self._channel))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._watch(self._receiving))
            for job in (self._publish, self._heartbeat, self._match_subscriptions):
                tasks.create_task(job())

    async def _receive(self, channel: str) -> None:
        while True:
            parcel = await self._layer.receive(channel)
            if channel != self._channel:
                return
            if not parcel:
                self._heard_at = time.monotonic()
                redis_status.answered()
            elif parcel["sender"] != channel:
                for message in parcel["messages"]:
                    self._take(message)

    async def _watch(self, receiving: asyncio.Task[None]) -> None:
        while (left := self._heard_at + _SILENCE_SECONDS - time.monotonic()) > 0:
            await asyncio.wait([receiving], timeout=left)
            if receiving.done():
                return receiving.result()
        raise TimeoutError

    async def _publish(self) -> None:
        """Each send is a round trip, so all that waits for one group goes together."""
        while await self._has_mail.wait():
            self._has_mail.clear()
            by_group: dict[str, list[dict[str, Any]]] = {}
            while self._outbox:
                message = self._outbox.popleft()
                by_group.setdefault(message["group"], []).append(message)
            for group, messages in by_group.items():
                await self._send(group, messages)

    async def _send(self, group: str, messages: list[dict[str, Any]]) -> None:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await self._layer.group_send(group, {"sender": self._channel, "messages": messages})

    async def _heartbeat(self) -> None:
        while True:
            await self._layer.send(self._channel, {})
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    async def _match_subscriptions(self) -> None:
        while True:
            for group in set(self._wanted) - self._subscribed:
                await self._add(group)
            for group in self._subscribed.difference(self._wanted):
                if group not in self._wanted:  # Somebody may have joined it meanwhile.
                    self._subscribed.discard(group)
                    await self._layer.group_discard(group, self._channel)
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    async def _add(self, group: str) -> None:
        subscribed = self._subscribed  # A fresh start in the meantime has a set of its own.
        await self._layer.group_add(group, self._channel)
        subscribed.add(group)


def _is_unexpected(record: logging.LogRecord) -> bool:
    """The relay reports an outage in one line. The library would log a traceback a second."""
    return not (record.exc_info and isinstance(record.exc_info[1], _FAULTS))


logging.getLogger("channels_redis.pubsub").addFilter(_is_unexpected)
