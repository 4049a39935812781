"""Saves the site's settings, and keeps this process's copy of them fresh."""

import itertools
import threading
from collections.abc import Mapping

from django.db import transaction

from cardsite.lib import sql
from cardsite.lib.site_settings import site
from cardsite.models import SavedSetting

# How soon sockets and background jobs hear of a change that another process saved.
RELOAD_SECONDS = 1

_readings = itertools.count(1)
_newest_reading = 0
_lock = threading.Lock()


def save(values: Mapping[str, str]) -> None:
    with transaction.atomic():
        for name, value in values.items():
            SavedSetting.objects.update_or_create(name=name, defaults={"value": value})
        transaction.on_commit(reload)


def reload() -> None:
    global _newest_reading
    reading = next(_readings)
    values = dict(sql.rows("SELECT name, value FROM cardsite_savedsetting"))
    with _lock:
        if reading > _newest_reading:  # A slow reading must not undo a later one.
            _newest_reading, site.saved = reading, values
