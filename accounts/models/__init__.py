"""The accounts app's tables."""

from accounts.models.devices import DeviceLink
from accounts.models.friends import Block, Friendship
from accounts.models.invitations import Invitation, OptOut
from accounts.models.mail import Mail
from accounts.models.presence import Lease, Presence
from accounts.models.tokens import ApiToken
from accounts.models.users import User

__all__ = [
    "ApiToken",
    "Block",
    "DeviceLink",
    "Friendship",
    "Invitation",
    "Lease",
    "Mail",
    "OptOut",
    "Presence",
    "User",
]
