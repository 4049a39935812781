"""Tells a player what was done to them, and why.

A notice is kept in the room's document until that player next acts, so it outlasts a reload and
the room's closing. It is worded at once in every language, since all readers share a snapshot.
"""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils import translation
from django_stubs_ext import StrOrPromise

from cards_core import Refusal
from cardsite.lobby.table import Notice, Seat, Table

# Those who never come back never clear theirs.
_MOST_KEPT = 30


def tell(
    table: Table[Any], people: Iterable[Seat], code: str, text: StrOrPromise, **params: object
) -> None:
    """``text`` is a lazy translation. It replaces a person's earlier notice with the same code."""
    worded = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            worded[language] = str(text) % params
    for person in people:
        if person.user_id:
            withdraw(table, person, code)
            table.notices.append(Notice(person.user_id, code, worded))
    del table.notices[:-_MOST_KEPT]


def withdraw(table: Table[Any], person: Seat, code: str) -> None:
    """Takes back a notice that is no longer true."""
    stale = person.user_id, code
    table.notices = [each for each in table.notices if (each.user_id, each.code) != stale]


def clear(table: Table[Any], user_id: int) -> None:
    table.notices = [each for each in table.notices if each.user_id != user_id]


def view(table: Table[Any], user_id: int | None) -> list[dict[str, Any]]:
    """A user's notices, as programs and scripts get them."""
    own = (each for each in table.notices if each.user_id == user_id)
    return [{"code": each.code, "text": each.text} for each in own]


def texts(table: Table[Any], user_id: int | None) -> list[str]:
    """In the reader's language."""
    language = translation.get_language()
    return [each["text"].get(language, each["text"]["en"]) for each in view(table, user_id)]


def flash(request: HttpRequest, table: Table[Any]) -> None:
    """Shows the user's notices on their next page, when that is not the room's."""
    for text in texts(table, request.user.pk):
        messages.info(request, text)


def refusal(code: str, own_notices: list[dict[str, Any]]) -> Refusal:
    """Turns someone away from a room, with the reason."""
    refused = Refusal(code)
    refused.fields = {"notices": own_notices} if own_notices else {}
    return refused
