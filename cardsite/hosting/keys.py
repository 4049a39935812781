"""Refuses a process whose secret key is not the site's, by a hash that the database keeps.

With different keys, each process would log out the others' players, and nothing would say why.
"""

import hashlib
import tempfile
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from cardsite.hosting import environment
from cardsite.models import Installation


def digest(secret: str) -> str:
    return hashlib.sha256(f"cardsite:{secret}".encode()).hexdigest()


def is_recorded() -> bool:
    """Whether a site has ever been started on this database, which may not be migrated yet."""
    has_table = Installation._meta.db_table in connection.introspection.table_names()
    return has_table and Installation.objects.exists()


def check() -> None:
    """The first process's key becomes the site's."""
    known = Installation.objects.values_list("secret_key_digest", "secret_key").first()
    if known is None:
        record(settings.SECRET_KEY)
    elif known[0] == digest(settings.SECRET_KEY):
        return
    elif settings.SECRET_KEY_IS_GIVEN:
        raise CommandError(
            "CARDSITE_SECRET_KEY is not the key that this site uses. Give every process the same "
            "one, or run `cardsite changekey` to make this one the site's."
        )
    elif known[1]:
        use(known[1])
    else:
        raise CommandError(
            f"CARDSITE_SECRET_KEY is not set, and the key in {settings.DATA_DIR} is not this "
            "site's. Set it to the site's key, which is in the file secret_key if the first "
            "process was given none, or run `cardsite changekey` if that is lost."
        )


def record(key: str) -> None:
    """Makes ``key`` the site's."""
    # By ``update``, which names no other column, so that it works before an upgrade too.
    if not Installation.objects.update(secret_key="", secret_key_digest=digest(key)):
        Installation.objects.create(
            pk=1, secret_key_digest=digest(key), backup_tried_at=timezone.now()
        )


def use(key: str) -> None:
    """Makes ``key`` this data folder's, before this process has signed anything."""
    if key != settings.SECRET_KEY:
        settings.SECRET_KEY = key
        settings.SESSION_COOKIE_NAME = environment.session_cookie_name(key)
        with tempfile.NamedTemporaryFile("w", dir=settings.DATA_DIR, delete=False) as draft:
            draft.write(key)
        Path(draft.name).replace(settings.DATA_DIR / "secret_key")
