"""Signing up, logging in and out, passwords and the second factor."""

import html
import re
import time
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal import auth as totp
from django.apps import apps
from django.contrib.auth import get_user
from django.db import transaction
from django.test import Client

from accounts.auth import passwords
from accounts.auth.forms import SignupForm
from accounts.mail import queue
from accounts.models import Mail, User

pytestmark = pytest.mark.django_db

PASSWORD = "a long password"


def sign_up(client, name, password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": password, **more})


def log_in(client, login, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": login, "password": password}, **options)


def link_to(path, page):
    return html.unescape(re.search(f'href="({path}[^"]*)"', page.text)[1])


def test_a_name_and_one_password_are_enough(client):
    assert sign_up(client, "  小　林 ").url == "/lobby/"
    assert get_user(client).username == "小 林"
    assert not Mail.objects.exists()


@pytest.mark.parametrize("again", ["ÉLODIE", "élodie", "Éｌｏｄｉｅ", " Élodie "])
def test_a_name_is_one_name_in_any_case_or_width(client, again):
    User.objects.create_user("Élodie", password=PASSWORD)
    assert "That name is taken" in sign_up(client, again).text
    log_in(client, again)
    assert get_user(client).username == "Élodie"


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("<b>mei</b>", PASSWORD, "letters or digits"),
        ("mei@example.com", PASSWORD, "letters or digits"),
        ("\u3164", PASSWORD, "required"),
        ("m\0i", PASSWORD, "Null characters"),
        ("m" * 31, PASSWORD, "at most 30"),
        ("㍿" * 8, PASSWORD, "at most 30"),
        ("mei", "short", "too short"),
        ("mei", "password", "too common"),
    ],
)
def test_a_bad_sign_up_is_told_its_cause(client, name, password, cause):
    assert cause in sign_up(client, name, password).text
    assert not User.objects.exists()


def test_of_two_sign_ups_with_one_name_the_later_is_refused(client, monkeypatch):
    save = SignupForm.save

    def save_second(form, request):
        User.objects.create_user("MEI")
        with transaction.atomic():
            return save(form, request)

    monkeypatch.setattr(SignupForm, "save", save_second)
    assert "That name is taken" in sign_up(client, "mei").text
    assert not get_user(client).is_authenticated


def test_a_sign_up_sent_twice_logs_in_to_the_account_that_it_made(client):
    sign_up(Client(), "mei")
    assert "That name is taken" in sign_up(client, "mei", "somebody else's").text
    assert sign_up(client, "mei", next="/friends/").url == "/friends/"
    assert get_user(client) == User.objects.get()


@pytest.mark.parametrize("again", ["Mei\ufe0f", "M\u200bei", "\u3164Mei", "Mei\U000e0100"])
def test_invisible_characters_tell_no_two_names_apart(client, host, again):
    assert "That name is taken" in sign_up(client, again).text


def test_accounts_that_differ_by_an_invisible_character_still_log_in(host):
    names = ["Mei\ufe0f", "\u1160", "Lan\ufe0f"]
    User.objects.bulk_create(
        User(username=name, name_key=name.lower(), password=host.password) for name in names
    )
    import_module("accounts.migrations.0002_guests").drop_invisible_from_keys(apps, None)
    for user in User.objects.all():
        client = Client()
        log_in(client, user.username)
        assert get_user(client) == user
        user.full_clean(exclude=["username"])
        user.save()
    assert "That name is taken" in sign_up(Client(), "lan", "another password").text


def test_a_refused_form_keeps_the_password(client, host):
    assert 'value="my own words"' in sign_up(client, "mei", "my own words").text
    assert 'value="my own words"' in log_in(client, "mei", "my own words").text


