"""The Blackjack tables at which one player sits."""

from contextlib import suppress

from accounts.logins import Caller
from accounts.models import Invitation
from accounts.presence import MAX_SOCKETS_PER_USER
from blackjack.models import SoloTable
from cards_core import Refusal
from cards_core.blackjack import State
from cardsite.lib import sql
from cardsite.lobby.models import Room
from cardsite.lobby.pages import listing
from cardsite.lobby.play import rooms
from cardsite.lobby.play.changes import change
from cardsite.lobby.table import Table
from cardsite.wallet.models import Entry

GAME = "blackjack"
_PLACES = "SELECT place FROM accounts_presence WHERE user_id = %s"


def alone(caller: Caller) -> Table[State]:
    """A table to oneself: the one that this gave last time, or else a new one."""
    last = SoloTable.objects.filter(user=caller.user_id).first()
    for table in listing.own_rooms(caller.user_id):
        if last and table.code == last.room_code and _is_still_solo(table):
            return table
    table = rooms.open_room(caller, GAME, {})
    SoloTable.objects.update_or_create(user_id=caller.user_id, defaults={"room_code": table.code})
    return table


def _is_still_solo(table: Table[State]) -> bool:
    """Its player may have asked friends to it since. An unfinished round is returned to anyway."""
    if len(table.people()) > 1:
        return False
    invitations = Invitation.objects.pending().filter(target=table.code)
    return not table.state.between_rounds or (
        table.options == table.game.default_options and not invitations.exists()
    )


def recount(entry: Entry, **_: object) -> None:
    """Has the tables that a player has open read their wallet again, after it changed elsewhere.

    Their other tables read it when they come back.
    """
    places = {place for (place,) in sql.rows(_PLACES, entry.wallet_id)}
    if not (elsewhere := places - {"", entry.room_code}):
        return
    open_tables = Room.objects.filter(
        game=GAME,
        code__in=elsewhere,
        memberships__user=entry.wallet_id,
        memberships__is_seated=True,
    )
    for code in open_tables.order_by("-pk").values_list("code", flat=True)[:MAX_SOCKETS_PER_USER]:
        with suppress(Refusal):  # It has just closed.
            change(code, "recount", lambda _table: None)
