"""The site behind Caddy, with TLS on loopback and the Caddyfile that hosts are given."""

import json
import re
import socket
import ssl
import subprocess
from dataclasses import dataclass

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.harness.services import Smtp, find_program
from tests.harness.site import ROOT, Site
from tests.harness.waiting import free_port, wait_until

# Caddy signs its own certificate, and reaches nothing but the site.
CONTAINED = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


@dataclass
class Proxied:
    url: str
    port: int
    trust: ssl.SSLContext
    site: Site
    smtp: Smtp

    def visitor(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        headers = {"Origin": self.url}
        return httpx.Client(base_url=self.url, transport=transport, headers=headers, timeout=30)

    def open_socket(self, visitor, origin):
        return connect(
            f"wss://127.0.0.1:{self.port}/ws/site/",
            ssl=self.trust,
            origin=origin,
            additional_headers={"Cookie": "; ".join(map("=".join, visitor.cookies.items()))},
            proxy=None,
        )


@pytest.fixture(scope="module")
def proxied(make_site, tmp_path_factory):
    folder, port, smtp = tmp_path_factory.mktemp("caddy"), free_port(), Smtp().start()
    url = f"https://127.0.0.1:{port}"
    site = make_site(CARDSITE_URL=url, EMAIL_URL=smtp.url)
    given = (ROOT / "deploy/server/Caddyfile").read_text()
    local = given.replace("cards.example.com", url).replace(":8000", f":{site.port}")
    (folder / "Caddyfile").write_text(CONTAINED + local)
    caddy = subprocess.Popen(
        [find_program("caddy", "caddy"), "run"],
        cwd=folder,
        env=dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder)),
    )
    try:
        site.start()
        root = wait_until(lambda: next(folder.rglob("root.crt"), None), what="Caddy's authority")
        trust = ssl.create_default_context(cafile=root)
        wait_until(lambda: shakes_hands(port, trust), what="Caddy's certificate")
        yield Proxied(url, port, trust, site, smtp)
    finally:
        caddy.kill()
        caddy.wait()
        site.stop()
        smtp.stop()
    assert "Traceback" not in site.log, site.log


def shakes_hands(port, trust):
    try:
        with socket.create_connection(("127.0.0.1", port)) as plain:
            trust.wrap_socket(plain, server_hostname="127.0.0.1").close()
    except OSError:
        return False
    return True


def sign_up(visitor, name, headers=None, **fields):
    visitor.get("/accounts/signup/")
    form = {"username": name, "password1": "a long password", **fields}
    form["csrfmiddlewaretoken"] = visitor.cookies["cardsite_csrf"]
    return visitor.post("/accounts/signup/", data=form, headers=headers)


def test_signing_up_sets_secure_cookies_and_mails_the_public_address(proxied):
    visitor = proxied.visitor()
    response = sign_up(visitor, "mei", email="mei@example.com")
    assert response.status_code == 302
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    secure = {cookie.name for cookie in visitor.cookies.jar if cookie.secure}
    assert secure == set(visitor.cookies) - {"cardsite_messages"} > {"cardsite_csrf"}

    text = proxied.smtp.wait_for("mei@example.com").get_body(["plain"]).get_content()
    link = re.search(r"https?://\S+", text)[0]
    assert link.startswith(f"{proxied.url}/")
    assert "mei@example.com" in visitor.get(link).text


def test_a_form_from_another_origin_is_refused(proxied):
    plain = {"Origin": proxied.url.replace("https", "http")}
    assert sign_up(proxied.visitor(), "bo", plain).status_code == 403


def test_a_socket_opens_for_the_sites_own_pages_only(proxied):
    visitor = proxied.visitor()
    sign_up(visitor, "lin")
    with proxied.open_socket(visitor, proxied.url) as own:
        own.send(json.dumps({"type": "ping"}))
        while json.loads(own.recv(20))["type"] != "pong":
            pass
    with pytest.raises(InvalidStatus, match="403"), proxied.open_socket(visitor, "https://a.test"):
        pass


def test_limits_count_each_client_apart_whatever_it_claims(proxied):
    guesser, neighbour = proxied.visitor("127.0.0.2"), proxied.visitor("127.0.0.3")

    def guess(visitor, number):
        claim = {"X-Forwarded-For": f"203.0.113.{number}"}
        return visitor.get("/rooms/AAAAAA/", headers=claim).status_code

    # The limit is 20 a minute, and a minute may end on the way.
    assert any(guess(guesser, number) == 429 for number in range(45))
    assert guess(neighbour, 0) == 404


def test_plain_http_is_sent_to_https_but_for_the_health_check(proxied):
    assert proxied.site.http.get("/lobby/").headers["Location"] == f"{proxied.url}/lobby/"
    assert proxied.site.http.get("/healthz").status_code == 200
