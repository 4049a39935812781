"""Mail reaches a real SMTP server once, whatever is down on the way."""

import email.policy
import socket
import time
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone, translation

from accounts import mail
from accounts.mail import letters, queue, server
from accounts.models import Mail
from tests.harness.services import Smtp
from tests.harness.waiting import wait_until


@pytest.fixture
def waiting(host):
    return mail.enqueue(letters.trial(), "ann@example.com", host)


def make_due():
    Mail.objects.update(due_at=timezone.now())


def test_mail_is_text_and_html_and_a_name_stays_text(host, mail_server, monkeypatch):
    monkeypatch.setenv("CARDSITE_MAIL_FROM", "cards@example.com")
    host.username = "小林 o'buy.example"
    letter = letters.invitation(host, "Dou Dizhu\nBcc: x@example.com", "https://a.example/i/", "")
    mail.enqueue(letter, "ann@example.com", host)
    queue.send_due()
    [message] = mail_server.messages
    assert message["From"] == "Cardsite <cards@example.com>"
    assert message["Subject"].strip().startswith("小林 o'buy․example invites you to Dou Dizhu")
    assert "Bcc" not in message
    assert "小林 o'buy" in message.get_body("plain").get_content()
    assert "小林 o&#x27;buy" in message.get_body("html").get_content()
    assert Mail.objects.get().state == "sent"


def test_mail_keeps_the_language_that_it_was_written_in(host, mail_server):
    with translation.override("zh-hans"):
        mail.enqueue(letters.trial(), "ann@example.com", host)
    queue.send_due()
    assert 'lang="zh-hans"' in mail_server.messages[0].get_body("html").get_content()


def test_mail_waits_ever_longer_for_a_dead_server(waiting, mail_server):
    mail_server.stop()
    pauses = []
    for _ in range(11):
        make_due()
        queue.send_due()
        pauses.append(round((Mail.objects.get().due_at - timezone.now()).total_seconds()))
    assert pauses == pytest.approx([2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900], abs=1)
    mail_server.start()
    make_due()
    queue.send_due()
    assert len(mail_server.messages) == 1


def test_mail_is_given_up_after_a_week_and_can_be_resent(waiting, mail_server):
    mail_server.stop()
    Mail.objects.update(queued_at=timezone.now() - timedelta(days=8))
    queue.send_due()
    assert Mail.objects.get().state == "failed"
    mail_server.start()
    queue.resend(Mail.objects.all())
    queue.send_due()
    assert len(mail_server.messages) == 1


