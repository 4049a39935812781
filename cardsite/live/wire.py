"""Daphne's side of a socket, with bounds on what a client can make it hold.

Daphne queues all that a client sends, and all that a client has yet to read, without limit, and
ASGI middleware can neither see those queues nor stop the reading. Daphne's one option, a message's
size, would cap the snapshots too.
"""

import asyncio
import socket
import time
from typing import Any
from weakref import WeakSet

from autobahn.websocket import protocol as autobahn_protocol
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol

MAX_FRAME_BYTES = 4096
# Reading stops at this many frames in a second, or waiting to be handled.
MAX_FRAMES = 250
# After each so many, other sockets get a turn.
_FRAMES_AT_ONCE = 25
# A socket is dropped when this much waits for the kernel to take it.
MAX_UNREAD_BYTES = 128 << 10
_KERNEL_BUFFER_BYTES = 64 << 10
# The consumer's own rate limit never sees pings, pongs or fragments.
_COST_OF_UNSEEN_FRAME = 10
_SERVICE_RESTART = 1012

_open: WeakSet["BoundedSocket"] = WeakSet()


class BoundedSocket(WebSocketProtocol):
    _second_began_at = 0.0
    _frames_this_second = 0
    _is_held_back = False
    # What Twisted has been given since its buffer was last empty. None while it is.
    _unread_bytes: int | None = 0

    def onOpen(self) -> None:
        super().onOpen()
        _open.add(self)
        self.maxMessagePayloadSize = self.maxFramePayloadSize = MAX_FRAME_BYTES
        self.failByDrop = False  # A close code names a frame's fault.
        # This also lets go of the HTTP request that opened the socket.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=False)
        self._unread_bytes = 0  # The handshake's answer has yet to leave.
        handle = self.transport.getHandle()
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)

    # Reading

    def onFrameBegin(self) -> None:
        now = time.monotonic()
        if now - self._second_began_at >= 1:
            self._second_began_at, self._frames_this_second = now, 0
        is_message = self.current_frame.fin and self.current_frame.opcode < 8
        self._frames_this_second += 1 if is_message else _COST_OF_UNSEEN_FRAME
        super().onFrameBegin()
        if max(self._frames_this_second, self.application_queue.qsize()) >= MAX_FRAMES:
            self._hold_back(1)
        elif self._frames_this_second % _FRAMES_AT_ONCE == 0:
            self._hold_back(0.01)

    def processData(self) -> bool:
        return not self._is_held_back and bool(super().processData())

    def _hold_back(self, seconds: float) -> None:
        self._is_held_back = True
        self.transport.pauseProducing()
        asyncio.get_running_loop().call_later(seconds, self._read_on)

    def _read_on(self) -> None:
        if self.state != self.STATE_OPEN:
            return  # It has been closed for this flood, the rest of which is not worth reading.
        self._is_held_back = False
        self.consumeData()
        if not self._is_held_back:
            self.transport.resumeProducing()

    # Writing

    def serverSend(self, content: Any, binary: bool = False) -> None:
        # The client may have begun to close, and the consumer has yet to hear of it.
        if self.state == self.STATE_OPEN:
            self.maxMessagePayloadSize = 0  # Autobahn has one limit for both directions.
            super().serverSend(content, binary)
            self.maxMessagePayloadSize = MAX_FRAME_BYTES

    def sendData(self, data: bytes, *options: Any, **named: Any) -> None:
        if self._unread_bytes is None:
            # Twisted would first ask the event loop when it may write, which costs more than this.
            sent = self.transport.writeSomeData(data)
            if sent == len(data):
                return
            data = data if isinstance(sent, Exception) else data[sent:]  # Twisted will meet it too.
        self._unread_bytes = (self._unread_bytes or 0) + len(data)
        if self._unread_bytes > MAX_UNREAD_BYTES:
            self.dropConnection(abort=True)
        else:
            super().sendData(data, *options, **named)

    def resumeProducing(self) -> None:
        """Twisted calls this whenever it has emptied its buffer."""
        self._unread_bytes = None

    def stopProducing(self) -> None:
        """The connection has gone."""


def install() -> None:
    WebSocketFactory.protocol = BoundedSocket
    # Autobahn pretty-prints its options for each new socket, for a log line that is never written.
    # That is a fifth of what it costs to take every socket back after a restart.
    autobahn_protocol.pformat = id


def announce_restart() -> None:
    """Tells each client that the server is stopping, so that none takes it for a network fault."""
    for each in list(_open):
        if each.state == each.STATE_OPEN:
            # As Daphne sends its 1011: `sendClose` takes no standard code but 1000.
            each.sendCloseFrame(code=_SERVICE_RESTART)
