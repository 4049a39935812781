"""A room's chat: saying a line, reading the recent ones, and reporting one."""

import unicodedata
from typing import Any

import orjson

from accounts.friends import blocked_between
from accounts.logins import Caller
from cards_core import Refusal
from cardsite.lib import sql
from cardsite.lib.limits import Limit
from cardsite.lib.visible_text import is_blank
from cardsite.live.hub import hub
from cardsite.lobby.models import ChatLine, ChatReport
from cardsite.lobby.phrases import PHRASES
from cardsite.lobby.play import snapshots
from cardsite.lobby.schemas import Chat
from cardsite.lobby.seats import access
from cardsite.lobby.table import Table

MAX_LENGTH = 200
_RECENT_LINES = 50
_RATE = Limit("chat", 6, 10, "chat_too_fast")
# These reverse the text after them, and so could put words in another player's mouth.
_DIRECTION_MARKS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}


def say(table: Table[Any], caller: Caller, action: Chat) -> None:
    access.check_may_look(table, caller.user_id)
    by_spectator = table.seat_of(caller.user_id) is None
    if by_spectator and table.game.in_play(table):
        raise Refusal("spectator_silent")
    text = "" if action.phrase else _tidy(action.text)
    if not action.phrase and is_blank(text):
        raise Refusal("chat_empty")
    if text and caller.is_guest and table.options["public"]:
        raise Refusal("guest_phrases_only")
    if len(text) > MAX_LENGTH:
        raise Refusal("chat_too_long", limit=MAX_LENGTH)
    _RATE.spend(caller.user_id)

    line = ChatLine.objects.create(
        room_id=table.id,
        user_id=caller.user_id,
        text=text,
        phrase=action.phrase or "",
        by_spectator=by_spectator,
    )
    frame = orjson.dumps(
        {"type": "chat", "lines": [_view(line, caller.name) | {"is_new": True}]}
    ).decode()
    hidden_from = list(blocked_between(caller.user_id))
    hub.publish(snapshots.group(table.code), {"text": frame, "hidden_from": hidden_from})


def recent(table: Table[Any], user_id: int) -> list[dict[str, Any]]:
    if not sql.rows("SELECT 1 FROM lobby_chatline WHERE room_id = %s LIMIT 1", table.id):
        return []
    newest = ChatLine.objects.filter(room_id=table.id).select_related("user").order_by("-pk")
    lines = list(newest[:_RECENT_LINES])
    blocked = blocked_between(user_id)
    return [_view(each, each.user.username) for each in lines[::-1] if each.user_id not in blocked]


def report(table: Table[Any], caller: Caller, line_id: int) -> None:
    access.check_may_look(table, caller.user_id)
    line = ChatLine.objects.filter(room_id=table.id, pk=line_id).first()
    if line is None:
        raise Refusal("no_such_line")
    text = line.text or str(PHRASES[line.phrase])
    ChatReport.objects.get_or_create(
        line=line,
        reporter_id=caller.user_id,
        defaults={"room_id": table.id, "author_id": line.user_id, "text": text},
    )


def _tidy(typed: str) -> str:
    spaced = " ".join(typed.split())
    return "".join(
        letter
        for letter in spaced
        if unicodedata.category(letter) not in {"Cc", "Cs"} and ord(letter) not in _DIRECTION_MARKS
    ).strip()


def _view(line: ChatLine, name: str) -> dict[str, Any]:
    return {
        "id": line.pk,
        "user_id": line.user_id,
        "name": name,
        "spectator": line.by_spectator,
        "text": line.text,
        "phrase": line.phrase or None,
    }
