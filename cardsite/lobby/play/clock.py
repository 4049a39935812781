"""The clock. Deadlines are rows, so any process can meet them and none is lost with a process."""

import asyncio
import logging
import time
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import orjson
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from accounts import presence
from cards_core import Refusal
from cardsite.lib import logs, sql
from cardsite.live import compute, database, periodic
from cardsite.lobby.bots import BotJob
from cardsite.lobby.models import Clock, Room
from cardsite.lobby.play import store
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import timeouts
from cardsite.lobby.table import Table, Timer

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.2
# With no tick from any process for this long, the site was down.
OUTAGE_SECONDS = 3
# A claimed room comes due again after this, in case its waking failed or its process died.
_RETRY_SECONDS = 4
_LEFT_TO_OTHERS_SECONDS = 0.5
_LONGEST_TURN = 300
_ROOMS_AT_ONCE = 200
# Rooms come due in bursts, and a person's move waits for all that reach the writer before it. So
# they take turns. Past a backlog the rest go at once, to share commits and so catch up.
WRITTEN_AT_ONCE = 1 if connection.vendor == "sqlite" else 2
BACKLOG = 30
_OUTAGES_KEPT = 100
# In the cache, so that any process can show it.
_LATE_SEARCH, _LATE_SEARCH_SECONDS = "late-search", 24 * 3600

# A room is left for a moment to one of the processes that hold its sockets.
_DUE = """
    SELECT code FROM lobby_room WHERE wake_at <= %s AND (wake_at <= %s OR %s = coalesce((
        SELECT lease_id FROM accounts_presence
        WHERE place = code AND lease_id IS NOT NULL ORDER BY id LIMIT 1
    ), %s))
    ORDER BY wake_at LIMIT %s
"""
_TICK = "UPDATE lobby_clock SET ticked_at = %s WHERE id = 1 AND ticked_at >= %s"
_LAST_TICK = "SELECT ticked_at, resumed_at, CAST(outages AS TEXT) FROM lobby_clock WHERE id = 1"


@dataclass
class _Sweeper:
    ticked_at: float = 0
    waking: set[str] = field(default_factory=set)
    # How many of those need only to be written.
    unwritten: int = 0
    places: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(WRITTEN_AT_ONCE))


_sweeper = _Sweeper()


async def sweep() -> None:
    if time.time() - _sweeper.ticked_at >= 1:
        _sweeper.ticked_at = await database.heartbeat(tick, is_first=not _sweeper.ticked_at)
    due = await database.read(due_rooms, _ROOMS_AT_ONCE + len(_sweeper.waking))
    if fresh := set(due) - _sweeper.waking:
        for code in await database.write(claim, fresh):
            _sweeper.waking.add(code)
            periodic.spawn(_wake(code))


def tick(*, is_first: bool = False) -> float:
    """Records that the site is up. The first tick after an outage starts every turn again."""
    now = time.time()
    if not is_first and all(sql.run((_TICK, [now, now - OUTAGE_SECONDS]))):
        return now
    clock, _ = Clock.objects.select_for_update().get_or_create(pk=1)
    now = time.time()
    # SQLite has one process, so its start ends an outage, however short.
    if now - clock.ticked_at > OUTAGE_SECONDS or (is_first and connection.vendor == "sqlite"):
        clock.resumed_at = now
        clock.outages = [*clock.outages, [clock.ticked_at, now]][-_OUTAGES_KEPT:]
        timed = Room.objects.filter(wake_at__lt=now + _LONGEST_TURN)
        # A room that is locked is being changed, and will look at ``resumed_at`` when it is due.
        free = timed.select_for_update(skip_locked=True).values("pk")
        Room.objects.filter(pk__in=free).update(wake_at=now)
    clock.ticked_at = now
    clock.save()
    return now


def due_rooms(most: int = _ROOMS_AT_ONCE) -> list[str]:
    now, own = time.time(), presence.lease_id() or 0
    due = sql.rows(_DUE, now, now - _LEFT_TO_OTHERS_SECONDS, own, own, most)
    return [code for (code,) in due]


def claim(room_codes: Collection[str]) -> list[str]:
    """Puts off those of the rooms that are still due, so that no other process wakes them too."""
    now = time.time()
    due = Room.objects.filter(code__in=room_codes, wake_at__lte=now)
    free = due.select_for_update(skip_locked=True, no_key=True)
    claimed = list(free.values_list("code", flat=True))
    Room.objects.filter(code__in=claimed).update(wake_at=now + _RETRY_SECONDS)
    return claimed


def lag() -> float:
    """How many seconds overdue the longest-waiting room is."""
    waiting = Room.objects.exclude(wake_at=None).order_by("wake_at")
    oldest = waiting.values_list("wake_at", flat=True).first()
    return max(0, time.time() - oldest) if oldest else 0


def last_late_search() -> datetime | None:
    """When, in the past day, a bot last made a simple move because its search was late."""
    at: datetime | None = cache.get(_LATE_SEARCH)
    return at


def expire(code: str, timer: Timer | None, bot_result: Any = None) -> None:
    """Meets a room's deadlines. ``timer`` is the one that was seen to have run out."""

    def meet_deadlines(table: Table[Any]) -> None:
        for ticked_at, resumed_at, outages in sql.rows(_LAST_TICK):  # None before the first.
            if table.now - ticked_at > OUTAGE_SECONDS:
                return  # An outage began after the sweep. The next tick will deal with it.
            timeouts.discount_outages(table, resumed_at, orjson.loads(outages))
        # A player, or another process, may have got there first: the timer is then another.
        if timer and table.timer == timer and timer.ends_at <= table.now:
            timeouts.expire(table, timer, bot_result)
        timeouts.mark_absent(table)

    change(code, "clock", meet_deadlines)


async def _wake(code: str) -> None:
    try:
        table = (await database.read(store.load, code)).table
        timer = table.timer if table.timer and table.timer.ends_at <= table.now else None
        job = table.game.bot_job(table) if timer and timer.user_id is None else None
        found, user_id = None, next((each.user_id for each in table.members()), None)
        if job and table.policy.waits_for_bots:
            found = await compute.search(job.search, None, user_id)
        elif job:
            found = await _search(job, user_id)
        await _expire_in_turn(code, timer, found)
    except Refusal as refusal:
        # A room that was claimed, and not written, soon comes due again.
        if refusal.code not in ("room_closed", "busy"):
            raise
    finally:
        _sweeper.waking.discard(code)


async def _expire_in_turn(code: str, timer: Timer | None, bot_result: Any) -> None:
    _sweeper.unwritten += 1
    try:
        async with _sweeper.places if _sweeper.unwritten <= BACKLOG else nullcontext():
            await database.commit(expire, code, timer, bot_result)
    finally:
        _sweeper.unwritten -= 1


async def _search(job: BotJob, user_id: int | None) -> Any:
    try:
        return await compute.search(job.search, job.budget_seconds, user_id)
    except (Refusal, TimeoutError):
        logs.warn_once_a_minute(
            logger,
            "Bots are making simple moves, since their searches are late. The site is short of "
            "CPU, or of CARDSITE_SEARCH_WORKERS.",
        )
        periodic.spawn(cache.aset(_LATE_SEARCH, timezone.now(), _LATE_SEARCH_SECONDS))
    except Exception:
        logger.exception("A bot failed, and makes a simple move instead")
    return None
