"""Whether this process may share the site with others, and whether any other is serving it."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection
from django.db.models import Max
from django.utils import timezone

from accounts import presence
from accounts.models import Lease
from cardsite.hosting import keys, preparing
from cardsite.lib import logs
from cardsite.models import Installation

logger = logging.getLogger(__name__)


@contextmanager
def alone(refusal: str) -> Iterator[None]:
    """Refuses if any process is serving the site, and keeps this data folder to itself."""
    with (settings.DATA_DIR / "serve.lock").open("w") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB) or _is_served_from_elsewhere():
            raise CommandError(refusal)
        yield


def check_redis() -> None:
    """A Redis that has never answered is a wrong setting; one that has is having an outage."""
    import redis  # Most sites have none, and it costs each start a tenth of a second.

    digest = keys.digest(settings.SECRET_KEY + settings.REDIS_URL)
    try:
        with redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3) as link:
            link.ping()
    except (redis.RedisError, ValueError, TypeError) as error:  # Or the URL has a wrong option.
        fault = logs.first_line(error) or type(error).__name__
        if not Installation.objects.filter(redis_digest=digest).exists():
            raise CommandError(f"REDIS_URL: cannot reach Redis ({fault}).") from None
        logger.warning("REDIS_URL: cannot reach Redis (%s). Serving without it for now.", fault)
    else:
        Installation.objects.update(redis_digest=digest)


def _is_served_from_elsewhere() -> bool:
    """A process that has just stopped leaves a fresh lease too, so watch for a renewal."""
    if connection.vendor != "postgresql":
        return False
    with preparing.lock():
        if Lease._meta.db_table not in connection.introspection.table_names():
            return False
    seen = _last_renewal()
    while seen and timezone.now() - seen < presence.LEASE / 2:
        time.sleep(0.2)
        if _last_renewal() != seen:
            return True
    return False


def _last_renewal() -> datetime | None:
    latest: datetime | None = Lease.objects.aggregate(at=Max("renewed_at"))["at"]
    return latest
