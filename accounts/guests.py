"""Guests: users without a password, whom a POST makes and only their browser's cookie can reach."""

import secrets
from datetime import timedelta

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import registry
from accounts.models import User
from accounts.models.users import MAX_NAME_LENGTH, tidy_name, validate_name
from cards_core import Refusal
from cardsite.lib.limits import Limit, client_address
from cardsite.lib.site_settings import site
from cardsite.live.database import write_from_thread

NEW_GUESTS = Limit("guests", 200, 600, "too_many_tries")
KEEP_IDLE = timedelta(days=30)
_VISITS_NOTED_EVERY = timedelta(hours=12)
# The longest that browsers keep a cookie. A guest in a club may stay away for a season.
_KEY_LASTS = 400 * 24 * 3600


def are_allowed() -> bool:
    return site.guests and site.signup == "open"


def is_shut_out(user: User) -> bool:
    """A host who turns guests off, or closes sign-up, also means those who came before."""
    return user.is_guest and not are_allowed()


def current(request: HttpRequest) -> User | None:
    """The guest whom this browser is logged in as, also on pages that treat them as a stranger."""
    user = auth.get_user(request)
    return user if isinstance(user, User) and user.is_guest else None


def note_visit(request: HttpRequest, guest: User) -> None:
    """Puts off pruning, and renews the cookie that is the guest's only key."""
    now = timezone.now()
    if not guest.last_login or now - guest.last_login > _VISITS_NOTED_EVERY:
        User.objects.filter(pk=guest.pk).update(last_login=now)
        request.session.set_expiry(_KEY_LASTS)


def idle() -> QuerySet[User]:
    """Those due to be deleted. A banned guest goes too, as nobody could log in to the row."""
    cutoff = timezone.now() - KEEP_IDLE - _VISITS_NOTED_EVERY
    old = User.objects.filter(is_guest=True, date_joined__lt=cutoff)
    for kept in registry.kept_guests:
        old = old.exclude(pk__in=kept())
    return old.exclude(last_login__gte=cutoff)


def admit(request: HttpRequest, typed_name: str = "") -> User:
    """Makes a guest and logs them in. With no name typed, they are given one."""
    if not are_allowed():
        raise Refusal("guests_off")
    name = clean_name(typed_name) if typed_name.strip() else ""
    NEW_GUESTS.spend(client_address(request))
    guest = create(name)
    auth.login(request, guest)
    request.session.set_expiry(_KEY_LASTS)
    return guest


def read_name(typed: str) -> str:
    """Tidies a name, or refuses what is none."""
    name = tidy_name(typed[: 20 * MAX_NAME_LENGTH])
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("name_too_long", limit=MAX_NAME_LENGTH)
    try:
        validate_name(name)
    except ValidationError:
        raise Refusal("bad_name") from None
    return name


def clean_name(typed: str) -> str:
    """Also refuses a member's name."""
    name = read_name(typed)
    if (holder := User.objects.named(name)) and not holder.is_guest:
        raise Refusal("name_taken")
    return name


def create(name: str = "") -> User:
    """A name that another guest has gets a number: it is often the same person, on a new device."""
    candidate = name or _generated_name(digits=4)
    for attempt in range(2, 40):
        try:
            return write_from_thread(
                User.objects.create, username=candidate, is_guest=True, password=make_password(None)
            )
        except IntegrityError:
            number = attempt if attempt < 10 else _number(digits=4)
            candidate = (
                f"{name[: MAX_NAME_LENGTH - 5]} {number}" if name else _generated_name(digits=6)
            )
    raise Refusal("name_taken")


def _generated_name(digits: int) -> str:
    return _("Guest %(number)s") % {"number": _number(digits)}


def _number(digits: int) -> int:
    least: int = 10 ** (digits - 1)
    return least + secrets.randbelow(9 * least)
