"""An event as files: the standings for a spreadsheet, and the record for `cardsite verify`."""

import csv
import io
import re
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cards_core import Refusal
from cards_core.competition import duplicate, records, standings
from cardsite.lib.addresses import public_url
from doudizhu.events.models import Event, PlayedDeal
from doudizhu.events.overview import Overview

# What starts with a letter, and yet is a truth value or a date to a spreadsheet.
_READ_AS_VALUE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]+|.+月.+日", re.I
)


def standings_csv(event: Event) -> bytes:
    """With a byte order mark, without which Excel reads Chinese names in the local code page."""
    points = [pgettext("duplicate", "Points")] if event.is_duplicate else []
    text = io.StringIO()
    writer = csv.writer(text)
    place, deals = pgettext("leaderboard", "Place"), pgettext("played", "Deals")
    writer.writerow([place, _("Player"), *points, _("Score"), deals])
    for each in Overview(event).standings:
        earned = [f"{each.points:g}"] if event.is_duplicate else []
        writer.writerow([each.place, _as_text(each.name), *earned, each.score, each.deals])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet would make a formula of "-A1", a number of "007" and a date of "May 5".

    A tab before it keeps it text, and does not show.
    """
    is_plain = name[0].isalpha() and not _READ_AS_VALUE.fullmatch(name)
    return name if is_plain else f"\t{name}"


def record(event: Event) -> dict[str, Any]:
    """The deals that every table has finished, and the standings that they give."""
    if not event.is_duplicate:
        raise Refusal("not_duplicate")
    released = PlayedDeal.objects.filter(table__event=event, result__isnull=False)
    played = list(
        released.select_related("table", "result").order_by("table__round", "number", "table")
    )
    # Read after the deals, and ranked afresh, so that a deal that ends just now can't part the two.
    entrants = Overview(event).standings
    index = {each.pk: place for place, each in enumerate(entrants)}
    table_rounds = list(event.tables.values_list("round", flat=True))
    deals: list[dict[str, Any]] = []
    for (round_number, number), group in groupby(played, lambda d: (d.table.round, d.number)):
        tables = [
            {"players": [index.get(each) for each in d.table.lineup], "record": d.result.record}
            for d in group
            if d.result
        ]
        if len(tables) == table_rounds.count(round_number):
            deals.append({"round": round_number, "deal": number, "tables": tables})
    lines = sorted(records.standings_of(deals, len(entrants)), key=lambda line: line.player)
    return {
        "format": records.FORMAT,
        "game": "doudizhu",
        "event": public_url(event.get_absolute_url()),
        "name": event.name,
        "commitment": event.commitment,
        "standings": [_line(line, entrants[line.player].name) for line in lines],
        "hashes": duplicate.hashes(event.secret, event.deals),
        "deals": deals,
    }


def _line(line: standings.Line, name: str) -> dict[str, Any]:
    return {"place": line.place, "name": name, "score": line.score, "points": line.points}
