"""What follows by itself from any change to a room: seats change hands, deals start, timers run."""

from typing import Any

from cardsite.lobby.seats import bench, seating, timeouts
from cardsite.lobby.table import Table


def settle(table: Table[Any]) -> None:
    if table.closed:
        return
    if table.game.has_bench:
        seating.empty_left_seats(table)
        bench.settle(table)
    table.game.advance(table)
    if seating.empty_left_seats(table):
        table.game.advance(table)
    if table.vacancies and table.game.in_play(table):
        table.vacancies = [each for each in table.vacancies if table.seats[each.seat] is None]
    if table.reservation:
        timeouts.set_timer(table)
    elif any(table.members()):
        timeouts.keep_host(table)
        timeouts.set_timer(table)
    else:
        seating.close(table)
