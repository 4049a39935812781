"""Mail over TLS and with a login, from ``EMAIL_URL`` to a real SMTP server."""

import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from accounts import mail
from tests.harness.services import Smtp

LOGIN = "cards%40example.com:p%40ss%2Fword"
pytestmark = [
    pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"]),
    pytest.mark.filterwarnings("ignore:Session.login_data"),
]


def check_login(_server, _session, _envelope, _mechanism, given):
    return AuthResult(success=given == (b"cards@example.com", b"p@ss/word"), handled=False)


@pytest.fixture
def secure_smtp(scheme, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    tls = {
        "smtp+tls": {"tls_context": context, "require_starttls": True},
        "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
    }
    server = Smtp(authenticator=check_login, **tls[scheme]).start()
    yield server
    server.stop()


@pytest.fixture
def send_as(scheme, secure_smtp, monkeypatch):
    def send(login):
        monkeypatch.setenv("EMAIL_URL", f"{scheme}://{login}@127.0.0.1:{secure_smtp.port}")
        return mail.send_test("ann@example.com")

    return send


def test_mail_is_sent_from_the_login(send_as, secure_smtp):
    assert send_as(LOGIN) == "250 OK"
    assert [each["From"] for each in secure_smtp.messages] == ["Cardsite <cards@example.com>"]


def test_a_wrong_password_gets_the_servers_own_words(send_as, secure_smtp):
    assert send_as("cards%40example.com:wrong").startswith("535 ")
    assert secure_smtp.messages == []


def test_a_server_with_an_unknown_certificate_is_sent_nothing(send_as, secure_smtp, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "CERTIFICATE_VERIFY_FAILED" in send_as(LOGIN)
    assert secure_smtp.messages == []