@pytest.mark.parametrize(
    ("step", "reply", "state"),
    [
        ("RCPT", "550 No such user", "failed"),
        ("RCPT", "450 Try later", "queued"),
        ("DATA", "554 Spam", "failed"),
        ("RCPT", "552 5.2.2 Mailbox over quota", "failed"),
        ("RCPT", "554 5.7.1 <ann@example.com>: Relay access denied", "queued"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", "queued"),
        ("MAIL", "530 Log in first", "queued"),
    ],
)
def test_only_a_rejection_of_the_mail_itself_is_final(waiting, monkeypatch, step, reply, state):
    async def refuse(*_):
        return reply

    smtp = Smtp()
    setattr(smtp, f"handle_{step}", refuse)
    monkeypatch.setenv("EMAIL_URL", smtp.url)
    smtp.start()
    try:
        queue.send_due()
    finally:
        smtp.stop()
    assert Mail.objects.values_list("state", "answer").get() == (state, reply)


def test_a_refusal_of_the_sender_pauses_all_mail_until_one_gets_through(host, mail_server):
    tries, reply = [], "550 5.4.5 Daily user sending limit exceeded"

    async def answer(_server, _session, envelope, address, _options):
        tries.append(address)
        envelope.rcpt_tos.append(address)
        return reply

    mail_server.stop()
    mail_server.handle_RCPT = answer
    mail_server.start()
    for number in range(10):
        mail.enqueue(letters.trial(), f"friend{number}@example.com", host)
        queue.send_due()
    assert len(tries) == 1
    for _ in range(3):
        make_due()
        queue.send_due()
    assert len(tries) == 4
    assert Mail.objects.latest("due_at").due_at > timezone.now() + timedelta(seconds=8)
    reply = "250 OK"
    make_due()
    queue.send_due()
    assert len(mail_server.messages) == 10


def test_one_mail_that_is_always_refused_does_not_keep_the_queue_paused(waiting, host, mail_server):
    async def answer(_server, _session, envelope, address, _options):
        envelope.rcpt_tos.append(address)
        return "550 Relaying denied" if address == waiting.to else "250 OK"

    mail_server.stop()
    mail_server.handle_RCPT = answer
    mail_server.start()
    queue.send_due()
    mail.enqueue(letters.trial(), "bo@example.com", host)
    make_due()
    queue.send_due()
    mail.enqueue(letters.trial(), "cy@example.com", host)
    queue.send_due()
    assert [each["To"] for each in mail_server.messages] == ["bo@example.com", "cy@example.com"]


def test_of_two_processes_one_claims_a_mail_and_its_death_frees_it(waiting, mail_server):
    first, second = Mail.objects.get(), Mail.objects.get()
    assert [queue.claim(first), queue.claim(second)] == [True, False]
    queue.send_due()
    assert mail_server.messages == []
    Mail.objects.update(due_at=Mail.objects.get().due_at - queue.CLAIM)
    queue.send_due()
    assert len(mail_server.messages) == 1


def test_a_test_mail_returns_the_servers_answer(mail_server, monkeypatch):
    assert mail.send_test(" ann@example.com ") == "250 OK"
    assert mail_server.messages[0]["To"] == "ann@example.com"
    assert "is not an email address" in mail.send_test("ann@example.com\nBcc: x@example.com")
    monkeypatch.setenv("EMAIL_URL", mail_server.url.replace("smtp:", "smtp+tls:"))
    assert "STARTTLS" in mail.send_test("ann@example.com")
    mail_server.stop()
    assert "ConnectionRefusedError" in mail.send_test("ann@example.com")
    monkeypatch.delenv("EMAIL_URL")
    assert "No mail server" in mail.send_test("ann@example.com")


@pytest.mark.parametrize(
    ("login", "url", "sender"),
    [
        ("cards@mail.example", "https://cards.example.com", "cards@mail.example"),
        ("apikey", "https://cards.example.com", "cardsite@cards.example.com"),
        ("", "http://192.168.1.5:8000", "cardsite@localhost"),
    ],
)
def test_the_sender_needs_no_setting(settings, monkeypatch, login, url, sender):
    settings.CARDSITE_URL = url
    monkeypatch.setenv("EMAIL_URL", f"smtp://{quote(login)}:password@127.0.0.1")
    assert server.sender_address() == sender


def test_mail_is_all_ascii_and_keeps_its_long_link_readable(monkeypatch, mail_server):
    monkeypatch.setenv("CARDSITE_NAME", "周五牌局")
    opt_out = "https://cards.example.com/" + "x" * 120
    letter = mail.Letter("小林邀请你", ["你好" * 100], "打开", "https://a.example", "", opt_out)
    sent = server._as_bytes(letter.addressed_to("ann@example.com"))
    assert sent.isascii()
    assert f"List-Unsubscribe: <{opt_out}>".encode() in sent
    read = email.message_from_bytes(sent, policy=email.policy.default)
    assert (read["Subject"], read["From"]) == ("小林邀请你", "周五牌局 <cardsite@localhost>")
    assert "你好" * 100 in read.get_body("plain").get_content()


def test_with_no_mail_server_no_way_into_an_account_is_made(client, inviter, monkeypatch):
    monkeypatch.delenv("EMAIL_URL")
    client.post("/accounts/password/reset/", {"email": "mei@example.com"})
    form = {"username": "ann", "password1": "a long password", "email": "ann@example.com"}
    assert "on its way" not in client.post("/accounts/signup/", form, follow=True).text
    assert not Mail.objects.exists()


def test_a_silent_server_delays_no_page_and_a_kill_loses_no_mail(start_site):
    smtp = Smtp()
    with socket.create_server(("127.0.0.1", smtp.port)) as silent:
        silent.settimeout(20)
        site = start_site(EMAIL_URL=smtp.url)
        token = site.http.get("/accounts/signup/").cookies["cardsite_csrf"]
        form = {"username": "mei", "password1": "a long password", "email": "mei@example.com"}
        started = time.monotonic()
        answer = site.http.post("/accounts/signup/", data=form, headers={"X-CSRFToken": token})
        assert answer.status_code == 302
        with silent.accept()[0]:
            assert site.http.get("/friends/").status_code == 200
            assert time.monotonic() - started < server.TIMEOUT_SECONDS
            site.kill()
    smtp.start()
    try:
        site.python(
            "from accounts.mail.queue import CLAIM, Mail\n"
            "Mail.objects.update(due_at=Mail.objects.get().due_at - CLAIM)"
        )
        site.start()
        wait_until(lambda: smtp.messages, what="the mail")
        assert site.url in smtp.messages[0].get_body("plain").get_content()
    finally:
        smtp.stop()
