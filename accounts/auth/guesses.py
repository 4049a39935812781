"""Limits on trying passwords: tight for one name, and loose for a network address.

A whole club may share an address, so only the limit by name ever stops an honest mistake.
"""

import hashlib
from collections.abc import Callable

from allauth.account.models import EmailAddress
from django.http import HttpRequest

from accounts.models import User
from accounts.models.users import name_key
from cardsite.lib.limits import Limit, client_address

TRIES_BY_ADDRESS = Limit("logins", 200, 120, "too_many_tries")
WRONG_BY_NAME = Limit("wrong-passwords", 5, 300, "too_many_passwords")


def attempt(request: HttpRequest, login: str, check: Callable[[], User | None]) -> User | None:
    """Runs ``check``, unless a limit refuses it. A right password counts against no name."""
    who = _key(login)
    WRONG_BY_NAME.check(who)
    TRIES_BY_ADDRESS.spend(client_address(request))
    user = check()
    if user is None:
        WRONG_BY_NAME.spend(who)
    else:
        # Guesses sent at once all passed the first check. Those past the limit learn nothing.
        WRONG_BY_NAME.check(who)
    return user


def forgive(user: User) -> None:
    addresses = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    for login in (user.username, *addresses):
        WRONG_BY_NAME.clear(_key(login))


def _key(login: str) -> str:
    return hashlib.sha256(name_key(login).encode()).hexdigest()
