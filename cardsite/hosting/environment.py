"""Reads settings from the environment. A wrong one is refused in a line that names it."""

import argparse
import difflib
import hashlib
import os
import re
import secrets
import tempfile
import warnings
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

from cards_core.text import tidy
from cardsite.lib.site_settings import SETTINGS

_PREFIX = "CARDSITE_"
# Read only on PostgreSQL, and only by the console client.
_known_names = {"CARDSITE_DB_CONNECTIONS", "CARDSITE_TOKEN"}
_SQLITE_PRAGMAS = [
    "PRAGMA journal_mode=WAL",
    "PRAGMA synchronous=FULL",
    # Or macOS leaves a commit in the drive's own cache.
    "PRAGMA fullfsync=ON",
    # cardsite.live.checkpoints makes them, in a way that SQLite's WAL-reset bug cannot reach.
    "PRAGMA wal_autocheckpoint=0",
]


def text(name: str, default: str = "") -> str:
    _known_names.add(name)
    return os.environ.get(name, "").strip() or default


def refuse_misspelt_names() -> None:
    """Ignoring CARDSITE_SIGN_UP=closed would leave a site open without a word."""
    known = {name.removeprefix(_PREFIX): name for name in _known_names}
    for name in sorted(os.environ.keys() - _known_names):
        meant = difflib.get_close_matches(name.removeprefix(_PREFIX), known, cutoff=0.85)
        if name.startswith(_PREFIX) and meant:
            raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {known[meant[0]]}?")


def check_site_settings() -> None:
    for setting in SETTINGS.values():
        try:
            setting.parse(text(setting.variable, setting.default))
        except ValueError:
            raise ImproperlyConfigured(f"{setting.variable} must {setting.must}.") from None


def choice(name: str, *choices: str) -> str:
    """One of ``choices``; the first is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join(choices)}.")
    return value


def count(name: str, default: int, *, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more.")
    return int(value)


def url(name: str, schemes: Collection[str], example: str) -> str:
    """A URL with one of ``schemes``, or ""."""
    if value := text(name):
        _check_url(name, value, schemes, example)
    return value


def _check_url(name: str, value: str, schemes: Collection[str], example: str) -> None:
    """The error never repeats the URL: it may hold a password."""
    try:
        parts = urlsplit(value)
        is_valid = parts.scheme in schemes and parts.port != 0 and "://" in value
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ImproperlyConfigured(f"{name} must look like {example}")


def take_domain(arguments: list[str]) -> None:
    """Sets CARDSITE_URL from ``serve --domain``, which settings need before any command runs."""
    parser = argparse.ArgumentParser("cardsite serve", add_help=False)
    parser.add_argument("--domain")
    if arguments[:1] != ["serve"] or not (typed := parser.parse_known_args(arguments)[0].domain):
        return
    name = tidy(typed).rpartition("://")[2].rstrip("./")
    origin = _origin("--domain", f"https://{name}", "cards.example.com")
    if site_url() not in {"", origin}:
        raise ImproperlyConfigured(f"CARDSITE_URL must be unset with --domain, or be {origin}")
    os.environ["CARDSITE_URL"] = origin


def site_url() -> str:
    value = text("CARDSITE_URL")
    return value and _origin("CARDSITE_URL", value, "https://cards.example.com (with no path)")


def _origin(name: str, value: str, example: str) -> str:
    """The address as a browser writes an origin."""
    _check_url(name, value, {"http", "https"}, example)
    parts = urlsplit(value.lower())
    try:
        host = (parts.hostname or "").encode("idna").decode()
    except UnicodeError:
        host = ""
    is_origin = not (parts.username or parts.path.strip("/") or parts.query or parts.fragment)
    if not is_origin or not re.fullmatch(r"[a-z0-9.:-]+", host):
        raise ImproperlyConfigured(f"{name} must look like {example}")
    default_port = 443 if parts.scheme == "https" else 80
    port = "" if parts.port in {None, default_port} else f":{parts.port}"
    return f"{parts.scheme}://[{host}]{port}" if ":" in host else f"{parts.scheme}://{host}{port}"


def redis_url() -> str:
    value = url("REDIS_URL", {"redis", "rediss"}, "redis://host:6379/0")
    if value and not text("DATABASE_URL"):
        raise ImproperlyConfigured(
            "REDIS_URL needs DATABASE_URL too. A site on SQLite has one process, and no use for it."
        )
    return value


def data_dir() -> Path:
    folder = Path(text("CARDSITE_DATA_DIR", platformdirs.user_data_dir("cardsite")))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"CARDSITE_DATA_DIR: cannot write to {folder} ({error.strerror})."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    """The key in the environment; else the data folder's, which is made once."""
    if given := text("CARDSITE_SECRET_KEY"):
        if len(given) < 50:
            raise ImproperlyConfigured("CARDSITE_SECRET_KEY must be at least 50 characters long.")
        return given
    path = folder / "secret_key"
    try:
        # Locked, so that only one of two new processes makes it, and the other reads it whole.
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
            locks.lock(file, locks.LOCK_EX)
            if not (key := file.read().strip()):
                file.write(key := secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        raise ImproperlyConfigured(
            f"CARDSITE_DATA_DIR: cannot use {path} ({error.strerror})."
        ) from None
    return key


def session_cookie_name(key: str) -> str:
    """Cookies ignore the port, so two of these sites on one host name must differ too."""
    return f"cardsite_session_{hashlib.sha256(key.encode()).hexdigest()[:6]}"


def database(folder: Path) -> dict[str, Any]:
    address = text("DATABASE_URL")
    if not address:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "cardsite.sqlite3",
            # A new connection reads the whole schema, which costs more than most requests.
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": ";".join(_SQLITE_PRAGMAS),
            },
        }
    first, *others = map(_database_server, _one_for_each_host(address))
    config = dict(first)
    if others:
        for part in ("HOST", "PORT"):
            config[part] = ",".join(str(server[part]) for server in (first, *others))
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database.")
    # Under ASGI each request has its own thread, and without a pool its own connection.
    pool = {"min_size": 2, "max_size": count("CARDSITE_DB_CONNECTIONS", 20, least=10), "timeout": 5}
    # The pool's pauses between attempts double up to this, and would outlast a long outage.
    pool["reconnect_timeout"] = 3
    # Without these, a query to a machine that has vanished would wait for hours.
    patience = {
        "connect_timeout": 5,
        "tcp_user_timeout": 15_000,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
    }
    # Of several hosts, or behind one name after a failover, only the primary will do.
    primary = {"target_session_attrs": "read-write"}
    config["OPTIONS"] = {**patience, **primary, **config.get("OPTIONS", {}), "pool": pool}
    return config | {"CONN_HEALTH_CHECKS": True}


def _one_for_each_host(address: str) -> list[str]:
    """libpq takes ``host1:5432,host2:5432``, which no parser of ordinary URLs does."""
    parts = re.fullmatch(r"([^/]*//(?:[^/]*@)?)([^/?]*)(.*)", address)
    return [f"{parts[1]}{host}{parts[3]}" for host in parts[2].split(",")] if parts else [address]


def _database_server(address: str) -> dict[str, Any]:
    example = "postgres://user:password@host:5432/name"
    _check_url("DATABASE_URL", address, {"postgres", "postgresql"}, example)
    with warnings.catch_warnings(action="ignore"):
        config: dict[str, Any] = environ.Env.db_url_config(address)
    return config
