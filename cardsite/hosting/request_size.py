"""Refuses a request body over 1 MB as it arrives.

Daphne has no option for this, and ASGI middleware would come too late: Daphne stores the whole
body, of any size, before it calls the application.
"""

import orjson
from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.internet.task import deferLater

from cards_core import Refusal
from cardsite import errors

# Up to this size a request gets to Django, whose refusal is a page in the reader's language.
MAX_BYTES = 1024 * 1024
# Hanging up on a client that is still sending could destroy the refusal before it is read.
_LINGER_SECONDS = 2


class BoundedRequest(WebRequest):
    _received = 0
    _is_refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # Any other answer would make Twisted open a temporary file.
        if length and length > MAX_BYTES:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self._is_refused:
            return
        self._received += len(data)
        if self._received > MAX_BYTES:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self._is_refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        self._is_refused = True
        body = orjson.dumps(errors.body(Refusal("too_large")))
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        deferLater(transport.reactor, _LINGER_SECONDS, transport.abortConnection)


def bound() -> None:
    """Makes Daphne's HTTP factory, which has no option for this, use ``BoundedRequest``."""
    build = HTTPFactory.buildProtocol

    def build_bounded(factory: HTTPFactory, address: object) -> object:
        channel = build(factory, address)
        channel.requestFactory = BoundedRequest
        return channel

    HTTPFactory.buildProtocol = build_bounded
