"""Who is online, and where: in a room (its code is the place) or just on the site ("").

Being online cannot outlive a crash, since a socket counts only while its process renews a lease.
"""

import asyncio
import os
import secrets
import socket
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Lease, Presence
from cards_core import Refusal
from cardsite.lib import sql
from cardsite.live import database

LEASE = timedelta(seconds=10)
# A reload is not going offline.
GRACE = timedelta(seconds=5)
HTTP_GRACE = timedelta(seconds=45)
MAX_SOCKETS_PER_USER = 30
# What a lease says once its sockets have been removed, so that its process cannot just renew it.
_REVOKED = datetime(2000, 1, 1, tzinfo=UTC)

_COUNT_SOCKETS = "SELECT count(lease_id) FROM accounts_presence WHERE user_id = %s"
_REMOVE_CLOSED = """
    DELETE FROM accounts_presence WHERE user_id = %s AND place = %s AND lease_id IS NULL
"""
_ADD_SOCKET = """
    INSERT INTO accounts_presence (id, user_id, place, lease_id, over_http)
    VALUES (%s, %s, %s, %s, FALSE)
"""
_RENEW_HTTP = """
    UPDATE accounts_presence SET expires_at = %s WHERE user_id = %s AND place = %s AND over_http
"""
_AT = "SELECT user_id FROM accounts_presence WHERE place = %s"
_STRICTLY_AT = _AT + " AND (lease_id IS NOT NULL OR over_http)"
_PLACES_LEFT = """
    SELECT place FROM accounts_presence WHERE expires_at < %s
    UNION SELECT place FROM accounts_presence
    WHERE lease_id IN (SELECT id FROM accounts_lease WHERE renewed_at < %s)
    LIMIT 500
"""

# Sent with ``place`` and ``user_ids``, in the transaction that removes them from there.
departed = Signal()


@dataclass
class _OwnLease:
    started_at: datetime = _REVOKED
    id: int | None = None
    renewed_at: float = 0
    unbroken_since: float = 0


_own = _OwnLease()
_renewing = asyncio.Lock()


def lease_id() -> int | None:
    """This process's lease. It changes if other processes took this one for dead."""
    return _own.id


async def hold_lease() -> int:
    """This process's lease, renewed if that is due."""
    async with _renewing:
        if _own.id is None or time.monotonic() - _own.renewed_at > LEASE.total_seconds() / 4:
            if _own.id is None:
                _own.started_at = timezone.now()
            _own.id = await database.heartbeat(_renew, _own.id)
            if time.monotonic() - _own.renewed_at > LEASE.total_seconds() / 2:
                _own.unbroken_since = time.monotonic()
            _own.renewed_at = time.monotonic()
        return _own.id


def new_id() -> int:
    """An id for ``arrive``. The row can then be removed even if its commit went unanswered."""
    return secrets.randbits(52) | 1 << 52


def arrive(user_id: int, place: str, lease: int, pk: int) -> None:
    """Records a new socket, in a transaction which a refusal undoes."""
    [(others,)], *_ = sql.run(
        (_COUNT_SOCKETS, [user_id]),
        (_REMOVE_CLOSED, [user_id, place]),
        (_ADD_SOCKET, [pk, user_id, place, lease]),
    )
    if others >= MAX_SOCKETS_PER_USER and _live_sockets(user_id) > MAX_SOCKETS_PER_USER:
        raise Refusal("too_many_sockets")


def _live_sockets(user_id: int) -> int:
    """Without those of processes that have crashed, whose rows may not have been removed yet."""
    since = max(timezone.now() - LEASE, _own.started_at)
    return Presence.objects.filter(user_id=user_id, lease__renewed_at__gte=since).count()


def mark_disconnected(presence_ids: Iterable[int]) -> None:
    """Records closed sockets."""
    closed = Presence.objects.filter(pk__in=presence_ids)
    closed.update(lease=None, expires_at=timezone.now() + GRACE)


def touch_http(user_id: int, place: str, *, renew_only: bool = False) -> None:
    """Records a request from a player who has no socket."""
    (renewed,) = sql.run((_RENEW_HTTP, [sql.now(HTTP_GRACE), user_id, place]))
    if renewed or renew_only:
        return
    mine = Presence.objects.filter(user_id=user_id, place=place)
    if not mine.filter(lease__isnull=False).exists():
        expires_at = timezone.now() + HTTP_GRACE
        Presence.objects.create(user_id=user_id, place=place, over_http=True, expires_at=expires_at)


def at(place: str, *, strictly: bool = False) -> set[int]:
    """The ids of the users at a place; ``strictly`` leaves out those whose socket just closed."""
    return {user_id for (user_id,) in sql.rows(_STRICTLY_AT if strictly else _AT, place)}


def online(user_ids: Iterable[int]) -> set[int]:
    """Those of the users who are anywhere on the site."""
    return set(Presence.objects.filter(user_id__in=user_ids).values_list("user_id", flat=True))


async def keep_up() -> None:
    """Renews this process's lease, and removes whoever has gone."""
    await hold_lease()
    # After an outage everybody looks gone, until they have had time to come back.
    if time.monotonic() - _own.unbroken_since < GRACE.total_seconds():
        return
    for place in await database.read(_places_left):
        await database.write(_remove_gone, place)


def _gone() -> Q:
    now = timezone.now()
    dead = list(Lease.objects.filter(renewed_at__lt=now - LEASE).values_list("pk", flat=True))
    return Q(expires_at__lt=now) | Q(lease__in=dead)


def _renew(lease: int | None) -> int:
    now = timezone.now()
    if lease and Lease.objects.filter(pk=lease, renewed_at__gt=_REVOKED).update(renewed_at=now):
        Lease.objects.filter(renewed_at__lt=now - 6 * LEASE, presence=None).delete()
        return lease
    name = f"{socket.gethostname()[:80]}:{os.getpid()}"
    return Lease.objects.create(name=name, renewed_at=now).pk


def _places_left() -> set[str]:
    return {place for (place,) in sql.rows(_PLACES_LEFT, sql.now(), sql.now(-LEASE))}


def _remove_gone(place: str) -> None:
    lapsed = Lease.objects.filter(renewed_at__gt=_REVOKED, renewed_at__lt=timezone.now() - LEASE)
    lapsed.update(renewed_at=_REVOKED)
    gone = Presence.objects.filter(_gone(), place=place)
    user_ids = set(gone.values_list("user_id", flat=True))
    gone.delete()
    departed.send(Presence, place=place, user_ids=user_ids)
