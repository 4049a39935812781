"""The coming evenings of a locked club: its schedule, and one evening moved or cancelled."""

from datetime import UTC, datetime, timedelta
from typing import Any

from dateutil import rrule
from django.db.models import Q, QuerySet
from django.utils import timezone

from cards_core import Refusal
from doudizhu.clubs.models import Club, Evening
from doudizhu.clubs.schemas import Schedule
from doudizhu.events import organising, rounds
from doudizhu.events.changes import change as change_event
from doudizhu.events.models import Event
from doudizhu.events.schemas import NewEvent

PLANNED_AHEAD = 12
# An evening that has not started this long after its hour has passed.
PASSES_AFTER = timedelta(hours=3)

State = Evening.State


def upcoming() -> QuerySet[Evening]:
    """The evenings, of any club, that are to come or under way. Some are cancelled."""
    is_planned = Q(state__in=[State.PLANNED, State.CANCELLED])
    is_open = Q(state=State.OPEN, event__isnull=False, event__finished_at=None)
    return Evening.objects.filter(is_planned | is_open).order_by("starts_at")


def set_schedule(club: Club, asked: Schedule) -> None:
    """What is not asked stays as it was. So do a moved evening, and who is coming on a kept day."""
    _set_format(club, club.format | asked.model_dump(include=set(club.format), exclude_unset=True))
    if "starts_with" in asked.model_fields_set:
        club.starts_with = asked.starts_with
    now = timezone.now()
    club.first_day, club.hour = asked.starts.date(), asked.starts.time()
    club.every_weeks = asked.every_weeks
    days = {at.astimezone(club.zone).date(): at for at in times_after(club, now - PASSES_AFTER)}
    if not days:
        raise Refusal("time_has_passed")
    upcoming().filter(club=club).update(due_at=now)
    club.planned_until = max(days.values())
    for moved in club.evenings.exclude(moved_from=None):
        days = {day: starts_at for day, starts_at in days.items() if starts_at != moved.starts_at}
        if club.every_weeks and moved.moved_from:
            days.pop(moved.moved_from, None)
    for evening in upcoming().filter(club=club, moved_from=None):
        starts_at = days.pop(evening.date, None)
        if not evening.has_begun and starts_at:
            _set_time(evening, starts_at)
        elif evening.event is None or not evening.event.entrants.exists():
            call_off(evening)
            evening.delete()
    played = club.evenings.filter(kind=Evening.Kind.EVENT, scored_at__isnull=False)
    for day, starts_at in days.items():
        alike = {"starts_at": starts_at} if starts_at > now else {"date": day}
        if not played.filter(**alike).exists():
            _set_time(Evening(club=club), starts_at)


def _set_format(club: Club, chosen: dict[str, Any]) -> None:
    """It holds for an evening that is open already, unless that has begun."""
    chosen["options"] = organising.table_options(chosen["options"]) | {"guests": True}
    if chosen == club.format:
        return
    club.format, draft = chosen, organising.draft(NewEvent(**chosen))

    def adopt(event: Event) -> None:
        if event.is_open:
            for name in ("rounds", "deals", "is_duplicate", "options", "secret", "commitment"):
                setattr(event, name, getattr(draft, name))

    for code in (
        upcoming().filter(club=club, state=State.OPEN).values_list("event__code", flat=True)
    ):
        change_event(code, adopt)


def end_schedule(club: Club) -> None:
    club.first_day = club.hour = club.every_weeks = None
    club.evenings.filter(state__in=[State.PLANNED, State.CANCELLED]).delete()


def times_after(club: Club, time: datetime) -> list[datetime]:
    """The schedule's next times. It repeats on the club's clock, whatever summer time does."""
    if club.first_day is None or club.hour is None:
        return []
    rule = rrule.rrule(
        rrule.WEEKLY,
        dtstart=datetime.combine(club.first_day, club.hour, club.zone),
        interval=club.every_weeks or 1,
        count=None if club.every_weeks else 1,
    )
    return [each.astimezone(UTC) for each in rule.xafter(time, count=PLANNED_AHEAD)]


def plan_more(club: Club) -> None:
    """Gives rows to the schedule's next evenings, and to none that passed in an outage."""
    for starts_at in times_after(club, timezone.now() - PASSES_AFTER):
        if club.planned_until is None or starts_at > club.planned_until:
            _set_time(Evening(club=club), starts_at)
            club.planned_until = starts_at


def set_zone(club: Club, name: str) -> None:
    """The coming evenings keep their hour on the club's clock."""
    old, club.time_zone = club.zone, name
    if club.planned_until:
        club.planned_until = club.planned_until.astimezone(old).replace(tzinfo=club.zone)
    for evening in club.evenings.filter(state__in=[State.PLANNED, State.CANCELLED]):
        _set_time(evening, evening.starts_at.astimezone(old).replace(tzinfo=club.zone))


def move(club: Club, evening: Evening, local: datetime) -> None:
    _require_not_begun(evening)
    starts_at = local.replace(tzinfo=club.zone)
    if starts_at < timezone.now() - PASSES_AFTER:
        raise Refusal("time_has_passed")
    if evening.is_cancelled:
        evening.state = State.PLANNED
    evening.moved_from = evening.moved_from or evening.date
    _set_time(evening, starts_at)


def set_cancelled(evening: Evening, *, is_cancelled: bool) -> None:
    _require_not_begun(evening)
    if evening.is_cancelled != is_cancelled:
        call_off(evening)
        evening.state = State.CANCELLED if is_cancelled else State.PLANNED
        evening.reminded_up_to, evening.due_at = 0, timezone.now()
        evening.save()


def call_off(evening: Evening, by: Event.StoppedBy = Event.StoppedBy.ORGANISER) -> None:
    """Finishes its event, if it has opened one, and lets go of it."""
    if evening.event:
        change_event(evening.event.code, lambda event: rounds.finish(event, by))
        evening.state, evening.event, evening.event_version = State.PLANNED, None, None


def _set_time(evening: Evening, starts_at: datetime) -> None:
    """Those who have checked in stay so, unless it is put off by hours."""
    starts_at = starts_at.astimezone(UTC)
    if starts_at > timezone.now() + PASSES_AFTER:
        call_off(evening)
    if starts_at != evening.starts_at:
        evening.reminded_up_to = 0
    evening.starts_at, evening.date = starts_at, starts_at.astimezone(evening.club.zone).date()
    evening.due_at = timezone.now()  # The clock then works out when it is next due.
    evening.save()


def _require_not_begun(evening: Evening) -> None:
    if evening.has_begun or evening.is_closed:
        raise Refusal("evening_begun")
