"""A room as something to invite people to."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import registry
from accounts.friends import blocked_between
from accounts.logins import Caller
from accounts.models import User
from cards_core import Refusal
from cardsite.lib import catalogue
from cardsite.live import database
from cardsite.lobby import games, options
from cardsite.lobby.models import Membership
from cardsite.lobby.play import rooms, store
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import access, seating
from cardsite.lobby.table import Table


class RoomInvitation(registry.InvitationKind):
    name = "room"

    def describe(self, target: str) -> registry.Offer:
        table = _open_table(target)
        may_watch = table.options["spectators"] and access.is_open_by_code(table)
        return registry.Offer(
            title=games.of(table).title,
            details=options.describe(table),
            players=table.names(),
            watch_url=reverse("lobby:watch", args=[target]) if may_watch else "",
            note=_note_on_bench(table),
            admits_guests=table.options["guests"],
        )

    def check_open(self, target: str) -> None:
        table = _open_table(target)
        if all(table.seats) and not seating.has_bench_room(table):
            raise Refusal("room_full")

    def admits(self, user: User, target: str) -> bool:
        return not access.is_barred(_open_table(target), user.pk, blocked_between(user.pk))

    def url_for_member(self, user: User, target: str) -> str | None:
        seated = Membership.objects.filter(user=user, room__code=target, is_seated=True)
        return reverse("lobby:room", args=[target]) if seated.exists() else None

    def accept(self, request: HttpRequest, user: User, target: str) -> str:
        def admit_and_join() -> None:
            change(target, "invite", partial(access.admit, user_id=user.pk))
            rooms.perform(target, Caller.of(user), {"type": "join", "bench": True})

        database.write_from_thread(admit_and_join)
        return reverse("lobby:room", args=[target])

    def on_withdrawn(self, target: str) -> None:
        """The link has given the room's code away, so the code alone no longer lets anyone in."""
        with suppress(Refusal):  # It has closed.
            database.write_from_thread(change, target, "withdraw", access.require_invitation)


def _note_on_bench(table: Table[Any]) -> str:
    if not (all(table.seats) and seating.has_bench_room(table)):
        return ""
    if table.game.in_match(table):
        return _("A match is under way. Join the bench, and play when it ends.")
    has_bot = any(seat.bot for _index, seat in table.taken())
    if has_bot and not table.game.in_play(table):  # It gives way.
        return ""
    return _("The seats are taken. Join the bench, and play from the next deal.")


def _open_table(code: str) -> Table[Any]:
    table = store.load(code).table
    catalogue.require_on(table.game.name)
    if table.closed:
        raise Refusal("room_closed")
    return table
