"""``backups/`` in the data folder: makes a backup there, and drops those that it outdates."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.utils import timezone

from cardsite.hosting.backup import saving
from cardsite.hosting.backup.tables import Row
from cardsite.lib.site_settings import site

Kind = Literal["nightly", "manual", "before-upgrade", "before-restore"]

DAYS_KEPT, WEEKS_KEPT = 7, 4
# Of each kind but the nightly.
OTHERS_KEPT = 3
# A backup leaves this much of the disk, or a twentieth of a small one, to the games.
SPARE_BYTES = 200 << 20
_WORK_SECONDS = 0.01
_STAMP = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(r"(nightly|manual|before-upgrade|before-restore)-(\S+Z)\.jsonl\.gz")


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    kind: str
    path: Path
    size: int


def location() -> Path:
    return Path(settings.DATA_DIR, "backups")


def listing() -> list[Backup]:
    """The newest first. A file of any other name is the host's own, and is left alone."""
    found = []
    for path in location().glob("*.jsonl.gz"):
        if name := _NAME.fullmatch(path.name):
            try:
                made_at = datetime.strptime(name[2], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(made_at, name[1], path, path.stat().st_size))
            except (ValueError, FileNotFoundError):
                continue
    return sorted(found, reverse=True)


def room() -> int:
    """How many bytes backups may still take."""
    disk = shutil.disk_usage(location() if location().is_dir() else settings.DATA_DIR)
    return disk.free - min(SPARE_BYTES, disk.total // 20)


def has_room_for_another() -> bool:
    return room() > next((backup.size for backup in listing()), 0)


def make(kind: Kind, *, beside_games: bool = False) -> Path:
    """In a serving process, ``beside_games`` leaves half of the interpreter's time to moves."""
    with saving.reporting_failures(location()):
        location().mkdir(mode=0o700, exist_ok=True)
        with (settings.DATA_DIR / "backup.lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            for draft in location().glob(".*.jsonl.gz.*"):  # Of a process that was killed.
                draft.unlink()
            path = location() / f"{kind}-{timezone.now():{_STAMP}}.jsonl.gz"
            saving.save_as(path, lambda rows: _watched(rows, rests=beside_games))
            for backup in _outdated(kind):
                if backup.path != path:  # The clock may have gone back.
                    backup.path.unlink()
    return path


def _watched(rows: Iterable[Row], *, rests: bool) -> Iterator[Row]:
    _require_room()
    began = time.monotonic()
    for row in rows:
        yield row
        if time.monotonic() - began > _WORK_SECONDS:
            _require_room()
            time.sleep(_WORK_SECONDS if rests else 0)
            began = time.monotonic()


def _require_room() -> None:
    if room() <= 0:
        raise CommandError(f"The disk has too little room for a backup in {location()}.")


def _outdated(kind: Kind) -> list[Backup]:
    backups = [backup for backup in listing() if backup.kind == kind]
    if kind != "nightly":
        return backups[OTHERS_KEPT:]
    # Days and weeks that have a backup are counted, so that a long break loses none.
    last_of_day, last_of_week = {}, {}
    for backup in reversed(backups):
        day = backup.made_at.astimezone(site.time_zone).date()
        last_of_day[day] = last_of_week[day.isocalendar()[:2]] = backup
    daily = list(last_of_day.values())[-DAYS_KEPT:]
    weekly = [backup for backup in last_of_week.values() if backup not in daily][-WEEKS_KEPT:]
    return [backup for backup in backups if backup not in daily + weekly]
