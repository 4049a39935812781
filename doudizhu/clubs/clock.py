"""Takes each evening through its reminder, its opening, its start and its results.

What is due is in the database, and each step looks again with the club locked. So any process may
take a step, and none is taken twice.
"""

import logging
from datetime import datetime, timedelta
from functools import partial

from django.utils import timezone

from accounts import presence
from accounts.sockets import notify
from cardsite.lib import catalogue, sql
from cardsite.live import database, periodic
from doudizhu.clubs import reminders, results, schedule, weekly_challenge
from doudizhu.clubs.changes import change
from doudizhu.clubs.models import Club, Evening
from doudizhu.events import clock as event_clock
from doudizhu.events import organising, rounds
from doudizhu.events.changes import change as change_event
from doudizhu.events.models import Entrant, Event
from doudizhu.events.schemas import NewEvent

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
OPENS_BEFORE = timedelta(hours=1)

_DUE = """
    SELECT id FROM clubs_evening WHERE due_at <= %s
    UNION SELECT evening.id FROM clubs_evening AS evening
    JOIN events_event AS event ON event.id = event_id
    WHERE event_version >= 0 AND event_version <> version AND status <> 'playing'
"""


async def sweep() -> None:
    if await database.read(due_evenings):
        await periodic.in_thread(wake_due)


def due_evenings() -> list[int]:
    due = sql.rows(_DUE, sql.now()) if catalogue.is_on("doudizhu") else []
    return [pk for (pk,) in due]


def wake_due() -> None:
    for evening in Evening.objects.filter(pk__in=due_evenings()[:500]).order_by("starts_at"):
        try:
            wake(evening)
        except database.OUTAGES:
            raise
        except Exception:  # One club must not hold up the others.
            logger.exception("An evening of club %s could not go on", evening.club_id)


def wake(evening: Evening) -> None:
    def step(club: Club) -> None:
        if locked := club.evenings.filter(pk=evening.pk).exclude(state="closed").first():
            _step(club, locked)

    if evening.event and _may_start(evening, evening.event):
        event_clock.plan_ahead(evening.event)
    database.write_from_thread(change, evening.club_id, step)


def _step(club: Club, evening: Evening) -> None:
    if evening.challenge:
        evening.due_at = weekly_challenge.follow(club, evening)
    elif evening.event:
        evening.due_at = _follow_event(club, evening, evening.event)
    else:
        evening.due_at = _prepare(club, evening)
    if evening.is_closed and not evening.scored_at:
        evening.delete()
    else:
        evening.save()
    if evening.is_closed or evening.event:
        schedule.plan_more(club)


def _prepare(club: Club, evening: Evening) -> datetime | None:
    """Reminds, opens or drops an evening that has no event. Gives the time of its next step."""
    now, passes_at = timezone.now(), evening.starts_at + schedule.PASSES_AFTER
    if now >= passes_at:
        evening.close()
        return None
    if evening.reminded_up_to is not None and now < evening.starts_at:
        if now < evening.starts_at - reminders.SENT_BEFORE:
            return evening.starts_at - reminders.SENT_BEFORE
        reminders.send_some(club, evening)
        if evening.reminded_up_to is not None:
            return now
    if evening.is_cancelled:
        return passes_at
    if now < evening.starts_at - OPENS_BEFORE:
        return evening.starts_at - OPENS_BEFORE
    event = organising.draft(NewEvent(name=club.name, **club.format))
    event.has_parent = True
    event.save()
    evening.event, evening.state = event, Evening.State.OPEN
    _tell_members(club)
    return _follow_event(club, evening, event)


def _follow_event(club: Club, evening: Evening, event: Event) -> datetime | None:
    now, passes_at = timezone.now(), evening.starts_at + schedule.PASSES_AFTER
    evening.event_version = event.version
    if event.is_open and now >= passes_at:
        change_event(event.code, _finish_unless_started)
    elif _may_start(evening, event):
        change_event(event.code, partial(_start_if_enough, evening))
    elif event.is_open:
        return evening.starts_at if now < evening.starts_at else passes_at
    elif event.finished_at:
        if evening.scored_at != event.finished_at:
            results.take_event(club, evening, event)
        # Until then, the organiser may add a round.
        final_at = event.finished_at + organising.ENCORE_WITHIN
        if now < final_at:
            return final_at
        if not event.round:
            evening.event = None
            event.delete()
        evening.close()
    return None


def _may_start(evening: Evening, event: Event) -> bool:
    is_time = timedelta() <= timezone.now() - evening.starts_at < schedule.PASSES_AFTER
    if not (event.is_open and is_time and evening.club.starts_with):
        return False
    return event.entrants.filter(status=Entrant.Status.IN).count() >= evening.club.starts_with


def _start_if_enough(evening: Evening, event: Event) -> None:
    if _may_start(evening, event):
        rounds.start_next(event)


def _finish_unless_started(event: Event) -> None:
    if event.is_open:
        rounds.finish(event, Event.StoppedBy.CLOCK)


def _tell_members(club: Club) -> None:
    for user_id in presence.online(filter(None, club.present.values_list("user_id", flat=True))):
        notify(user_id, "club")
