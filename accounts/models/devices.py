"""Links by which a player continues on another device."""

from django.db import models

from accounts.models.users import User


class DeviceLink(models.Model):
    """A player has one at most. Only a hash of its code is kept."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    # The login that made it. The link ends with that login.
    session_key = models.CharField(max_length=40)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"for {self.user_id}"
