"""Single keys from a terminal, or from a pipe.

The table is redrawn while it waits for a key, so a read must be able to time out, and must keep
the keys that were typed ahead. Key readers such as readchar do neither, and refuse a pipe.
"""

import codecs
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from cards_core.text import tidy

_END_OF_INPUT = ("\x04", "\x1a")  # Ctrl-D, and Ctrl-Z on Windows.
_decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")


def _read_character() -> str:
    # Unbuffered, or a wait for the next key would miss the keys that Python has read ahead.
    while byte := os.read(sys.stdin.fileno(), 1):
        if character := _decoder.decode(byte):
            return character
    raise EOFError


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def _wait_for_character(seconds: float) -> str | None:
        if not sys.stdin.isatty():
            return _read_character()
        deadline = time.monotonic() + seconds
        while not msvcrt.kbhit():
            if time.monotonic() > deadline:
                return None
            time.sleep(0.02)
        return msvcrt.getwch()

else:
    import select
    import termios
    import tty

    @contextmanager
    def single_keys() -> Iterator[None]:
        """Lets keys through without Enter and without echo."""
        if not sys.stdin.isatty():
            yield
            return
        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSADRAIN)
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)

    def _wait_for_character(seconds: float) -> str | None:
        return _read_character() if select.select([sys.stdin], [], [], seconds)[0] else None


def read_key(seconds: float, *, wanted: bool) -> str | None:
    """The next key, in lower case, or None if there is none in time.

    A script's keys stay in their pipe until they are ``wanted``, so that none is lost in a wait.
    """
    if not wanted and not sys.stdin.isatty():
        time.sleep(seconds)
        return None
    key = _wait_for_character(seconds)
    if key in _END_OF_INPUT:
        raise EOFError
    if key == "\x1b":  # An arrow sends letters after this, and one of them is the key to double.
        while _wait_for_character(0.02):
            pass
        return None
    return key and (tidy(key).lower() or key.replace("\r", "\n"))


def read_line() -> str:
    line = _read_character()
    try:
        while not line.endswith("\n"):
            line += _read_character()
    except EOFError:
        pass
    return line