@pytest.mark.parametrize(
    ("mode", "cause"), [("invitation", "need an invitation"), ("closed", "not taking new players")]
)
def test_sign_up_can_be_shut(client, monkeypatch, mode, cause):
    monkeypatch.setenv("CARDSITE_SIGNUP", mode)
    assert cause in sign_up(client, "mei").text
    assert not User.objects.exists()
    assert cause in client.get("/").text
    for path in ("/", "/accounts/login/", "/doudizhu/leaderboard/", "/blackjack/rules/"):
        assert "/accounts/signup/" not in client.get(path).text


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("signup", {}),
        ("signup", {"username": "<>", "password1": "123456", "email": "no"}),
        ("signup", {"username": "x" * 31, "password1": "password", "email": "x" * 300}),
        ("login", {"login": "nobody", "password": "wrong"}),
        ("password/reset", {"email": "no"}),
    ],
)
def test_the_libraries_errors_are_in_chinese_too(client, mail_server, path, form):
    page = client.post(f"/accounts/{path}/", form, headers={"Accept-Language": "zh-CN"})
    errors = [error for field in page.context["form"].errors.values() for error in field]
    assert errors
    assert [error for error in errors if error.isascii()] == []


def test_an_address_is_verified_by_a_button_and_never_blocks_play(client, mail_server, links_in):
    sign_up(client, "mei", email=" Mei＠Example.com")
    assert get_user(client).is_authenticated
    queue.send_due()
    [link] = links_in(mail_server.wait_for("mei@example.com"))
    Client().get(link)
    assert not EmailAddress.objects.get().verified
    client.post(link)
    assert EmailAddress.objects.get().verified
    other = Client()
    log_in(other, "MEI@example.COM")
    assert get_user(other).username == "mei"


def test_an_address_in_use_is_neither_revealed_nor_taken(client, inviter, mail_server, links_in):
    assert sign_up(client, "squatter", email="mei@example.com").url == "/lobby/"
    queue.send_due()
    client.post(links_in(mail_server.wait_for("mei@example.com"))[0])
    assert EmailAddress.objects.get(verified=True).user.username == "mei"


def test_links_in_mail_ignore_the_host_header(settings, mail_server):
    settings.CARDSITE_URL = "https://cards.example.com"
    client = Client(headers={"Host": "elsewhere.example"})
    sign_up(client, "mei", email="mei@example.com")
    EmailAddress.objects.update(verified=True)
    client.post("/accounts/email/", {"email": "new@example.com", "action_add": ""})
    client.post("/accounts/password/reset/", {"email": "mei@example.com"})
    client.post("/accounts/password/reset/", {"email": "new@example.com"})
    assert Mail.objects.count() >= 3
    for mail in Mail.objects.all():
        assert "https://cards.example.com/accounts/" in mail.text
        assert "elsewhere" not in mail.subject + mail.text + mail.html


def test_no_page_of_allauths_mails_past_the_queue(as_user, inviter, mailoutbox):
    client = as_user(inviter.user)
    assert client.post("/accounts/reauthenticate/code/").status_code == 403
    typed = {"oldpassword": PASSWORD, "password1": "another one", "password2": "another one"}
    assert client.post("/accounts/password/change/", typed).status_code == 302
    Client().post("/accounts/password/reset/", {"email": "nobody@example.com"})
    assert mailoutbox == []


def test_a_reset_link_works_once(client, inviter, mail_server, links_in):
    known = client.post("/accounts/password/reset/", {"email": "MEI@example.com"})
    unknown = client.post("/accounts/password/reset/", {"email": "nobody@example.com"})
    assert known.url == unknown.url
    queue.send_due()
    [message] = mail_server.messages
    [link] = links_in(message)
    assert "New Password" in Client().get(link).text
    client.post(link, {"password1": "another one", "password2": "another one"})
    assert get_user(client).check_password("another one")
    assert "used already" in Client().get(link, follow=True).text


def test_a_mistyped_address_gives_its_real_owner_nothing(
    client, as_user, host, mail_server, links_in
):
    sign_up(client, "Gus", email="stranger@example.com")
    queue.send_due()
    [link] = links_in(mail_server.wait_for("stranger@example.com"))
    member = as_user(host)
    for owner in (Client(), member):
        assert "log in as “Gus”" in owner.get(link).text
        assert owner.post(link).status_code == 403
        owner.post("/accounts/password/reset/", {"email": "stranger@example.com"})
    assert get_user(member) == host
    assert not EmailAddress.objects.get().verified
    assert Mail.objects.count() == 1


def test_the_verification_link_asks_for_the_login_and_comes_back(client, mail_server, links_in):
    sign_up(Client(), "Gus", email="gus@example.com")
    queue.send_due()
    [link] = links_in(mail_server.wait_for("gus@example.com"))
    login = link_to("/accounts/login/", client.get(link))
    client.post(client.post(login, {"login": "gus", "password": PASSWORD}).url)
    assert EmailAddress.objects.get().verified


