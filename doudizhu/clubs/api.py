"""The web API of clubs."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import Body, Router

from accounts.api import REFUSALS, CallerRequest, IdempotencyKey
from cardsite.lib.addresses import public_url
from cardsite.lib.limits import client_address
from doudizhu.clubs import changes, lifecycle, members, results, schedule, seasons
from doudizhu.clubs.models import Club, Member, Season
from doudizhu.clubs.pages import downloads
from doudizhu.clubs.pages.overview import Overview
from doudizhu.clubs.schemas import ClubView, NewClub, NewSeason, PastedResults, Schedule

router = Router(tags=["Dou Dizhu clubs"], by_alias=True)

_CLUB = {200: ClubView, **REFUSALS}


@router.post("", response=_CLUB, operation_id="OpenClub")
def open_club(
    request: CallerRequest, body: Body[NewClub], key: IdempotencyKey = ""
) -> dict[str, Any]:
    """Opens a club, with the caller as its first organiser."""
    return _view(lifecycle.open_club(request.auth, body, key), request)


@router.get("/{code}", response=_CLUB, operation_id="GetClub")
def get_club(request: CallerRequest, code: str) -> dict[str, Any]:
    """The club, as the caller may see it."""
    return _view(changes.find(code, request.auth.user_id), request)


@router.post("/{code}/join", response=_CLUB, operation_id="JoinClub")
def join_club(request: CallerRequest, code: str, key: IdempotencyKey = "") -> dict[str, Any]:
    """Joins, or waits for an organiser if the club says so or has the caller's name already."""
    caller, club = request.auth, changes.find(code, request.auth.user_id)
    changes.perform(
        club, caller, lambda it: members.join(it, caller.user_id, caller.name), key, "join"
    )
    return _view(club, request)


@router.post("/{code}/leave", response=_CLUB, operation_id="LeaveClub")
def leave_club(request: CallerRequest, code: str, key: IdempotencyKey = "") -> dict[str, Any]:
    """The caller's results stay. The last organiser must hand over first."""
    caller, club = request.auth, changes.find(code, request.auth.user_id)
    changes.perform(club, caller, lambda it: members.leave(it, caller.user_id), key, "leave")
    return _view(club, request)


@router.post("/{code}/schedule", response=_CLUB, operation_id="ScheduleClub")
def set_schedule(
    request: CallerRequest, code: str, body: Body[Schedule], key: IdempotencyKey = ""
) -> dict[str, Any]:
    """An organiser sets the day, the hour and the format of the evenings."""
    club = changes.find(code, request.auth.user_id)
    changes.organise(club, request.auth, lambda it: schedule.set_schedule(it, body), key, body)
    return _view(club, request)


@router.post("/{code}/seasons", response=_CLUB, operation_id="AddSeason")
def add_season(
    request: CallerRequest, code: str, body: Body[NewSeason], key: IdempotencyKey = ""
) -> dict[str, Any]:
    """An organiser adds a season. It takes in every evening between its dates."""
    club, season = changes.find(code, request.auth.user_id), Season(**dict(body))
    changes.organise(club, request.auth, lambda it: seasons.save(it, season), key, body)
    return _view(club, request)


@router.post("/{code}/results", response=_CLUB, operation_id="AddResults")
def add_results(
    request: CallerRequest, code: str, body: Body[PastedResults], key: IdempotencyKey = ""
) -> dict[str, Any]:
    """An organiser enters an evening with real cards."""
    club = changes.find(code, request.auth.user_id)
    results.paste(club, request.auth, body, key)
    return _view(club, request)


@router.get(
    "/{code}/calendar.ics",
    auth=None,
    response={200: None, **REFUSALS},
    operation_id="GetClubCalendar",
)
def get_calendar(request: HttpRequest, code: str) -> HttpResponse:
    """The evenings, as iCalendar. It needs no token, since a calendar app has none."""
    return downloads.calendar(changes.find(code, None, client_address(request)))


def _view(club: Club, request: CallerRequest) -> dict[str, Any]:
    seen, now = Overview(club, request.auth.user_id), timezone.now()
    places = {each.pk: each for each in club.members.order_by("pk")} if seen.may_look else {}
    event = seen.is_member and seen.evening and seen.evening.event
    return {
        "code": club.code,
        "url": public_url(club.get_absolute_url()),
        "name": club.name,
        "time_zone": club.time_zone,
        "membership": seen.own and seen.own.status,
        "members": [
            {"id": each.pk, "name": each.name, "organiser": each.is_organiser}
            for each in places.values()
            if each.is_in
        ],
        "next_evenings": [
            each.starts_at
            for each in seen.upcoming
            if each.starts_at > now and not each.is_cancelled
        ],
        "event": event.code if event else None,
        "seasons": [_season(each, places) for each in club.seasons.all()] if places else [],
    }


def _season(season: Season, places: dict[int, Member]) -> dict[str, Any]:
    table = [
        {
            "place": line.place,
            "member_id": line.member,
            "name": str(places[line.member]),
            "total": line.total,
            "evenings": line.evenings,
        }
        for line in seasons.table(season)
        if line.member in places  # One may have been merged since the club was read.
    ]
    dates = {"from": season.first_day, "to": season.last_day}
    return {"name": season.name, **dates, "best": season.best, "table": table}
