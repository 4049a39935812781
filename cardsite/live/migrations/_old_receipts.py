"""For the migrations that move the receipts of 0.2.0, which each app kept in its own way."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from cardsite.live import receipts


def keep(apps: Any, scope: str, rows: Iterable[tuple[str, object]]) -> None:
    """Each row is a ``Fingerprint``'s key, and the answer."""
    receipt = apps.get_model("live", "Receipt")
    new = (receipt(scope=scope, key=key, answer=answer) for key, answer in rows)
    while batch := list(islice(new, 500)):
        receipt.objects.bulk_create(batch, ignore_conflicts=True)


def keep_hashed(apps: Any, scope: str, rows: Iterable[tuple[int, str, object]]) -> None:
    """Each row is a user's id, the SHA-256 of their key, and the answer."""
    keep(apps, scope, ((receipts.old_key(user, key), answer) for user, key, answer in rows))