def test_asking_for_the_link_again_always_gets_an_answer(as_user, host, mail_server):
    EmailAddress.objects.create(user=host, email="mei@example.com")
    client, again = as_user(host), {"email": "mei@example.com", "action_send": ""}
    assert "A new link is on its way" in client.post("/accounts/email/", again, follow=True).text
    assert "ask again in 3 min" in client.post("/accounts/email/", again, follow=True).text
    assert Mail.objects.count() == 1


@pytest.mark.parametrize("by_top_bar", [True, False])
def test_a_forgotten_password_leads_back_to_the_invitation(
    client, inviter, mail_server, links_in, by_top_bar
):
    path = inviter.link().path
    login = link_to("/accounts/login/", client.get(path)) if by_top_bar else f"{path}?login"
    reset = link_to("/accounts/password/reset/", client.get(login))
    sent = client.post(reset, {"email": "mei@example.com"}, follow=True)
    assert path in link_to("/accounts/login/", sent)
    queue.send_due()
    [link] = links_in(mail_server.wait_for("mei@example.com"))
    answer = Client().post(link, {"password1": "another one", "password2": "another one"})
    assert answer.url.startswith(path)


def test_no_way_back_leads_to_another_site(client):
    page = client.get("/accounts/login/?next=https://elsewhere.example/")
    assert link_to("/accounts/password/reset/", page) == "/accounts/password/reset/"


def test_with_no_mail_server_a_forgotten_password_is_for_the_admin(client):
    page = client.get("/accounts/password/reset/").text
    assert "Ask its admin" in page
    assert 'name="email"' not in page


def test_a_banned_player_is_told_so(client, host):
    User.objects.update(is_active=False)
    assert "is banned" in log_in(client, "mei", follow=True).text
    assert not get_user(client).is_authenticated


def test_a_banned_players_open_pages_say_why_until_they_log_out(as_user, host, inviter):
    client, invitation = as_user(host), inviter.link().path
    User.objects.update(is_active=False)
    for path in (invitation, "/friends/", "/accounts/signup/"):
        assert "is banned" in client.get(path, follow=True).text
    assert "is banned" in client.post(invitation, {"name": "Other"}, follow=True).text
    client.post("/accounts/logout/")
    assert client.get("/accounts/signup/").status_code == 200


def test_only_a_post_logs_out(as_user, host):
    client = as_user(host)
    client.get("/accounts/logout/")
    assert get_user(client).is_authenticated
    client.post("/accounts/logout/")
    assert not get_user(client).is_authenticated


def current_code(secret):
    return totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))


def test_a_second_factor_needs_no_verified_address(client):
    sign_up(client, "mei", email="mei@example.com")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": current_code(secret)})
    assert log_in(Client(), "mei").url == "/accounts/2fa/authenticate/"


def test_the_secret_outlasts_a_reload_and_is_used_once(as_user, host):
    client, page = as_user(host), "/accounts/2fa/totp/activate/"
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get(page).context["form"].secret
    assert client.get(page).context["form"].secret == secret
    code = current_code(secret)
    client.post(page, {"code": f"{code[:3]} {code[3:]}"})
    assert "one of your recovery codes" in log_in(Client(), "mei", follow=True).text
    passwords.remove_second_factor(host)
    assert client.get(page).context["form"].secret != secret


def test_the_admin_site_asks_for_the_second_factor(client):
    admin = User.objects.create_superuser("root", password=PASSWORD)
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(admin, secret)
    shortcut = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert shortcut.url.startswith("/accounts/login/")
    log_in(client, "root")
    assert client.get("/admin/").status_code == 302
    client.post("/accounts/2fa/authenticate/", {"code": current_code(secret)})
    assert client.get("/admin/").status_code == 200


def test_an_invitation_asks_for_the_second_factor(client, inviter, picnic, guest):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(guest, secret)
    path = inviter.link().path
    asked = client.post(path, {"login": "bo", "password": PASSWORD})
    assert guest.pk not in picnic.members
    assert client.post(asked.url, {"code": current_code(secret)}).url == path
    assert client.post(path).url == "/blanket/"
