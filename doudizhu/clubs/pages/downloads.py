"""A club as files: its calendar, and a season for a spreadsheet or as a picture."""

from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cardsite.lib.addresses import public_url
from cardsite.lib.site_settings import site
from doudizhu.clubs import seasons
from doudizhu.clubs.models import Club, Evening, Season
from doudizhu.clubs.pages.overview import Grid
from doudizhu.events.pages.downloads import csv_file

_LENGTH = timedelta(hours=2)
_KEPT_IN_CALENDAR = timedelta(days=60)
_MEMBERS_AT_ONCE = 20
_LINES_IN_PICTURE = 15


def calendar(club: Club) -> HttpResponse:
    """Each evening stands by itself, in UTC, so that no calendar has to follow summer time."""
    import icalendar  # It takes 6 MB, which a site with no club never needs.

    feed = icalendar.Calendar(version="2.0", prodid=f"-//{site.name}//Clubs//EN")
    feed.add("x-wr-calname", club.name)
    feed.add("x-published-ttl", "PT6H")
    now, link = timezone.now(), public_url(club.get_absolute_url())
    evenings = club.evenings.filter(kind=Evening.Kind.EVENT, starts_at__gt=now - _KEPT_IN_CALENDAR)
    for evening in evenings.exclude(state=Evening.State.CANCELLED).order_by("starts_at"):
        entry = icalendar.Event()
        entry.add("uid", f"evening-{evening.pk}-{club.opened_at:%Y%m%d%H%M%S%f}@cardsite")
        entry.add("dtstamp", now)
        entry.add("dtstart", evening.starts_at)
        entry.add("dtend", evening.starts_at + _LENGTH)
        entry.add("summary", club.name)
        entry.add("description", link)
        entry.add("url", link)
        feed.add_component(entry)
    return HttpResponse(feed.to_ical(), content_type="text/calendar; charset=utf-8")


def season_csv(season: Season) -> HttpResponse:
    table, evenings = seasons.table(season), list(seasons.evenings_of(season))[::-1]
    heads = [pgettext("leaderboard", "Place"), _("Player"), _("Total"), _("Evenings")]
    rows: list[list[object]] = [[*heads, *(each.date for each in evenings)]]
    for start in range(0, len(table), _MEMBERS_AT_ONCE):
        some = Grid.of(season, table[start : start + _MEMBERS_AT_ONCE], evenings)
        for line, member, cells in some.rows:
            percents = [cell and round(cell.percent, 2) for cell in cells]
            rows.append([line.place, str(member), round(line.total, 2), line.evenings, *percents])
    return csv_file(rows, f"season-{season.first_day}.csv")


def picture(season: Season) -> dict[str, Any]:
    """What picture.js draws. It has no link, since a club's link lets people in."""
    rows = Grid.of(season, seasons.table(season)[:_LINES_IN_PICTURE], []).rows
    most = max((row.line.total for row in rows), default=0) or 1
    return {
        "title": season.club.name,
        "subtitle": season.name,
        "link": public_url("/"),
        "rows": [
            {
                "mark": line.place,
                "text": str(member),
                "value": f"{round(line.total, 1):g}",
                "share": line.total / most,
            }
            for line, member, _cells in rows
        ],
    }
