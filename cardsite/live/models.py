"""The receipts of requests that may be sent again."""

from django.db import models


class Receipt(models.Model):
    """That a request with an Idempotency-Key was carried out. See ``receipts``."""

    scope = models.CharField(max_length=20)
    # Hashes of who sent it under which key, and of what they asked.
    key = models.CharField(max_length=32)
    digest = models.CharField(max_length=32, blank=True)
    answer = models.JSONField(null=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "key"], name="request_made_once")]

    def __str__(self) -> str:
        return f"{self.scope} {self.key}"
