"""Sends a large JSON document from a temporary file, so that its size costs no memory."""

import gzip
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, nullcontext
from tempfile import TemporaryFile
from typing import IO

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from cardsite.lib import json_stream

CHUNK_BYTES = 256 * 1024
_TURN_SECONDS = 0.005

_turn = threading.Lock()


def json_file(request: HttpRequest, document: object, filename: str) -> HttpResponseBase:
    """The document gives its long lists as iterators. The filename must be plain ASCII."""
    # Compressed here: the middleware would compress each chunk apart, which browsers can't read.
    is_compressed = "gzip" in request.headers.get("Accept-Encoding", "")
    with ExitStack() as closing:
        file = closing.enter_context(TemporaryFile())
        with gzip.open(file, "wb", compresslevel=4) if is_compressed else nullcontext(file) as out:
            _write_gently(json_stream.pieces(document), out.write)
        headers = {
            "Content-Type": "application/json",
            "Content-Length": str(size := file.tell()),
            "Content-Disposition": f'attachment; filename="{filename}"',
        } | ({"Content-Encoding": "gzip"} if is_compressed else {})
        file.seek(0)
        if size <= CHUNK_BYTES:
            return HttpResponse(file.read(), headers=headers)
        closing.pop_all()
        return StreamingHttpResponse(file_chunks(file), headers=headers)


def _write_gently(pieces: Iterator[str], write: Callable[[bytes], object]) -> None:
    """All downloads together get half of the interpreter's time, which the rooms share."""
    while True:
        with _turn:
            began = time.thread_time()
            for piece in pieces:
                write(piece.encode())
                if (worked := time.thread_time() - began) > _TURN_SECONDS:
                    break
            else:
                return
            time.sleep(worked)


async def file_chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Asynchronous, since under ASGI Django reads any other iterator whole before it sends."""
    with file:
        while chunk := await sync_to_async(file.read)(CHUNK_BYTES):
            yield chunk
