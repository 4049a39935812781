"""The score sheet of a room. It belongs to the people, so it outlasts changes of seat."""

from collections.abc import Sequence
from typing import Any

from cardsite.lobby import bots
from cardsite.lobby.table import SheetRow, Table

# Strangers come and go in a public room, and every snapshot carries the sheet.
MOST_ROWS = 24
MOST_STANDING_ROWS = 500


def add_deal(table: Table[Any], scores: Sequence[int]) -> None:
    last_players = [row for row in table.sheet if row.last_seat is not None]
    for row in table.sheet:
        row.last_seat = row.last_score = None
    for index, seat in table.taken():
        row = _row_of(table, index)
        row.total += scores[index]
        row.deals += 1
        row.last_seat, row.last_score = index, scores[index]
        seat.total = row.total
    is_rematch = all(row.last_seat is not None for row in last_players)
    for row in table.sheet:
        earlier = row.versus if is_rematch else 0
        row.versus = 0 if row.last_score is None else earlier + row.last_score
    gone = (row for row in table.sheet if row.last_seat is None and not table.member(row.user_id))
    most = MOST_STANDING_ROWS if table.standing else MOST_ROWS
    while len(table.sheet) > most and (oldest := next(gone, None)):
        table.sheet = [row for row in table.sheet if row is not oldest]


def total_of(table: Table[Any], user_id: int | None, default: int = 0) -> int:
    return next((row.total for row in table.sheet if row.user_id == user_id), default)


def _row_of(table: Table[Any], index: int) -> SheetRow:
    seat = table.occupant(index)
    number = bots.number(index, len(table.seats)) if seat.bot else None
    for row in table.sheet:
        is_same = (row.user_id, row.bot, row.bot_number) == (seat.user_id, seat.bot, number)
        # Deleted players all look alike, so a row may have been taken by another seat.
        if is_same and row.last_seat is None:
            return row
    table.sheet.append(SheetRow(seat.name, seat.user_id, seat.bot, number, seat.total))
    return table.sheet[-1]
