"""`serve --domain`, with Caddy and a certificate from Pebble. Nothing here leaves loopback."""

import json
import re
import socket
import ssl
from dataclasses import dataclass

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.cardsite.hosting import acme
from tests.harness.services import Smtp
from tests.harness.site import Site
from tests.harness.waiting import free_port, is_listening, wait_until

DOMAIN = "cards.test"
# In the place of the system's DNS. Any other name than DOMAIN is refused unasked.
RESOLVER = """
import socket
def resolve(name, *rest, real=socket.getaddrinfo, **options):
    name = {{"cards.test": {leads_to!r}}}.get(name, name)
    return real(name, *rest, **options | {{"flags": socket.AI_NUMERICHOST}})
socket.getaddrinfo = resolve
"""


@dataclass
class Proxied:
    authority: acme.Authority
    site: Site
    smtp: Smtp

    @property
    def url(self):
        return f"https://{DOMAIN}:{self.authority.https_port}"

    def visitor(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.authority.trust, local_address=address)
        headers = {"Origin": self.url}
        return httpx.Client(base_url=self.url, transport=transport, headers=headers, timeout=30)

    def open_socket(self, visitor, origin):
        cookies = "; ".join(f"{name}={value}" for name, value in visitor.cookies.items())
        # This client reads and writes in two threads at once, which TLS 1.3's late tickets upset.
        roots = self.authority.trust.get_ca_certs(binary_form=True)
        trust = ssl.create_default_context(cadata=b"".join(roots))
        trust.maximum_version = ssl.TLSVersion.TLSv1_2
        return connect(
            f"{self.url.replace('https', 'wss')}/ws/site/",
            ssl=trust,
            origin=origin,
            additional_headers={"Cookie": cookies},
            proxy=None,
        )


@pytest.fixture(autouse=True)
def _resolver(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", socket.getaddrinfo)
    exec(RESOLVER.format(leads_to="127.0.0.1"), {})


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    with acme.authority(tmp_path_factory.mktemp("pebble")) as running:
        yield running


@pytest.fixture(scope="module")
def make_public_site(make_site, authority):
    def make(leads_to="127.0.0.1", **environment):
        usual = {
            "CARDSITE_CADDY_HTTP_PORT": str(free_port()),
            "CARDSITE_CADDY_OPTIONS": authority.caddy_options,
        }
        site = make_site(**usual | environment)
        site.prelude = RESOLVER.format(leads_to=leads_to)
        return site

    return make


@pytest.fixture(scope="module")
def proxied(make_public_site, authority):
    smtp = Smtp().start()
    site = make_public_site(CARDSITE_CADDY_HTTP_PORT=str(authority.http_port), EMAIL_URL=smtp.url)
    try:
        site.start("--domain", f"{DOMAIN}:{authority.https_port}")
        wait_until(lambda: "certificate" in site.log, 60, "a certificate")
        assert f"Got a certificate for {DOMAIN}" in site.log, site.log
        yield Proxied(authority, site, smtp)
    finally:
        site.stop()
        smtp.stop()
    assert not is_listening(authority.https_port), "Caddy must stop with the site."
    assert site.process.returncode == 0
    assert "Traceback" not in site.log, site.log


def refusal(site, port=None):
    done = site.run("serve", "--domain", f"{DOMAIN}:{port or free_port()}", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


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
    assert [cookie.secure for cookie in visitor.cookies.jar if "session" in cookie.name] == [True]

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

    # The limit is 60 a minute, and a minute may end on the way.
    assert any(guess(guesser, number) == 429 for number in range(125))
    assert guess(neighbour, 0) == 404


def test_plain_http_is_sent_to_https_but_for_the_health_check(proxied):
    assert proxied.site.http.get("/lobby/").headers["Location"] == f"{proxied.url}/lobby/"
    assert proxied.site.http.get("/healthz").status_code == 200
    caddy = f"http://{DOMAIN}:{proxied.authority.http_port}/"
    assert httpx.get(caddy, trust_env=False).headers["Location"].startswith(f"https://{DOMAIN}")


def test_the_set_up_link_and_commands_links_have_the_domain(proxied):
    link = re.search(r"\S+/setup/\S+", proxied.site.log)[0]
    assert link.startswith(proxied.url)
    assert "Set up your site" in proxied.visitor().get(link).text
    proxied.site.players("forgetful")
    assert proxied.site.run("resetlink", "forgetful").stdout.startswith(proxied.url)


def test_what_is_missing_is_named_with_what_to_do(make_public_site, authority, tmp_path):
    assert "apt-get install caddy" in refusal(make_public_site(PATH=str(tmp_path)))
    with socket.create_server(("127.0.0.1", port := free_port())):
        assert f"Port {port} is taken" in refusal(make_public_site(), port)
    assert "add an A record" in refusal(make_public_site(leads_to="nowhere"))


def test_the_site_stops_with_caddys_reason_if_caddy_cannot_run(make_public_site):
    site = make_public_site(CARDSITE_CADDY_OPTIONS="no_such_option")
    done = site.run(
        "serve", "--port", site.port, "--domain", f"{DOMAIN}:{free_port()}", check=False
    )
    assert done.returncode == 1
    assert re.search("Caddy has stopped .*no_such_option", done.stderr), done.stderr


def test_a_name_that_leads_elsewhere_is_named_and_a_killed_site_leaves_no_caddy(make_public_site):
    """Nothing is sent to that address. The authority fails by looking on other ports."""
    site, port = make_public_site(leads_to="203.0.113.7"), free_port()
    try:
        site.start("--domain", f"{DOMAIN}:{port}")
        wait_until(lambda: "got no certificate" in site.log, 60, "the authority to refuse")
        assert is_listening(port)
    finally:
        site.kill()
    assert "leads to 203.0.113.7, which is not an address of this machine" in site.log
    wait_until(lambda: not is_listening(port), what="Caddy to stop")
