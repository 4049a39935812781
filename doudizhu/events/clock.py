"""Moves events on by themselves. What is due is in the database, so any process may do it."""

import logging

from cardsite.lib import sql
from cardsite.live import database
from doudizhu.events import rounds
from doudizhu.events.changes import change

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.5

_DUE = """
    SELECT code FROM events_event WHERE due_at <= %s
    UNION SELECT code FROM events_event WHERE id IN (
        SELECT event_id FROM events_roundtable
        WHERE id IN (SELECT table_id FROM events_playeddeal WHERE is_new)
    )
"""


async def sweep() -> None:
    for code in await database.read(due_events):
        try:
            await database.commit(wake, code)
        except database.OUTAGES:
            raise
        except Exception:  # One event must not hold up the others.
            logger.exception("The event %s could not go on", code)


def due_events() -> set[str]:
    return {code for (code,) in sql.rows(_DUE, sql.now())}


def wake(code: str) -> None:
    change(code, rounds.meet_deadline)
