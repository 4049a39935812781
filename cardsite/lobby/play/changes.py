"""The one write path. Sockets, HTTP, the clock, bots and the admin all change a room here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from django.db import connection, transaction

from accounts.sockets import notify_everyone
from cards_core import Refusal
from cardsite import errors
from cardsite.live.hub import hub
from cardsite.live.outages import OUTAGES
from cardsite.live.receipts import Fingerprint
from cardsite.lobby.play import snapshots, store
from cardsite.lobby.play.store import Summary, Version
from cardsite.lobby.seats import settling, timeouts
from cardsite.lobby.table import Table

Edit = Callable[[Table[Any]], None]


class Change(NamedTuple):
    """The arguments of ``change``."""

    code: str
    kind: str
    edit: Edit
    receipt: Fingerprint | None


class _NeedsQuery(BaseException):
    """Not an ``Exception``, so that no game can catch it and carry on without its query."""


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
        edited = _edit(table, Change(code, kind, edit, receipt))
        if receipt or edited.document != stored.document:
            _save([edited])
        elif edited.wake_at != stored.wake_at:
            store.set_wake_at(table, edited.wake_at)
        return Outcome(table, table.version)


def change_together(changes: Sequence[Change]) -> list[Outcome | None]:
    """Makes the plain ones among many changes, with the queries and the commit of one.

    The rest get None, and are left for ``change``: any that is refused or needs a query of its
    own, and any whose room is busy. So a batch waits for no lock.
    """
    edited: dict[Change, Version] = {}
    try:
        with transaction.atomic():
            free = store.lock_free({each.code for each in changes})
            with connection.execute_wrapper(_stop_query):
                for each in changes:
                    with suppress(Exception, _NeedsQuery):
                        edited[each] = _edit(store.table_in(free.pop(each.code)), each)
            transaction.set_rollback(False)  # Django takes a stopped query for a failed one.
            _save(list(edited.values()))
    except OUTAGES:
        raise
    except Exception:  # One has the id of an earlier move, or meets a bug. Alone, only it fails.
        edited.clear()
    outcomes = {each: Outcome(new.table, new.table.version) for each, new in edited.items()}
    return [outcomes.get(each) for each in changes]


def _stop_query(*_query: object) -> NoReturn:
    raise _NeedsQuery


def _edit(table: Table[Any], wanted: Change) -> Version:
    if table.closed:
        raise Refusal("room_closed")
    before = Summary.of(table)
    with errors.raised_by(table.game.name):
        wanted.edit(table)
        settling.settle(table)
    if (after := Summary.of(table)) != before:
        store.save_summary(table, before, after)
        if before.is_listed or after.is_listed:
            notify_everyone("rooms")
    return Version(table, table.dump(), timeouts.wake_at(table), wanted.kind, wanted.receipt)


def _save(versions: Sequence[Version]) -> None:
    store.save(versions)
    for each in versions:
        hub.publish(snapshots.group(each.table.code), snapshots.for_everyone(each.table))
