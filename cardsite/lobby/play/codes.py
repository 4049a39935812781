"""Room codes: making them, reading them as typed, and limiting guesses."""

import re
import secrets
from typing import Any

from cards_core import Refusal, text
from cardsite.lib.limits import Limit
from cardsite.lobby.play import store
from cardsite.lobby.table import Table

# No 0, 1, I, L or O, which people mistake for each other.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 6

_WRONG_GUESSES = Limit("room-codes", 20, 60, "too_many_guesses")


def new() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def tidy(typed: str) -> str:
    """Takes any case and width, spaces and dashes, or a room's whole address."""
    line = text.tidy(typed[:200]).upper()
    return re.sub(r"[^A-Z0-9]", "", line.rpartition("/ROOMS/")[2].partition("/")[0])


def look_up(typed: str, user_id: int | None, address: str = "") -> Table[Any]:
    """The room with a code that someone gave. A visitor's guesses count against their address."""
    guesser = user_id or address
    try:
        table = store.load(tidy(typed)).table
    except Refusal:
        _WRONG_GUESSES.spend(guesser)
        raise
    if table.member(user_id) is None:
        _WRONG_GUESSES.check(guesser)
    return table
