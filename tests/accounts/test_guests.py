"""Guests: how they come, what they may not do, and how they become members or are pruned."""

from dataclasses import replace
from datetime import timedelta

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.conf import settings
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import friends, guests, relations, signals
from accounts.data import pruning
from accounts.invitations.sending import Inviter
from accounts.models import ApiToken, Invitation, Mail, User
from tests.accounts.test_signup import PASSWORD, current_code, log_in, sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def lan(client, inviter):
    """A guest who has joined the picnic in ``client``."""
    assert client.post(inviter.link().path, {"name": " Lan "}).url == "/blanket/"
    return get_user(client)


def test_an_invitation_seats_a_stranger_who_types_a_name(lan, picnic):
    assert (lan.username, lan.is_guest, lan.has_usable_password()) == ("Lan", True, False)
    assert lan.pk in picnic.members


def test_opening_an_invitation_makes_nobody_and_offers_all_three_ways(client, inviter):
    path = inviter.link().path
    for query, field in [("", "name"), ("?signup", "password1"), ("?login", "login")]:
        assert f'name="{field}"' in client.get(path + query).text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ＭEI\ufe0f", "is taken"), ("\u3164", "required"), ("<b>", "letters"), ("x" * 31, "at most")],
)
def test_a_guest_needs_a_name_that_is_no_members(client, inviter, name, cause):
    assert cause in client.post(inviter.link().path, {"name": name}).text
    assert not User.objects.filter(is_guest=True).exists()


def test_guests_of_one_name_are_numbered():
    assert [guests.create("Lan").username for _ in range(3)] == ["Lan", "Lan 2", "Lan 3"]
    assert len({guests.create("x" * 30).username for _ in range(12)}) == 12


def test_sixty_guests_get_in_from_one_address(client, rf):
    for _ in range(60):
        request = rf.post("/")
        request.session = Client().session
        assert guests.admit(request).username.startswith("Guest ")


@pytest.mark.parametrize(
    ("setting", "value"), [("CARDSITE_GUESTS", "off"), ("CARDSITE_SIGNUP", "invitation")]
)
def test_with_guests_off_none_is_made_or_let_back_in(
    client, lan, inviter, monkeypatch, setting, value
):
    monkeypatch.setenv(setting, value)
    assert "Sign up and join" in Client().post(inviter.link().path, {"name": "Other"}).text
    assert User.objects.filter(is_guest=True).get() == lan
    assert client.get("/friends/").url.startswith("/accounts/login/")


def test_a_guest_has_no_tokens_mail_or_password_pages(client, lan):
    assert client.post("/accounts/tokens/").status_code == 403
    for form in ({"addresses": "ann@example.com"}, {"email": "lan@example.com"}):
        assert "Guests cannot" in client.post("/invite/picnic/park/mail/", form).text
    for page in ("email", "password/set", "password/change", "2fa/totp/activate"):
        assert client.post(f"/accounts/{page}/").url.startswith("/accounts/signup/")
    assert not ApiToken.objects.exists()
    assert not Mail.objects.exists()
    assert "Keep my games" in client.get(lan.get_absolute_url()).text


@pytest.mark.parametrize("name", ["Lan", "Lan Hua"])
def test_keep_my_games_makes_the_same_user_a_member(client, lan, name):
    changed = []

    def note(user, **_):
        changed.append(user)

    signals.user_changed.connect(note)
    assert 'value="Lan"' in client.get("/accounts/signup/").text
    guests_cookie = client.session.session_key
    assert sign_up(client, name, next="/blanket/", email="lan@example.com").url == "/blanket/"
    member = get_user(client)
    assert (member.pk, member.username, member.is_guest) == (lan.pk, name, False)
    assert changed == [member]
    assert client.session.session_key != guests_cookie
    assert log_in(Client(), name).status_code == 302


def test_logging_in_brings_what_it_can_and_names_the_rest(client, lan, guest, third, monkeypatch):
    moved = []

    def move(*pair):
        moved.append([user.pk for user in pair])
        return ["One game stayed behind."]

    more = replace(relations.declared[0], login=move)
    monkeypatch.setattr(relations, "declared", [*relations.declared, more])
    friends.block(third, lan)
    link = Inviter(lan, "picnic", "park").link()
    assert "not correct" in log_in(client, "bo", "wrong").text
    assert get_user(client) == lan
    assert "One game stayed behind." in log_in(client, "bo", follow=True).text
    assert moved == [[lan.pk, guest.pk]]
    assert not User.objects.filter(is_guest=True).exists()
    assert friends.is_blocked(guest.pk, third.pk)
    assert Invitation.objects.pending().get(pk=link.pk).sender == guest


def test_a_guest_stays_one_until_the_second_factor_is_given(client, lan, guest):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(guest, secret)
    log_in(client, "bo")
    client.post("/accounts/login/cancel/")
    assert get_user(client) == lan
    client.post(log_in(client, "bo", PASSWORD).url, {"code": current_code(secret)})
    assert get_user(client) == guest
    assert not User.objects.filter(is_guest=True).exists()


def test_a_guest_can_delete_themselves_without_a_password(client, lan):
    client.post("/accounts/delete/", {"name": "lan"})
    assert not User.objects.filter(is_guest=True).exists()


def test_only_guests_idle_for_thirty_days_are_pruned(client, lan, host):
    guests.create("Idle")
    long_ago = timezone.now() - timedelta(days=31)
    User.objects.update(date_joined=long_ago, last_login=long_ago)
    assert settings.SESSION_COOKIE_NAME in client.get("/friends/").cookies
    pruning.prune()
    assert set(User.objects.all()) == {host, lan}


def test_the_login_page_lets_a_stranger_go_on_as_a_guest(client, db):
    assert "Continue as a guest" in client.get("/friends/", follow=True).text
    assert client.post("/accounts/guest/", {"next": "/friends/"}).url == "/friends/"
    assert get_user(client).is_guest


def test_a_guests_only_key_outlasts_a_members_login(client, db, time_machine):
    client.post("/accounts/guest/")
    time_machine.move_to(timezone.now() + timedelta(days=200))
    assert get_user(client).is_guest
