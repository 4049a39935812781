"""The course of a locked event: rounds that start and end, and the finish."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.logins import Caller
from cards_core.competition import seating
from doudizhu.events import deals, tables
from doudizhu.events.models import Entrant, Event

# For the last result at the table, and then a look at the standings.
BREAK = timedelta(seconds=20)
# An event that is not started, or is left paused, ends by itself after this.
ABANDONED_AFTER = timedelta(days=30)


def settle(event: Event) -> None:
    """Takes in the deals that tables have finished, and does what follows from them."""
    recent = deals.after_round(event, event.summed_rounds)
    if event.is_playing:
        complete = {(deal.round, deal.number) for deal in recent if deal.is_complete}
        event.is_round_over = (event.round, event.deals) in complete
        if event.is_round_over and event.round >= event.rounds:
            _mark_finished(event)
            event.due_at = timezone.now() + BREAK
        elif event.is_round_over and event.due_at is None:
            event.due_at = timezone.now() + BREAK
    deals.take_in(event, recent)
    deals.update_standings(event, recent)


def meet_deadline(event: Event) -> None:
    # Another process may have met it while this one waited for the lock.
    if event.due_at is None or event.due_at > timezone.now():
        return
    if event.is_playing and not event.paused_at:
        start_next(event)
    else:
        finish(event, Event.StoppedBy.CLOCK)


def start_next(event: Event) -> None:
    # Someone who left may have come back by their table's own page.
    came_back = event.entrants.filter(user__in=tables.close_all(event), status=Entrant.Status.LEFT)
    came_back.update(status=Entrant.Status.IN)
    entrants = event.entrants.filter(status=Entrant.Status.IN).select_related("user")
    callers = {e.pk: replace(Caller.of(e.user), name=e.username) for e in entrants if e.user}
    if not callers:
        finish(event, Event.StoppedBy.CLOCK)
        return
    lineups, *event.plan = plan_for(event)
    event.status, event.round = Event.Status.PLAYING, event.round + 1
    event.due_at = event.paused_at = None
    entrants.update(was_seated=True)
    for number, lineup in enumerate(lineups, start=1):
        tables.open_table(event, number, lineup, callers)


def finish(event: Event, stopped_by: Event.StoppedBy) -> None:
    """Ends it now. A deal that is still being played counts for nobody."""
    tables.close_all(event)
    event.due_at = None
    if not event.is_finished:
        event.stopped_by = stopped_by
        _mark_finished(event)


def _mark_finished(event: Event) -> None:
    event.status, event.finished_at = Event.Status.FINISHED, timezone.now()
    event.paused_at, event.plan = None, []


def plan_for(event: Event) -> list[seating.Round]:
    """The seating of the coming rounds: the stored one, if it is for those who are in now."""
    present = event.entrants.filter(status=Entrant.Status.IN, user__isnull=False)
    players = set(present.values_list("pk", flat=True))
    stored: list[seating.Round] = event.plan
    planned = {each for lineup in (stored or [[]])[0] for each in lineup if each}
    if planned == players or not players:
        return stored
    past = event.tables.values_list("lineup", flat=True)
    return seating.plan(sorted(players), event.seats, past, event.rounds - event.round, Random())
