"""The set-up link. It works while the site has no admin, and once."""

import secrets

from django.urls import reverse

from accounts.models import User
from cardsite.lib.addresses import public_url
from cardsite.models import Installation


def issue() -> str:
    """The link's secret, the same in every process and at every start; "" if there is an admin."""
    if _has_admin():
        Installation.objects.exclude(setup_token="").update(setup_token="")
        return ""
    Installation.objects.filter(setup_token="").update(setup_token=secrets.token_urlsafe(24))
    return Installation.objects.get().setup_token


def url(token: str) -> str:
    return public_url(reverse("hosting:setup", args=[token]))


def is_valid(token: str) -> bool:
    wanted = Installation.objects.values_list("setup_token", flat=True).first()
    return bool(wanted and secrets.compare_digest(token, wanted)) and not _has_admin()


def spend(token: str) -> bool:
    """Of two requests at once, only one succeeds."""
    return bool(Installation.objects.filter(setup_token=token).update(setup_token=""))


def _has_admin() -> bool:
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True, is_deleted=False)
    return admins.exists()
