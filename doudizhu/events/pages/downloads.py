"""An event as files: the standings for a spreadsheet, and the record for `cardsite verify`."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cards_core import Refusal
from cards_core.competition import duplicate, standings
from cardsite.lib.addresses import public_url
from cardsite.lib.json_files import json_file
from cardsite.lib.limits import Limit
from doudizhu.events import deals
from doudizhu.events.models import Entrant, Event, PlayedDeal
from doudizhu.events.overview import Overview

_RECORDS = Limit("event-records", 10, 60, "too_many_tries")
# What starts with a letter, and yet is a truth value or a date to a spreadsheet.
_READ_AS_VALUE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]+|.+月.+日", re.I
)


def standings_csv(event: Event) -> HttpResponse:
    place, played = pgettext("leaderboard", "Place"), pgettext("played", "Deals")
    points = [pgettext("duplicate", "Points")] if event.is_duplicate else []
    missed = [_("Missed deals")] if event.is_duplicate else []
    rows: list[list[object]] = [
        [place, _("Player"), *points, _("Score"), played, *missed, _("Note")]
    ]
    for each in Overview(event).standings:
        note = "" if each.is_in else each.get_status_display()
        if event.is_duplicate:
            rows.append(
                [each.place, each.name, each.points, each.score, each.deals, each.missed, note]
            )
        else:
            rows.append([each.place, each.name, each.score, each.deals, note])
    return csv_file(rows, f"event-{event.code}.csv")


def csv_file(rows: Iterable[Sequence[object]], filename: str) -> HttpResponse:
    """With a byte order mark, without which Excel reads Chinese names in the local code page."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_cell, row) for row in rows)
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    content = text.getvalue().encode("utf-8-sig")
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


def _as_cell(value: object) -> object:
    """A spreadsheet would make a formula of "-A1", a number of "007" and a date of "May 5".

    A tab before it keeps it text, and does not show.
    """
    if isinstance(value, str) and value:
        is_plain = value[0].isalpha() and not _READ_AS_VALUE.fullmatch(value)
        return value if is_plain else f"\t{value}"
    return f"{value:.10g}" if isinstance(value, float) else value


def record_file(request: HttpRequest, event: Event, asker: object) -> HttpResponseBase:
    """``asker`` is a user's id, or a visitor's address."""
    if not event.is_duplicate:
        raise Refusal("not_duplicate")
    _RECORDS.spend(asker)
    return json_file(request, _record(event), f"event-{event.code}.json")


def _record(event: Event) -> dict[str, Any]:
    """The deals that every table has finished, read one at a time, and their standings."""
    counted = [deal for deal in deals.after_round(event, 0) if deal.is_complete and not deal.held]
    totals = standings.Totals()
    for deal in counted:
        totals.add(deal.played)
    # Read after the deals, and ranked afresh, so that a deal that ends just now can't part the two.
    entrants = {each.pk: each for each in event.entrants.order_by("pk")}
    lines = deals.rank(event, totals, list(entrants.values()))
    index: dict[int | None, int] = {line.player: number for number, line in enumerate(lines)}
    return {
        "format": event.edition,
        "game": "doudizhu",
        "event": public_url(event.get_absolute_url()),
        "name": event.name,
        "commitment": event.commitment,
        "standings": [_line(line, entrants[line.player]) for line in lines],
        "hashes": duplicate.hashes(event.secret, event.deals),
        "deals": (_deal(deal, index) for deal in counted),
    }


def _line(line: standings.Line, entrant: Entrant) -> dict[str, Any]:
    stated = {"place": line.place, "name": entrant.name, "score": line.score, "points": line.points}
    return stated | {"removed": entrant.is_removed}


def _deal(deal: deals.Deal, index: dict[int | None, int]) -> dict[str, Any]:
    rows = PlayedDeal.objects.filter(pk__in=deal.ids).order_by("table")
    records = rows.values_list("result__record", flat=True)
    tables = [
        {"players": [index.get(each) for each in played.players], "record": record}
        for played, record in zip(deal.played, records, strict=True)
    ]
    return {"round": deal.round, "deal": deal.number, "tables": tables}
