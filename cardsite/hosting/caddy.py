"""Runs Caddy beside the site for `serve --domain`. It gets and renews the certificate."""

import json
import logging
import os
import shutil
import signal
import socket
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError

logger = logging.getLogger(__name__)

_CADDYFILE = """\
{{
	admin off
	grace_period 2s
	storage file_system storage
	http_port {http_port}
	https_port {https_port}
	{options}
}}

{domain} {{
	reverse_proxy {site} {{
		lb_try_duration 30s
	}}
}}
"""
# Caddy stops when its standard input closes, and so also when the site is killed.
_UNTIL_INPUT_ENDS = 'exec 3<&0; (read -r _ <&3; kill $$) 2>/dev/null & exec "$@"'


class Caddy:
    def __init__(self, site_address: str) -> None:
        url = urlsplit(settings.CARDSITE_URL)
        self.domain, self.https_port = url.hostname or "", url.port or 443
        self.http_port: int = settings.CARDSITE_CADDY_HTTP_PORT
        self.failure = ""
        self._site_address = site_address
        self._folder = Path(settings.DATA_DIR, "caddy")
        self._process: subprocess.Popen[str] | None = None
        self._leads_to: list[str] = []

    def prepare(self) -> None:
        """Refuses what would certainly fail. The authority allows only a few tries an hour."""
        if not shutil.which("caddy"):
            raise CommandError(
                "--domain needs Caddy, which is not installed. On Debian or Ubuntu: `apt-get "
                "install caddy`, then `systemctl disable --now caddy`. Or see caddyserver.com."
            )
        for port in (self.http_port, self.https_port):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=2):
                raise CommandError(
                    f"Port {port} is taken by another program, and --domain needs it. If that is "
                    "Caddy's own service: systemctl disable --now caddy. To find out: ss -ltnp"
                )
        with suppress(OSError):
            found = socket.getaddrinfo(self.domain, None, type=socket.SOCK_STREAM)
            self._leads_to = sorted({str(address[0]) for *_, address in found})
        # With a certificate the site has been reached before, and DNS may only be slow to start.
        if not any(self._folder.rglob(f"{self.domain}.crt")):
            if not self._leads_to:
                raise CommandError(self._where_it_leads())
            if not all(map(_is_this_machines, self._leads_to)):
                logger.warning("%s", self._where_it_leads())
        try:
            self._write_caddyfile()
        except OSError as error:
            raise CommandError(f"This user cannot write Caddy's files: {error}") from None

    def _write_caddyfile(self) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        text = _CADDYFILE.format(
            domain=self.domain,
            http_port=self.http_port,
            https_port=self.https_port,
            options=settings.CARDSITE_CADDY_OPTIONS,
            site=self._site_address,
        )
        (self._folder / "Caddyfile").write_text(text, encoding="utf-8")

    def start(self) -> None:
        homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(self._folder))
        self._process = subprocess.Popen(
            ["sh", "-c", _UNTIL_INPUT_ENDS, "sh", "caddy", "run", "--config", "Caddyfile"],
            cwd=self._folder,
            env=os.environ | homes,
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            # Ctrl-C must reach the site alone, which closes its sockets through Caddy.
            start_new_session=True,
        )
        threading.Thread(target=self._watch, args=[self._process], daemon=True).start()

    def stop(self) -> None:
        if (process := self._process) and process.stdin:
            self._process = None
            process.stdin.close()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()

    def _watch(self, process: subprocess.Popen[str]) -> None:
        last_words = ""
        for line in process.stderr or ():
            last_words = self._pass_on(line) or last_words
        if self._process:
            self.failure = f"Caddy has stopped ({last_words or 'it gave no reason'})."
            if "permission denied" in last_words:
                self.failure += " Ports below 1024 need root, or the systemd unit in the guide."
            os.kill(os.getpid(), signal.SIGTERM)

    def _pass_on(self, line: str) -> str:
        """Logs what a host needs of a line, never its request, and returns any error in it."""
        try:
            entry = json.loads(line)
        except ValueError:
            return line.strip()
        message, error = entry.get("msg", ""), entry.get("error", "")
        if message in {"certificate obtained successfully", "certificate renewed successfully"}:
            logger.info("Got a certificate for %s.", self.domain)
        elif message == "could not get certificate from issuer":
            logger.error(
                "Caddy got no certificate, and will try again. %s The authority said: %s",
                self._where_it_leads(),
                error,
            )
        return f"{message} {error}".strip() if entry.get("level") in {"error", "fatal"} else ""

    def _where_it_leads(self) -> str:
        ports = f"ports {self.http_port} and {self.https_port}"
        if not self._leads_to:
            return (
                f"{self.domain} does not lead to any address. Check its spelling, or add an A "
                "record with this machine's public address where you manage the domain's DNS."
            )
        if others := [each for each in self._leads_to if not _is_this_machines(each)]:
            return (
                f"{self.domain} leads to {', '.join(others)}, which is not an address of this "
                f"machine. Unless a router or cloud passes {ports} on from there, correct the "
                "name's A or AAAA record."
            )
        return f"{self.domain} leads here. Check that the firewall lets {ports} in."


def _is_this_machines(address: str) -> bool:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with suppress(OSError), socket.socket(family) as probe:
        probe.bind((address, 0))
        return True
    return False
