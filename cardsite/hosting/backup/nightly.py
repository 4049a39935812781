"""Makes a backup each night, in whichever process first finds it due."""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.db import connections
from django.utils import timezone

from cardsite.hosting.backup import folder
from cardsite.lib import logs
from cardsite.lib.site_settings import site
from cardsite.live import database, outages
from cardsite.models import Installation

logger = logging.getLogger(__name__)

# On the site's clock.
HOUR = 4
CHECK_SECONDS = 20
RETRY_AFTER = timedelta(hours=1)
# It stands in for a fault until the try ends, since a try that is killed can report none.
UNDER_WAY = "under way"
_CUT_OFF = "The site stopped before the backup was done."

_imported_at = time.monotonic()


async def start_if_due() -> None:
    """In a daemon thread, so that a long backup cannot hold up a stop."""
    has_settled = time.monotonic() - _imported_at >= CHECK_SECONDS  # Players reconnect first.
    if has_settled and await database.read(is_due) and await database.write(claim):
        threading.Thread(target=_make_and_disconnect, name="backup", daemon=True).start()


def last_night() -> datetime:
    now = timezone.localtime(timezone=site.time_zone)
    due = now.replace(hour=HOUR, minute=0, second=0, microsecond=0)
    return due if due <= now else due - timedelta(days=1)


def is_due() -> bool:
    """By the time of day and not by a timer, so that a computer that slept makes it on waking."""
    now = timezone.now()
    return (
        Installation.objects.exclude(backup_made_at__range=(last_night(), now))
        .exclude(backup_tried_at__range=(now - RETRY_AFTER, now + RETRY_AFTER))
        .exists()
    )


def is_overdue(installation: Installation) -> bool:
    """One was due over an hour ago, and the site has made none since."""
    since = installation.backup_made_at or installation.backup_tried_at
    due_at = last_night()
    if timezone.now() - due_at < RETRY_AFTER:
        due_at -= timedelta(days=1)
    return since is not None and since < due_at


def claim() -> bool:
    """In a transaction. Of the processes that found it due, only the first still does."""
    installation = Installation.objects.select_for_update().first()
    if installation is None or not is_due():
        return False
    fault = installation.backup_fault
    installation.backup_fault = _CUT_OFF if fault == UNDER_WAY else fault or UNDER_WAY
    installation.backup_tried_at = timezone.now()
    installation.save(update_fields=["backup_fault", "backup_tried_at"])
    return True


def make() -> None:
    began = timezone.now()
    try:
        path = folder.make("nightly", beside_games=True)
    except Exception as error:  # Whatever it is, the host must see it on the admin's first page.
        logger.error("The nightly backup failed: %s", error)
        database.write_from_thread(Installation.objects.update, backup_fault=logs.first_line(error))
    else:
        logger.info("Saved a backup: %s", path)
        database.write_from_thread(
            Installation.objects.update, backup_made_at=began, backup_fault=""
        )


def _make_and_disconnect() -> None:
    try:
        make()
    except outages.OUTAGES as error:
        outages.report(error)
    finally:
        connections.close_all()
