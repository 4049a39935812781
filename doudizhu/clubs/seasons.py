"""A club's seasons and their tables. A table is worked out when it is first read after a change."""

from datetime import date
from functools import lru_cache
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from cards_core import Refusal
from cards_core.competition import seasons
from doudizhu.clubs.models import Club, Evening, Result, Season

MOST_SEASONS = 100


def save(club: Club, season: Season) -> None:
    if season.last_day < season.first_day:
        raise Refusal("season_backwards")
    if season.pk is None and club.seasons.count() >= MOST_SEASONS:
        raise Refusal("too_many_seasons", limit=MOST_SEASONS)
    season.club = club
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
    club = season.club
    return _table(club.pk, club.results_stamp, season.first_day, season.last_day, season.best)


@lru_cache(maxsize=128)
def _table(
    club_id: int, _stamp: UUID, first_day: date, last_day: date, best: int | None
) -> list[seasons.Line]:
    evenings = Evening.objects.filter(club=club_id, date__range=(first_day, last_day))
    counted = Result.objects.filter(evening__in=evenings, percent__isnull=False)
    rows = counted.filter(member__isnull=False).values_list("member", "evening", "percent")
    return seasons.table(rows.iterator(), best)


def _year(club: Club, year: int) -> Season:
    return Season(
        club=club, name=str(year), first_day=date(year, 1, 1), last_day=date(year, 12, 31)
    )
