"""Daphne as `cardsite serve` runs it: it says when it is listening, or why it cannot.

Each method that is overridden mends something for which Daphne has no option, and says what.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from cardsite.live import periodic

# After a restart every page reconnects at once. Past Twisted's 50, the kernel makes each wait 1 s.
_BACKLOG = 2048
# And the last of them may wait longer than Daphne's 5 s to have its login checked.
_HANDSHAKE_SECONDS = 20
_TIMEOUT_CHECK_SECONDS = 2


class _Chunk:
    """A producer, as Twisted calls it, of one piece of a streamed response."""

    def __init__(self) -> None:
        self.has_left = asyncio.Event()
        self.has_left.set()
        self.pauseProducing = self.has_left.clear
        self.resumeProducing = self.stopProducing = self.has_left.set


class SiteServer(Server):
    failure: str | None = None
    connections: dict[Any, dict[str, object]]

    def __init__(
        self, host: str, port: int, on_listening: Callable[[], None], *, signal_handlers: bool
    ) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            get_default_application(),
            endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
            signal_handlers=signal_handlers,
            websocket_handshake_timeout=_HANDSHAKE_SECONDS,
            ready_callable=lambda: twisted_loop.call_soon(on_listening),
        )

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Holds a streamed response to its reader's pace. Daphne would queue it all in memory."""
        if not message.get("more_body") or protocol.finished or protocol.channel is None:
            await super().handle_reply(protocol, message)
            return
        protocol.registerProducer(chunk := _Chunk(), streaming=True)
        try:
            await super().handle_reply(protocol, message)
            await chunk.has_left.wait()
        finally:
            if getattr(protocol, "channel", None):
                protocol.unregisterProducer()

    def timeout_checker(self) -> None:
        """Daphne would check and ping every socket in one go, while moves wait."""
        periodic.spawn(self._check_timeouts())

    async def _check_timeouts(self) -> None:
        try:
            async for protocols in periodic.in_slices(self.connections):
                for protocol in protocols:
                    protocol.check_timeouts()
        finally:
            twisted_loop.call_later(_TIMEOUT_CHECK_SECONDS, self.timeout_checker)

    def listen_error(self, failure: object) -> None:
        """Daphne would log that the port is taken, and exit with 0."""
        self.failure = str(getattr(failure, "value", failure))
        self.stop()

    def kill_all_applications(self) -> object:
        # Daphne fails on a connection that has no application, and then stops none of them.
        connections = self.connections
        self.connections = {
            protocol: details
            for protocol, details in connections.items()
            if "application_instance" in details
        }
        try:
            return super().kill_all_applications()
        finally:
            self.connections = connections
