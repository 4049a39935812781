"""Moves events on by themselves. What is due is in the database, so any process may do it.

Every room waits while SQLite is written, so this thinks first and then writes in short slices.
"""

import logging
from datetime import timedelta

from django.utils import timezone

from cardsite.lib import catalogue, sql
from cardsite.live import database, periodic
from doudizhu.events import rounds, tables
from doudizhu.events.changes import change
from doudizhu.events.models import Event, PlayedDeal

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5
_KEEP_UNPLAYED = timedelta(days=30)

_DUE = """
    SELECT code FROM events_event WHERE due_at <= %s
    UNION SELECT code FROM events_event WHERE id IN (
        SELECT event_id FROM events_roundtable
        WHERE id IN (SELECT table_id FROM events_playeddeal WHERE is_new)
    )
"""


async def sweep() -> None:
    if due := await database.read(due_events):
        await periodic.in_thread(lambda: _wake_all(due))


def due_events() -> set[str]:
    due = sql.rows(_DUE, sql.now()) if catalogue.is_on("doudizhu") else []
    return {code for (code,) in due}


def wake(code: str) -> None:
    event = Event.objects.get(code=code)
    if event.is_playing and event.due_at and event.due_at <= timezone.now():
        plan_ahead(event)
    database.write_from_thread(change, code, rounds.meet_deadline)
    _take_in_all(event)


def plan_ahead(event: Event) -> None:
    """Searches for the seating before the lock is taken. The round's start checks that it fits."""
    if event.round < event.rounds and (plan := rounds.plan_for(event)) != event.plan:
        as_read = Event.objects.filter(pk=event.pk, round=event.round, finished_at=None)
        database.write_from_thread(as_read.update, plan=plan)


def catch_up(event: Event) -> None:
    """Does now what the clocks would soon do, so that an organiser's answer has the scores."""
    for table in event.tables.filter(is_ended=True, room__closed_at=None).select_related("room"):
        while database.write_from_thread(tables.play_on, table):
            pass
    _take_in_all(event)


def prune() -> None:
    """Forgets the events that were never played. Standings are kept for good."""
    unplayed = Event.objects.filter(round=0, finished_at__lt=timezone.now() - _KEEP_UNPLAYED)
    database.delete_in_slices(unplayed)


def _take_in_all(event: Event) -> None:
    while PlayedDeal.objects.filter(is_new=True, table__event=event).exists():
        database.write_from_thread(change, event.code, lambda _event: None)


def _wake_all(due: set[str]) -> None:
    for code in due:
        try:
            wake(code)
        except database.OUTAGES:
            raise
        except Exception:  # One event must not hold up the others.
            logger.exception("The event %s could not go on", code)
