"""The codes of rooms, events, challenges and clubs: making one, and finding one as it was typed."""

import re
import secrets
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from cards_core import Refusal, text
from cardsite import errors
from cardsite.lib import sql
from cardsite.lib.limits import Limit
from cardsite.lobby.models import Room
from cardsite.lobby.play import store
from cardsite.lobby.table import Table

M = TypeVar("M", bound=Model)

# No 0, 1, I, L or O, which people mistake for each other.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 6

_WRONG_BY_USER = Limit("codes", 20, 60, "too_many_guesses")
# A whole club may be typing from one address.
_WRONG_BY_ADDRESS = Limit("visitors-codes", 60, 60, "too_many_guesses")
_kinds: list[QuerySet[Any]] = [Room.objects.all()]

errors.register(404, {"code_not_found": _("No room, event, challenge or club has that code.")})


def register(rows: QuerySet[Any]) -> None:
    """Adds a kind of thing that has a unique ``code`` and a ``get_absolute_url``."""
    _kinds.append(rows)


def new() -> str:
    """A code that nothing of any kind has. A round of an event makes many, under its lock."""
    tables = [rows.model._meta.db_table for rows in _kinds]
    taken = " UNION ".join(f"SELECT 1 FROM {table} WHERE code = %s" for table in tables)
    while True:
        code = "".join(secrets.choice(ALPHABET) for _place in range(LENGTH))
        if not sql.rows(taken, *[code] * len(tables)):
            return code


def tidy(typed: str) -> str:
    """Takes any case and width, spaces and dashes, or an address or a message with the code."""
    words = re.findall(r"[A-Za-z0-9]+", text.tidy(typed[:400]))
    shaped = [word for word in words if len(word) == LENGTH and set(word.upper()) <= set(ALPHABET)]
    # "Thanks" has a code's shape too, but no digit, and is not written in capitals.
    shaped.sort(key=lambda word: (not word.isalpha(), word.isupper()))
    return (shaped[-1] if shaped else "".join(words)).upper()


def find(rows: QuerySet[M], typed: str, user_id: int | None, address: str, *, missing: str) -> M:
    """The row with a code that someone gave, or the refusal ``missing``. Guesses are limited."""
    row = rows.filter(code=tidy(typed)).first()
    _count_guess(user_id, address, is_wrong=row is None)
    if row is None:
        raise Refusal(missing)
    return row


def find_any(typed: str, user_id: int | None, address: str) -> Any:
    """The thing of whatever kind that has the code."""
    found = (rows.filter(code=tidy(typed)).first() for rows in _kinds)
    row = next(filter(None, found), None)
    _count_guess(user_id, address, is_wrong=row is None)
    if row is None:
        raise Refusal("code_not_found")
    return row


def look_up(typed: str, user_id: int | None, address: str = "") -> Table[Any]:
    """The room with a code. Its members reach it whatever they have guessed."""
    try:
        table = store.load(tidy(typed)).table
    except Refusal:
        _count_guess(user_id, address, is_wrong=True)
        raise
    if table.member(user_id) is None:
        _count_guess(user_id, address, is_wrong=False)
    return table


def _count_guess(user_id: int | None, address: str, *, is_wrong: bool) -> None:
    """Past the limit a right guess is refused too, or the limit would hide nothing."""
    limit = _WRONG_BY_USER if user_id else _WRONG_BY_ADDRESS
    (limit.spend if is_wrong else limit.check)(user_id or address)
