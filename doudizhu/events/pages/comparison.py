"""How each table bid and played the same cards, once all of them have."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cards_core import Refusal
from cards_core.competition import standings
from cards_core.doudizhu.records import Record
from doudizhu.events.models import Event, PlayedDeal
from doudizhu.events.overview import Overview, SeatLine, seat_lines
from doudizhu.models import Result


class Holder(NamedTuple):
    """Whoever held one seat's cards at one table."""

    seat: SeatLine
    is_landlord: bool
    score: int
    # None if the event was stopped before every table had played the deal.
    points: float | None
    # What they said before the first lead.
    calls: list[str]
    is_own: bool


class TablePlay(NamedTuple):
    number: int
    result: Result
    holders: list[Holder]
    # A row for each time round the table, with a cell for each seat.
    plays: list[list[str]]


def of_deal(seen: Overview, round_number: int, number: int) -> dict[str, Any]:
    event = seen.event
    if not event.is_duplicate:
        raise Refusal("not_duplicate")
    if (round_number, number) not in seen.open_deals:
        is_to_come = 0 < round_number <= event.rounds and 0 < number <= event.deals
        raise Refusal("deal_held" if is_to_come and not event.is_finished else "not_found")
    played = _played(event, round_number, number)
    counts = len(played) == event.tables.filter(round=round_number).count()
    points = standings.points_for([deal.scores for deal in played])
    tables = [
        _table_play(seen, deal, earned if counts else [None] * event.seats)
        for deal, earned in zip(played, points, strict=True)
    ]
    by_redeals: dict[int, list[TablePlay]] = {}
    for table in tables:
        by_redeals.setdefault(table.result.record["redeals"], []).append(table)
    position = seen.open_deals.index((round_number, number))
    return {
        "round": round_number,
        "number": number,
        "counts": counts,
        # A table at which everybody passed played other cards: the same as any other that did.
        "groups": [_group(by_redeals[redeals]) for redeals in sorted(by_redeals)],
        "previous": seen.open_deals[position - 1] if position else None,
        "next": next(iter(seen.open_deals[position + 1 :]), None),
    }


def _group(tables: list[TablePlay]) -> dict[str, Any]:
    record = tables[0].result.record
    return {
        "record": record,
        "wild": record.get("wild") and _in_words(record["wild"]),
        "tables": tables,
    }


def _played(event: Event, round_number: int, number: int) -> list[PlayedDeal]:
    deals = PlayedDeal.objects.filter(
        table__event=event, table__round=round_number, number=number, result__isnull=False
    )
    return list(deals.select_related("table", "result").order_by("table__number"))


def _table_play(seen: Overview, deal: PlayedDeal, points: Sequence[float | None]) -> TablePlay:
    assert deal.result
    record = deal.result.record
    holders = [
        Holder(
            seat=line,
            is_landlord=seat == record["landlord"],
            score=deal.scores[seat],
            points=points[seat],
            calls=_calls(record, seat),
            is_own=seen.own is not None and line.entrant == seen.own,
        )
        for seat, line in enumerate(seat_lines(deal.table.lineup, seen.entrants))
    ]
    cells = [""] * record["landlord"] + [_in_words(cards) for cards in record["history"]]
    cells += [""] * (-len(cells) % len(holders))
    plays = [cells[start : start + len(holders)] for start in range(0, len(cells), len(holders))]
    return TablePlay(deal.table.number, deal.result, holders, plays)


def _calls(record: Record, seat: int) -> list[str]:
    words = {
        "pass": pgettext("bidding, past", "Passed"),
        "call": pgettext("bidding, past", "Called"),
        "rob": pgettext("bidding, past", "Robbed"),
    }
    calls = [
        words.get(bid["type"]) or pgettext("bidding, past", "Bid %(points)s") % bid
        for bid in record["bids"]
        if bid["seat"] == seat
    ]
    if record["doubles"][seat]:
        calls.append(pgettext("bidding, past", "Doubled"))
    if record.get("hand_opened") and seat == record["landlord"]:
        calls.append(_("Open hand"))
    return calls


def _in_words(cards: Sequence[str]) -> str:
    names = {
        "T": "10",
        "L": pgettext("short card name", "joker"),
        "B": pgettext("short card name", "JOKER"),
    }
    return " ".join(names.get(card[0], card[0]) for card in cards) or "–"
