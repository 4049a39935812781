"""Who is calling: by token or by cookie, and whether that still holds."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts import guests
from accounts.models import User
from accounts.models.tokens import digest_of
from cardsite.lib import cookies, sql

_ACTIVE_USERS = "SELECT id, password, username, avatar FROM accounts_user WHERE is_active AND id IN"
_OWNER = """
    SELECT token.id, user_id, username, password, is_guest, avatar
    FROM accounts_apitoken AS token JOIN accounts_user AS owner ON owner.id = user_id
    WHERE digest = %s AND is_active
"""
_USER_FIELDS = ("id", "username", "password", "is_guest", "avatar")
_USER = f"SELECT {', '.join(_USER_FIELDS)} FROM accounts_user WHERE is_active AND id = %s"
_SESSION = "SELECT session_data FROM django_session WHERE expire_date > %s AND session_key = %s"
_TOKENS = "SELECT id FROM accounts_apitoken WHERE id IN"
_SESSIONS = "SELECT session_key FROM django_session WHERE expire_date > %s AND session_key IN"


@dataclass(frozen=True, slots=True)
class Caller:
    """A logged-in user, small enough for each socket to keep."""

    user_id: int
    name: str
    token_id: int | None = None
    session_key: str | None = None
    password_hash: str = ""
    is_guest: bool = False
    avatar: str = ""

    @classmethod
    def of(
        cls, user: User, session_key: str | None = None, token_id: int | None = None
    ) -> "Caller":
        return cls(
            user.pk, user.username, token_id, session_key, user.password, user.is_guest, user.avatar
        )

    @property
    def is_program(self) -> bool:
        return self.token_id is not None


def by_token(token: str) -> Caller | None:
    for token_id, user_id, name, password, is_guest, avatar in sql.rows(_OWNER, digest_of(token)):
        return Caller(user_id, name, token_id, None, password, is_guest, avatar)
    return None


def of_socket(request: HttpRequest) -> Caller | None:
    """The caller of a socket's handshake. Any site can make a browser send our cookie there."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return by_token(token)
    if not _is_own_origin(request):
        return None
    cookies.adopt_old_names(request)
    return _by_session(request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""))


def _by_session(key: str) -> Caller | None:
    """As ``auth.get_user``, in a fifth of the time: after a restart, every page asks at once."""
    if not key.isalnum():
        return None
    for (encoded,) in sql.rows(_SESSION, sql.now(), key):
        session = SessionStore().decode(encoded)
        for row in sql.rows(_USER, int(session.get(auth.SESSION_KEY, 0))):
            user = User(**dict(zip(_USER_FIELDS, row, strict=True)))
            hashes = session.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()
            if constant_time_compare(*hashes) and not guests.is_shut_out(user):
                return Caller.of(user, key)
    return None


def _is_own_origin(request: HttpRequest) -> bool:
    origin = request.headers.get("Origin", "").lower()
    if settings.CARDSITE_URL.startswith("https:"):
        return bool(origin == settings.CARDSITE_URL)
    try:
        host = urlsplit(origin).netloc
    except ValueError:
        return False
    is_this_host = host == request.headers.get("Host", "").lower()
    return bool(host) and (is_this_host or origin == settings.CARDSITE_URL)


def renewed(callers: Collection[Caller]) -> dict[Caller, Caller]:
    """Each caller with their present name and avatar.

    Leaves out those since logged out, banned or deleted, or whose password or token has changed.
    """
    users = {pk: rest for pk, *rest in sql.rows_in(_ACTIVE_USERS, [c.user_id for c in callers])}
    tokens = sql.rows_in(_TOKENS, [c.token_id for c in callers if c.token_id])
    sessions = sql.rows_in(_SESSIONS, [c.session_key for c in callers if c.session_key], sql.now())
    token_ids, keys = {pk for (pk,) in tokens}, {key for (key,) in sessions}

    present = {}
    for caller in callers:
        if caller.user_id not in users:
            continue
        password, name, avatar = users[caller.user_id]
        has_session = caller.session_key in keys and password == caller.password_hash
        if has_session or caller.token_id in token_ids:
            is_same = (name, avatar) == (caller.name, caller.avatar)
            present[caller] = caller if is_same else replace(caller, name=name, avatar=avatar)
    return present


def has_signed_up(guest: Caller) -> bool:
    return User.objects.filter(pk=guest.user_id, is_guest=False, is_active=True).exists()
