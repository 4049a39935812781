"""The one write path. Sockets, HTTP, the clock, bots and the admin all change a room here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db import transaction

from accounts.sockets import notify_everyone
from cards_core import Refusal
from cardsite import errors
from cardsite.live.hub import hub
from cardsite.live.receipts import Fingerprint
from cardsite.lobby.play import snapshots, store
from cardsite.lobby.play.store import Summary
from cardsite.lobby.seats import settling, timeouts
from cardsite.lobby.table import Table

Edit = Callable[[Table[Any]], None]


class Outcome(NamedTuple):
    # The room as it is now.
    table: Table[Any]
    # The version that the change made. For a retry, it is older than the table's.
    version: int


def change(code: str, kind: str, edit: Edit, receipt: Fingerprint | None = None) -> Outcome:
    """Loads the room, edits it, stores the move and, after the commit, tells everybody."""
    with transaction.atomic():
        stored = store.lock(code, receipt)
        table = stored.table
        if stored.acknowledged:
            return Outcome(table, stored.acknowledged)
        if table.closed:
            raise Refusal("room_closed")

        before = Summary.of(table)
        with errors.raised_by(table.game.name):
            edit(table)
            settling.settle(table)

        if (after := Summary.of(table)) != before:
            store.save_summary(table, before, after)
            if before.is_listed or after.is_listed:
                notify_everyone("rooms")

        document, wake_at = table.dump(), timeouts.wake_at(table)
        if receipt or document != stored.document:
            store.save(table, document, wake_at, kind, receipt)
            hub.publish(snapshots.group(code), snapshots.for_everyone(table))
        elif wake_at != stored.wake_at:
            store.set_wake_at(table, wake_at)
        return Outcome(table, table.version)
