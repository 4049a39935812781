"""A club's seasons and their tables. A table is worked out when it is first read after a change."""

from datetime import date
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone

from cards_core import Refusal
from cards_core.competition import seasons
from doudizhu.clubs.models import Club, Evening, Result, Season

MOST_SEASONS = 100
# Each is worked out again after a result on that day.
MOST_ON_A_DAY = 5


def save(club: Club, season: Season) -> None:
    if season.last_day < season.first_day:
        raise Refusal("season_backwards")
    spans = [*club.seasons.exclude(pk=season.pk or 0), season]
    if len(spans) > MOST_SEASONS:
        raise Refusal("too_many_seasons", limit=MOST_SEASONS)
    for day in (each.first_day for each in spans):
        if sum(each.first_day <= day <= each.last_day for each in spans) > MOST_ON_A_DAY:
            raise Refusal("seasons_overlap", limit=MOST_ON_A_DAY)
    season.club, season.results_stamp = club, uuid4()
    season.save()


def scored(club: Club) -> QuerySet[Evening]:
    """The evenings that have results, the latest first."""
    return club.evenings.filter(scored_at__isnull=False).order_by("-date", "-pk")


def evenings_of(season: Season) -> QuerySet[Evening]:
    return scored(season.club).filter(date__range=(season.first_day, season.last_day))


def current(club: Club) -> Season:
    """Today's season, else the latest evening's, else that evening's year."""
    today = timezone.localdate(timezone=club.zone)
    latest = scored(club).values_list("date", flat=True).first() or today
    for day in (today, latest):
        if season := club.seasons.filter(first_day__lte=day, last_day__gte=day).last():
            return season
    return _year(club, latest.year)


def choices(club: Club) -> list[Season]:
    """The latest first, and then each year in which there was play."""
    years = [_year(club, day.year) for day in scored(club).dates("date", "year", order="DESC")]
    return [*club.seasons.reverse(), *years]


def table(season: Season) -> list[seasons.Line]:
    stamp = (season if season.pk else season.club).results_stamp
    return _table(season.club_id, stamp, season.first_day, season.last_day, season.best)


@lru_cache(maxsize=256)
def _table(
    club_id: int, _stamp: UUID, first_day: date, last_day: date, best: int | None
) -> list[seasons.Line]:
    evenings = Evening.objects.filter(club=club_id, date__range=(first_day, last_day))
    counted = Result.objects.filter(evening__in=evenings, percent__isnull=False)
    rows: Any = counted.filter(member__isnull=False).values_list("member", "evening", "percent")
    return seasons.table(rows.iterator(), best)


def _year(club: Club, year: int) -> Season:
    return Season(
        club=club, name=str(year), first_day=date(year, 1, 1), last_day=date(year, 12, 31)
    )
