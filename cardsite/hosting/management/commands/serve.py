"""`cardsite serve`: prepares the database, then serves pages, sockets and the clock."""

import logging
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import autoreload

from cardsite.hosting.caddy import Caddy
from cardsite.hosting.setup import link, moving
from cardsite.lib import addresses, qr_codes
from cardsite.lib.site_settings import site
from cardsite.live import compute

logger = logging.getLogger("cardsite.serve")

_LOOPBACK = "127.0.0.1"


class Command(BaseCommand):
    help = "Prepare the database, then serve pages, sockets and the clock."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=_LOOPBACK, help="0.0.0.0 lets other computers in")
        parser.add_argument("--port", default=8000, type=int)
        parser.add_argument("--domain", help="serve HTTPS on this name, through Caddy")
        parser.add_argument("--reload", action="store_true", help="restart when the code changes")

    def handle(
        self, *args: Any, host: str, port: int, domain: str | None, reload: bool, **options: Any
    ) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        if domain and (reload or host != _LOOPBACK or not port):
            raise CommandError(
                "--domain takes no --host, --reload or --port 0: Caddy is the way in."
            )
        if reload:
            # The server runs in a thread that the reloader leaves behind, with its searches.
            try:
                autoreload.run_with_reloader(self._serve, host, port, None, handles_signals=False)
            finally:
                compute.stop()
            return
        moving.can_restart = sys.platform != "win32"  # There, SIGTERM is not a gentle stop.
        moving.restore_what_waits()
        self._serve(host, port, Caddy(f"{host}:{port}") if domain else None, handles_signals=True)
        if moving.is_waiting():
            logger.info("Restarting, to restore the uploaded backup.")
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
        logger.info("Stopped. Every game is saved.")

    def _serve(self, host: str, port: int, caddy: Caddy | None, *, handles_signals: bool) -> None:
        # Importing Daphne installs its reactor, which other commands have no use for.
        from cardsite.hosting import lifespan
        from cardsite.hosting.server import SiteServer

        if caddy:
            caddy.prepare()
        lifespan.prepare()
        setup_token = link.issue()
        connection.close()

        def on_listening() -> None:
            if not server.failure:
                if caddy:
                    caddy.start()
                self._announce(setup_token)

        server = SiteServer(host, port, on_listening, signal_handlers=handles_signals)
        try:
            server.run()
        finally:
            if caddy:
                caddy.stop()
        if server.failure:
            raise CommandError(f"{server.failure} Choose another --host or --port.")
        if caddy and caddy.failure:
            raise CommandError(caddy.failure)

    def _announce(self, setup_token: str) -> None:
        address = addresses.public_url("/")
        lines = [f"Cardsite is at {address}"]
        if addresses.is_local_only():
            in_checkout = Path(sys.argv[0]).name == "manage.py"
            let_in = "make run HOST=0.0.0.0" if in_checkout else "cardsite serve --host 0.0.0.0"
            lines.append(f"Only this computer can connect. To let friends in: {let_in}")
        elif not settings.CARDSITE_URL:
            lines.append("Friends on this network can open that address, or scan this:")
            lines += qr_codes.as_text(address).splitlines()
        if not site.mail_server:
            lines.append("No mail server is set, so the site sends no mail.")
        lines.append(f"Data and backups are kept in {settings.DATA_DIR}")
        if setup_token:
            lines.append("To name the site and become its admin, or to restore a backup, open:")
            lines.append(link.url(setup_token))
        encoding = sys.stdout.encoding
        self.stdout.write("\n  ".join(lines).encode(encoding, "replace").decode(encoding))
        self.stdout.flush()
