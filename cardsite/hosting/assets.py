"""Static files: hashed, compressed and collected into the data folder when they change."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

# Libraries' files that no page asks for. Compressing them would take most of a first start.
_NEVER_SERVED = [
    "*.map",
    "redoc.*",
    "django_htmx/ext/*",
    "htmax-*",
    "htmx-4*",
    "htmx-2.js",
    "jquery.js",
    "select2.full.js",
    "xregexp.js",
]


class HashedStorage(CompressedManifestStaticFilesStorage):
    # Rewriting the addresses inside files takes several passes, and needs the source maps. The
    # site's own files hold none once they are joined, and the admin's work as they are.
    patterns = ()


def collect() -> None:
    """``collectstatic`` hashes and compresses everything each time, so a restart skips it."""
    stamp = Path(settings.STATIC_ROOT or "") / ".fingerprint"
    fingerprint = _fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_NEVER_SERVED)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    files = sorted(
        (name, storage.size(name), storage.get_modified_time(name).timestamp())
        for finder in get_finders()
        for name, storage in finder.list(_NEVER_SERVED)
    )
    return hashlib.sha256(repr(files).encode()).hexdigest()
