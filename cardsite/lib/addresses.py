"""The address at which other people reach this site."""

import ipaddress
import socket
from urllib.parse import urlsplit

from django.conf import settings


def public_url(path: str = "") -> str:
    """``CARDSITE_URL``, else where the server last listened. Never taken from a request."""
    if settings.CARDSITE_URL:
        return f"{settings.CARDSITE_URL}{path}"
    try:
        return (settings.DATA_DIR / "address").read_text() + path
    except FileNotFoundError:
        return f"http://127.0.0.1:8000{path}"


def is_local_only() -> bool:
    """Whether links work on this computer alone."""
    host = urlsplit(public_url()).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def remember(host: str, port: int) -> None:
    """Keeps the server's address in the data folder, where commands find it too."""
    if host in {"0.0.0.0", "::"}:
        host = _network_address()
    address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    (settings.DATA_DIR / "address").write_text(settings.CARDSITE_URL or address)


def _network_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket sends nothing: it only asks which interface leads outwards.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        except OSError:
            return "127.0.0.1"
