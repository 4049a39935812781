"""What an organiser does: open an event and, with it locked, steer it."""

import secrets
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.utils import timezone

from accounts.logins import Caller
from cards_core import Refusal
from cards_core.competition import duplicate
from cardsite.lib.limits import Limit
from cardsite.live import receipts
from cardsite.lobby import schemas
from cardsite.lobby.play import codes
from doudizhu.events import entries, rounds, tables
from doudizhu.events.models import Entrant, Event
from doudizhu.events.schemas import NewEvent
from doudizhu.options import Options

P = ParamSpec("P")

# After this any player may end a pause, in case the organiser can't.
LONG_PAUSE = timedelta(minutes=10)
ENCORE_WITHIN = timedelta(minutes=15)
_OPENINGS = Limit("open-event", 60, 60)


def open_event(caller: Caller, asked: NewEvent, key: str = "") -> Event:
    event = draft(asked)
    event.organiser_id = caller.user_id
    _OPENINGS.spend(caller.user_id)

    def save() -> str:
        event.save()
        return event.code

    return Event.objects.get(code=receipts.once("event", caller.user_id, key, asked, save))


def table_options(asked: Mapping[str, Any]) -> dict[str, Any]:
    return schemas.parse(Options, asked).model_dump() | {"public": False, "match_deals": None}


def draft(asked: NewEvent) -> Event:
    """An event that is not saved yet, and has no organiser."""
    options = table_options(asked.options)
    event = Event(
        code=codes.new(),
        name=asked.name,
        rounds=asked.rounds,
        deals=asked.deals,
        is_duplicate=asked.duplicate,
        options=options,
        due_at=timezone.now() + rounds.ABANDONED_AFTER,
    )
    if asked.duplicate:
        options["spectators"] = False  # What is played at one table is in the hands at another.
        event.secret = secrets.token_hex(32)
        event.commitment = duplicate.commitment(duplicate.hashes(event.secret, event.deals))
    return event


def _for_organiser(
    edit: Callable[Concatenate[Event, P], None],
) -> Callable[Concatenate[Event, Caller, P], None]:
    @wraps(edit)
    def checked(event: Event, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> None:
        _require_organiser(event, caller)
        entries.require_unfinished(event)
        edit(event, *args, **kwargs)

    return checked


@_for_organiser
def start(event: Event) -> None:
    if not event.is_open:
        raise Refusal("event_started")
    if event.entrants.filter(status=Entrant.Status.IN).count() < entries.fewest(event):
        raise Refusal("too_few_players", limit=entries.fewest(event))
    rounds.start_next(event)


@_for_organiser
def next_round(event: Event) -> None:
    """Cuts the break short."""
    _require_started(event)
    if not event.is_round_over:
        raise Refusal("round_not_over")
    rounds.start_next(event)


@_for_organiser
def pause(event: Event) -> None:
    _require_started(event)
    event.paused_at = event.paused_at or timezone.now()
    event.due_at = event.paused_at + rounds.ABANDONED_AFTER
    tables.set_paused(event, is_paused=True)


def resume(event: Event, caller: Caller) -> None:
    entries.require_unfinished(event)
    if not may_resume(event, caller.user_id):
        raise Refusal("not_organiser")
    if event.paused_at:
        event.paused_at = event.due_at = None
        tables.set_paused(event, is_paused=False)


def may_resume(event: Event, user_id: int) -> bool:
    if user_id in event.organiser_ids:
        return True
    is_long = event.paused_at is not None and timezone.now() - event.paused_at >= LONG_PAUSE
    return is_long and event.entrants.filter(user_id=user_id, status=Entrant.Status.IN).exists()


@_for_organiser
def remove(event: Event, user_id: int) -> None:
    entrant = next((each for each in event.entrants.all() if each.user_id == user_id), None)
    if entrant is None:
        raise Refusal("not_in_event")
    if user_id not in event.organiser_ids:
        entries.withdraw(event, entrant, Entrant.Status.REMOVED)
    else:
        entries.withdraw(event, entrant, Entrant.Status.LEFT)


@_for_organiser
def end_table(event: Event, room: str) -> None:
    """Bots play the rest of its round at once, so that it has as many deals as the others."""
    table = tables.current(event).filter(room__code=codes.tidy(room), room__closed_at=None).first()
    if table is None or table.played.count() == event.deals:
        raise Refusal("table_not_playing")
    tables.end(table)


def add_round(event: Event, caller: Caller) -> None:
    _require_organiser(event, caller)
    if not may_go_on(event):
        entries.require_unfinished(event)
    if event.rounds >= duplicate.MOST_ROUNDS:
        raise Refusal("too_many_rounds", limit=duplicate.MOST_ROUNDS)
    event.rounds += 1
    if event.is_finished:
        event.status, event.finished_at, event.due_at = Event.Status.PLAYING, None, None


def may_go_on(event: Event) -> bool:
    """Whether the event has just been played to its end, when people ask for one more round."""
    if event.parent and event.parent.is_closed:
        return False
    is_played_out = event.is_round_over and event.round == event.rounds
    return is_played_out and timezone.now() - (event.finished_at or timezone.now()) < ENCORE_WITHIN


@_for_organiser
def last_round(event: Event) -> None:
    """Makes the current round the last."""
    _require_started(event)
    event.rounds = event.round


@_for_organiser
def finish(event: Event) -> None:
    rounds.finish(event, Event.StoppedBy.ORGANISER)


def _require_organiser(event: Event, caller: Caller) -> None:
    if caller.user_id not in event.organiser_ids:
        raise Refusal("not_organiser")


def _require_started(event: Event) -> None:
    if event.is_open:
        raise Refusal("event_not_started")
