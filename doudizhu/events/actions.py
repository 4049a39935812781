"""All that people can do to an event, by name, as its page and the web API both offer it."""

from collections.abc import Callable

from accounts.api import ACTIONS
from accounts.logins import Caller
from cards_core import Refusal
from cardsite.live import receipts
from cardsite.lobby.play import codes
from doudizhu.events import clock, entries, organising
from doudizhu.events.changes import change
from doudizhu.events.models import Event

_EDITS: dict[str, Callable[..., None]] = {
    "join": entries.join,
    "leave": entries.leave,
    "start": organising.start,
    "next-round": organising.next_round,
    "pause": organising.pause,
    "resume": organising.resume,
    "add-round": organising.add_round,
    "last-round": organising.last_round,
    "finish": organising.finish,
    "remove": organising.remove,
    "end-table": organising.end_table,
}


def find(typed_code: str, user_id: int | None, address: str = "") -> Event:
    event = codes.find(Event.objects.all(), typed_code, user_id, address, missing="event_not_found")
    if not event.is_shown_to(user_id):
        raise Refusal("kept_to_club")
    return event


def perform(
    typed_code: str, caller: Caller, action: str, key: str = "", **details: object
) -> Event:
    """``details`` are the action's own, such as the ``room`` to end. A retry repeats ``key``."""
    if action not in _EDITS:
        raise Refusal("not_found")
    ACTIONS.spend(caller.user_id)
    event = find(typed_code, caller.user_id)
    is_organiser = caller.user_id in event.organiser_ids
    if is_organiser and action in ("start", "next-round"):
        clock.plan_ahead(event)

    def work() -> str:
        return change(event.code, lambda locked: _EDITS[action](locked, caller, **details)).code

    receipts.once("event", caller.user_id, key, [event.code, action, details], work)
    if action in ("end-table", "finish"):
        clock.catch_up(event)
    return Event.objects.get(pk=event.pk)
