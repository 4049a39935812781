"""The course of a locked event: rounds that start and end, and the finish."""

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
    played = deals.take_in(event)
    if event.is_playing:
        event.is_round_over = played.is_complete(event.round, event.deals)
        if event.is_round_over and event.round >= event.rounds:
            _mark_finished(event)
            event.due_at = timezone.now() + BREAK
        elif event.is_round_over and event.due_at is None:
            event.due_at = timezone.now() + BREAK
    deals.update_standings(event, played)


def meet_deadline(event: Event) -> None:
    # Another process may have met it while this one waited for the lock.
    if event.due_at is None or event.due_at > timezone.now():
        return
    if event.is_playing and not event.paused_at:
        start_next(event)
    else:
        finish(event)


def start_next(event: Event) -> None:
    # Someone who left may have come back by their table's own page.
    came_back = event.entrants.filter(user__in=tables.close_all(event), status=Entrant.Status.LEFT)
    came_back.update(status=Entrant.Status.IN)
    entrants = event.entrants.filter(status=Entrant.Status.IN).select_related("user")
    callers = {each.pk: Caller.of(each.user) for each in entrants if each.user}
    if not callers:
        finish(event)
        return
    lineups = _next_seating(event, set(callers))
    event.status, event.round = Event.Status.PLAYING, event.round + 1
    event.due_at = event.paused_at = None
    entrants.update(was_seated=True)
    for number, lineup in enumerate(lineups, start=1):
        tables.open_table(event, number, lineup, callers)


def finish(event: Event) -> None:
    """Ends it now. A deal that is still being played counts for nobody."""
    tables.close_all(event)
    event.due_at = None
    if not event.is_finished:
        _mark_finished(event)


def _mark_finished(event: Event) -> None:
    event.status, event.finished_at = Event.Status.FINISHED, timezone.now()
    event.paused_at, event.plan = None, []


def _next_seating(event: Event, players: set[int]) -> seating.Round:
    planned = {each for lineup in (event.plan or [[]])[0] for each in lineup if each}
    if planned != players:
        past = event.tables.values_list("lineup", flat=True)
        to_come = event.rounds - event.round
        event.plan = seating.plan(sorted(players), event.seats, past, to_come, Random())
    next_round: seating.Round = event.plan.pop(0)
    return next_round
