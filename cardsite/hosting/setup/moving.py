"""Restores an uploaded backup. The server restarts for it, which ends every room and login."""

import logging
import os
import shutil
import signal
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError

from cardsite.hosting.backup import archive, folder, restoring, saving

logger = logging.getLogger(__name__)

# Set by `cardsite serve`, which is what starts the server again.
can_restart = False
# Why the restore at this process's start failed.
failure = ""


def is_possible() -> bool:
    """With Redis other processes may be serving, and this one cannot stop them."""
    return can_restart and not settings.REDIS_URL


def is_waiting() -> bool:
    return any(_waiting(replace).exists() for replace in (False, True))


def receive(piece: IO[bytes], offset: int) -> None:
    """A large file comes in pieces, since a request's body is limited."""
    with saving.reporting_failures(_upload()):
        if folder.room() <= 0:
            _upload().unlink(missing_ok=True)
            raise CommandError("The disk has too little room for it.")
        _upload().touch(mode=0o600)
        with _upload().open("r+b") as file:
            if offset > file.seek(0, os.SEEK_END):
                raise CommandError("Part of it did not arrive.")
            file.truncate(file.seek(offset))
            shutil.copyfileobj(piece, file)


def has_upload() -> bool:
    return _upload().exists()


def check_upload() -> None:
    try:
        restoring.check(saving.read_through(_upload()))
    except CommandError:
        _upload().unlink()
        raise


def restart_to_restore(*, replace: bool) -> None:
    """The server answers the requests in hand before it stops."""
    _upload().replace(_waiting(replace))
    os.kill(os.getpid(), signal.SIGTERM)


def restore_what_waits() -> None:
    global failure
    for replace in (False, True):
        if not (path := _waiting(replace)).exists():
            continue
        try:
            if replace:
                logger.info("What the site held is in %s", folder.make("before-restore"))
            with path.open("rb") as file:
                restoring.restore(archive.Reader(file), replace=replace)
            logger.info("Restored the uploaded backup.")
        except CommandError as error:
            failure = str(error)
            logger.error("The uploaded backup was not restored. %s", error)
        finally:
            path.unlink()


def _upload() -> Path:
    return Path(settings.DATA_DIR, "uploaded-backup")


def _waiting(replace: bool) -> Path:
    return _upload().with_suffix(".to-replace" if replace else ".to-restore")
