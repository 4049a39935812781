"""What follows by itself from any change to a room: seats change hands, deals start, timers run."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from cardsite.lobby.seats import bench, notices, seating, timeouts
from cardsite.lobby.table import Table


def settle(table: Table[Any]) -> None:
    if table.closed:
        return
    if table.policy.evicts:
        _evict(table)
    if table.game.has_bench:
        seating.empty_left_seats(table)
        bench.settle(table)
    table.game.advance(table)
    if seating.empty_left_seats(table):
        table.game.advance(table)
    if table.vacancies and table.game.in_play(table):
        table.vacancies = [each for each in table.vacancies if table.seats[each.seat] is None]
    if not (table.policy.plays_on or any(table.members())):
        seating.abandon(table)
        return
    host = table.member(table.host_id)
    if not table.reservation and (host is None or host.has_gone):
        seating.pass_host(table)
    timeouts.set_timers(table)


def _evict(table: Table[Any]) -> None:
    gone = [person for person in table.members() if person.has_gone]
    for person in [] if table.is_deserted else gone:
        seat = table.seat_of(person.user_id)
        if seat is None or not table.game.needs_seat(table, seat):
            text = _("You were away while others waited, so you no longer have a place here.")
            notices.tell(table, [person], "lost_place", text)
            seating.leave(table, person)
