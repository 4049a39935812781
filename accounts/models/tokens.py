"""API tokens, of which only a hash is kept."""

import hashlib
import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User


def digest_of(token: str) -> str:
    # A token has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    label = models.CharField(_("label"), max_length=40, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, user: User, label: str = "") -> str:
        """Makes a token. This is the only time that it can be seen."""
        token = "cs_" + secrets.token_urlsafe(32)
        cls.objects.create(user=user, label=label, digest=digest_of(token))
        return token
