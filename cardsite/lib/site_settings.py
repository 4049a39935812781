"""What a host may set in the browser. An environment variable wins over what is saved there.

Reading a setting costs no query, so it is safe on the event loop: each process keeps a copy of
what is saved, which ``cardsite.hosting.admin.saved`` keeps fresh.
"""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from email.utils import parseaddr
from functools import lru_cache
from typing import Any, Generic, TypeVar
from urllib.parse import quote, unquote, urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation

from cards_core.text import tidy

T = TypeVar("T")

LONGEST_NAME = 40
# Each way to reach a mail server, and its usual port.
MAIL_PORTS = {"smtp+tls": 587, "smtp+ssl": 465, "smtp": 25}


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    # "smtp+tls" is STARTTLS, "smtp+ssl" is TLS from the first byte, and "smtp" is unencrypted.
    scheme: str = "smtp"
    user: str = ""
    password: str = field(default="", repr=False)

    @classmethod
    def from_url(cls, url: str) -> "MailServer":
        parts = urlsplit(url)
        scheme = "smtp+tls" if parts.scheme == "smtps" else parts.scheme
        if scheme not in MAIL_PORTS or not parts.hostname or parts.port == 0:
            raise ValueError
        if parts.port == MAIL_PORTS["smtp+ssl"]:  # That port speaks nothing else.
            scheme = "smtp+ssl"
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        return cls(parts.hostname, parts.port or MAIL_PORTS[scheme], scheme, user, password)

    @property
    def url(self) -> str:
        login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{login}{host}:{self.port}"


class Setting(Generic[T]):
    """It is text in the environment and in the database. ``parse`` refuses it with ValueError."""

    def __init__(self, variable: str, default: str, parse: Callable[[str], T], must: str) -> None:
        self.variable, self.default, self.must = variable, default, must
        self.parse: Callable[[str], T] = lru_cache(maxsize=8)(parse)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, site: "Site", owner: type) -> T:
        return self.parse(self.given or site.saved.get(self.name) or self.default)

    @property
    def given(self) -> str:
        """What the environment says, or ""."""
        return os.environ.get(self.variable, "").strip()


def _one_of(*choices: str) -> Callable[[str], str]:
    return lambda text: choices[choices.index(text.lower())]


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise ValueError
    return " ".join(text.split())


def _zone(text: str) -> ZoneInfo:
    try:
        return ZoneInfo(text)
    except (KeyError, OSError):
        raise ValueError from None


def _sender(text: str) -> str:
    address = parseaddr(text)[1]
    if text and not all(address.partition("@")):
        raise ValueError
    return address


class Site:
    name = Setting("CARDSITE_NAME", "Cardsite", _name, f"be at most {LONGEST_NAME} characters")
    # Of a visitor who has chosen none. With "browser", it is the one that their browser asks for.
    language = Setting(
        "CARDSITE_LANGUAGE",
        "browser",
        _one_of("browser", "en", "zh-hans"),
        "be one of: browser, en, zh-hans",
    )
    time_zone = Setting(
        "CARDSITE_TIME_ZONE", "UTC", _zone, "be the name of a zone, such as Asia/Shanghai"
    )
    signup = Setting(
        "CARDSITE_SIGNUP",
        "open",
        _one_of("open", "invitation", "closed"),
        "be one of: open, invitation, closed",
    )
    guests = Setting(
        "CARDSITE_GUESTS",
        "on",
        lambda text: _one_of("on", "off")(text) == "on",
        "be one of: on, off",
    )
    mail_server = Setting(
        "EMAIL_URL",
        "",
        lambda text: MailServer.from_url(text) if text else None,
        "look like smtp+tls://user:password@host:587",
    )
    mail_from = Setting("CARDSITE_MAIL_FROM", "", _sender, "look like cards@example.com")
    games_off = Setting(
        "CARDSITE_GAMES_OFF",
        "",
        lambda text: frozenset(re.findall(r"\w+", tidy(text).lower())),
        "name games, such as blackjack,slots",
    )

    saved: Mapping[str, str] = {}

    @property
    def logo(self) -> str:
        """A digest of the host's own logo, or "". Only the browser sets it."""
        return self.saved.get("logo", "")

    def today(self) -> date:
        return timezone.localdate(timezone=self.time_zone)

    def language_for(self, request: HttpRequest) -> str:
        """The visitor's own choice, else the site's. A program's is in its Accept-Language."""
        has_chosen = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
        if has_chosen or self.language == "browser" or "HTTP_AUTHORIZATION" in request.META:
            return translation.get_language_from_request(request)
        return self.language


site = Site()
SETTINGS: dict[str, Setting[Any]] = {
    name: each for name, each in vars(Site).items() if isinstance(each, Setting)
}
