"""GameState down, leaving and closing: the rules of a room, whatever its game."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from cards_core import Refusal
from cards_core.levels import Level
from cardsite.lobby import bots, schemas
from cardsite.lobby.seats import notices, sheet
from cardsite.lobby.table import Seat, Table, Vacancy

MOST_ON_BENCH = 12


def sit(table: Table[Any], seat: Seat, index: int | None = None) -> None:
    if index is None:
        index = next((free for free, taken in enumerate(table.seats) if taken is None), None)
    if index is None:
        raise Refusal("room_full")
    if index >= len(table.seats):
        raise Refusal("invalid", field="seat", reason=f"0 to {len(table.seats) - 1}")
    if table.seats[index]:
        raise Refusal("seat_taken")
    table.seats[index], seat.is_newcomer = seat, False
    table.game.on_sit(table, index)


def add_bot(table: Table[Any], level: Level, index: int | None = None) -> None:
    bot = Seat("", bot=level, online=True, ready=True)
    sit(table, bot, index)
    index = next(index for index, seat in table.taken() if seat is bot)
    bot.name = f"{level} bot {bots.number(index, len(table.seats)) or ''}".strip()


def join(table: Table[Any], person: Seat, *, or_bench: bool) -> None:
    """Gives a person their own seat again, else a free one, else perhaps a place on the bench."""
    if own := next(
        (seat for _index, seat in table.taken() if seat.user_id == person.user_id), None
    ):
        if own.left:
            own.left = own.auto = False
    elif waiting := table.member(person.user_id):
        waiting.sits_out = False
    elif table.reservation:
        raise Refusal("room_full")
    else:
        former = next((each for each in table.vacancies if each.user_id == person.user_id), None)
        table.vacancies = [each for each in table.vacancies if each is not former]
        person.total = sheet.total_of(table, person.user_id, former.total if former else 0)
        if former and table.seats[former.seat] is None:
            sit(table, person, former.seat)
        elif or_bench and all(table.seats) and has_bench_room(table):
            person.is_newcomer = True
            table.bench.append(person)
        else:
            sit(table, person)


def has_bench_room(table: Table[Any]) -> bool:
    return table.game.has_bench and not table.reservation and len(table.bench) < MOST_ON_BENCH


def leave(table: Table[Any], person: Seat) -> None:
    """A seat is kept for as long as the game needs it."""
    table.bench = [each for each in table.bench if each is not person]
    for index, seat in table.taken():
        if seat is person:
            seat.left, seat.ready = True, False
            table.game.on_leave(table, index)


def require_host(table: Table[Any], user_id: int | None) -> None:
    if user_id != table.host_id:
        raise Refusal("not_host")


def require_between_deals(table: Table[Any]) -> None:
    if table.game.in_play(table):
        raise Refusal("in_play")


def seated_at(table: Table[Any], index: int) -> Seat:
    """Whoever is in a seat that a client has named."""
    seat = table.seats[index] if index < len(table.seats) else None
    if seat is None:
        raise Refusal("seat_empty")
    return seat


def remove(table: Table[Any], person: Seat) -> None:
    if not any(person is each for each in table.bench):
        require_between_deals(table)
    if person.user_id and person.user_id != table.host_id:
        table.removed.append(person.user_id)
        notices.tell(table, [person], "removed", _("The host has removed you from this room."))
    leave(table, person)


def set_options(table: Table[Any], changes: Mapping[str, Any]) -> None:
    options = schemas.parse(table.game.options_model, table.options | dict(changes)).model_dump()
    if table.standing and options["public"]:
        raise Refusal("standing_is_private")
    if options != table.options:
        table.options = options
        _resize(table, table.game.seats_for(options))
        table.clear_ready()
        table.game.on_options(table)


def mark_online(table: Table[Any], user_ids: Collection[int]) -> None:
    for person in table.members():
        if person.user_id in user_ids:
            person.away = person.away and person.online
            person.online, person.offline_since, table.downtime = True, None, 0
        elif person.online:
            person.online, person.offline_since, person.ready = False, table.now, False


def pass_host(table: Table[Any]) -> None:
    """Makes someone else the host, if the room has none or someone else is here."""
    host = table.member(table.host_id)
    heir = max(table.members(), key=lambda person: (person.is_present, person.online))
    if host is None or heir.is_present:
        table.host_id = heir.user_id
    if host and host.user_id != table.host_id:
        text = _("You were away, so another player is the host now.")
        notices.tell(table, [host], "lost_hosting", text)


def close(table: Table[Any]) -> None:
    _clear(table)
    table.closed = True


def abandon(table: Table[Any]) -> None:
    """Nobody is left. A standing table is cleared for whoever comes next, and any other closes."""
    _clear(table)
    if table.standing:
        table.vacancies = []
    else:
        table.closed = True


def empty_left_seats(table: Table[Any]) -> bool:
    """Frees the seats of those who have left, where the game allows. Says whether it freed any."""
    if table.reservation:
        return False
    free = [i for i, seat in table.taken() if seat.left and not table.game.needs_seat(table, i)]
    for index in free:
        seat, table.seats[index] = table.occupant(index), None
        if seat.user_id and all(each.seat != index for each in table.vacancies):
            table.vacancies.append(Vacancy(index, seat.user_id, seat.total))
    return bool(free)


def _clear(table: Table[Any]) -> None:
    table.game.on_close(table)
    table.seats, table.bench, table.timers = [None] * len(table.seats), [], []
    table.host_id = table.rotate_at = table.paused_by = None


def _resize(table: Table[Any], count: int) -> None:
    """Someone whose seat goes is first on the bench, and so takes any seat that is free."""
    unseated = [seat for seat in table.seats[count:] if seat and seat.user_id]
    text = _("The host has chosen a game with fewer seats, so you are on the bench.")
    notices.tell(table, unseated, "benched", text)
    table.bench[:0] = unseated
    table.seats = [*table.seats, *[None] * count][:count]
    table.vacancies = [each for each in table.vacancies if each.seat < count]
