"""Compose's Caddyfile, run against a DNS server that answers as Docker's does."""

import os
import re
import shutil
import subprocess

import httpx
import pytest

from tests.cardsite.hosting import acme
from tests.harness.site import ROOT
from tests.harness.waiting import free_port


@pytest.fixture
def caddy():
    """Compose runs the latest. `make tools` installs one here if it can, as Debian 12's is 2.6."""
    places = f"{ROOT / '.site_cache/caddy/bin'}{os.pathsep}{os.environ['PATH']}"
    program = shutil.which("caddy", path=places)
    version = subprocess.check_output([program, "version"], text=True)
    if re.match(r"v?2\.[0-6]\.", version):
        pytest.skip("This Caddyfile needs Caddy 2.7 or later.")
    return program


def test_every_room_reaches_a_site_that_listens_on_ipv4_alone(caddy, site, tmp_path):
    port = free_port()
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
    with acme.dns_server(ipv6="::1") as dns:
        given = (ROOT / "deploy/docker/Caddyfile").read_text()
        local = given.replace("site 8000 {", f"site {site.port} {{\nresolvers {dns}")
        assert local != given
        (tmp_path / "Caddyfile").write_text("{\nadmin off\ndefault_bind 127.0.0.1\n}\n" + local)
        env = homes | {"CARDSITE_URL": f"http://127.0.0.1:{port}"}
        with (
            acme.running([caddy, "run"], port, cwd=tmp_path, env=env),
            httpx.Client(base_url=env["CARDSITE_URL"], timeout=20, trust_env=False) as visitor,
        ):
            assert visitor.get("/healthz").json() == {"status": "ok"}
            # Without a handshake, the site's own answer is that there is no such page.
            assert {visitor.get(f"/ws/rooms/ROOM{n}/").status_code for n in range(20)} == {404}
