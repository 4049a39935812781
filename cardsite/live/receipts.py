"""Makes a retried request harmless: its receipt is stored in the transaction that carries it out.

A room's action keeps its ``Fingerprint`` in the row of its move. Any other request uses ``once``.
"""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple, TypeVar

import orjson
from django.utils import timezone
from pydantic import BaseModel

from cards_core import Refusal
from cardsite.live import database
from cardsite.live.models import Receipt

Answer = TypeVar("Answer", bound=str | int | None)

KEEP = timedelta(days=30)


class Fingerprint(NamedTuple):
    """Hashes of who sent a request under which key, and of what they asked."""

    key: str
    digest: str

    @classmethod
    def of(cls, user_id: int, key: str, asked: object) -> "Fingerprint":
        try:
            canonical = orjson.dumps(asked, _as_json, orjson.OPT_SORT_KEYS)
        except orjson.JSONEncodeError:  # Half of a surrogate pair, a huge number or deep nesting.
            raise Refusal("malformed_json") from None
        return cls(hash_key(user_id, key), _hash(canonical))

    def check(self, stored_digest: str) -> None:
        """Refuses a key that came before with another request. 0.2.0's receipts have no digest."""
        if stored_digest and stored_digest != self.digest:
            raise Refusal("id_reused")


def once(scope: str, user_id: int, key: str, asked: object, work: Callable[[], Answer]) -> Answer:
    """Does ``work`` in a write transaction or, for a retry, gives what it gave the first time.

    ``work`` returns the code or id of what it made, or None. ``asked`` is all that the request
    says, as JSON's types or schemas. A refusal leaves the key free, and with no key there is no
    receipt. A user's keys in one ``scope``, such as "event", are apart from those in another.
    """
    if not key:
        return database.write_from_thread(work)
    sent = Fingerprint.of(user_id, key, asked)
    keys = sent.key, old_key(user_id, hashlib.sha256(key.encode(errors="replace")).hexdigest())

    def work_unless_done() -> Answer:
        # On PostgreSQL, a copy of the request waits in this insert until the first has committed.
        receipt, is_new = Receipt.objects.filter(key__in=keys).get_or_create(
            scope=scope, defaults=sent._asdict()
        )
        sent.check(receipt.digest)
        answer: Answer = work() if is_new else receipt.answer  # type: ignore[assignment]
        if is_new and answer is not None:
            Receipt.objects.filter(pk=receipt.pk).update(answer=answer)
        return answer

    return database.write_from_thread(work_unless_done)


def prune() -> None:
    database.delete_in_slices(Receipt.objects.filter(made_at__lt=timezone.now() - KEEP))


def hash_key(user_id: int, key: str) -> str:
    return _hash(f"{user_id}:{key}".encode(errors="replace"))


def old_key(user_id: int, sha256: str) -> str:
    """0.2.0 stored only a SHA-256 of most keys, so their receipts are filed under that."""
    return hash_key(user_id, f"sha256:{sha256}")


def _hash(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()


def _as_json(value: object) -> object:
    return dict(value) if isinstance(value, BaseModel) else str(value)
