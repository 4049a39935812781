"""Cookies have this site's names, and what 0.2.0 stored under Django's still counts."""

from django.contrib.sessions.models import Session
from django.test import Client

from accounts import guests


def test_every_cookie_has_a_name_of_the_sites_own(client, db):
    client.get("/accounts/signup/")
    client.post("/i18n/setlang/", {"language": "zh-hans"})
    client.post("/accounts/signup/", {"username": "mei", "password1": "a long password"})
    assert len(client.cookies) >= 3
    assert [name for name in client.cookies if not name.startswith("cardsite_")] == []


def test_another_sites_cookie_locks_no_guest_out(client, db):
    client.force_login(guests.create("Gus"))
    client.cookies["sessionid"] = "a" * 32
    assert "Gus" in client.get("/accounts/settings/").text
    assert client.cookies["sessionid"].value == "a" * 32


def test_another_sites_cookie_makes_no_session(client, db):
    client.cookies["sessionid"] = "a" * 32
    assert client.get("/accounts/login/").status_code == 200
    assert not Session.objects.exists()
    assert client.cookies["sessionid"].value == "a" * 32


def test_a_login_and_a_language_under_the_old_names_move_to_the_new(client, db):
    client.force_login(guests.create("Gus"))
    old = Client()
    old.cookies.load({"sessionid": client.session.session_key, "django_language": "zh-hans"})
    assert "Gus" in old.get("/accounts/settings/").text
    old.cookies.load({"sessionid": "b" * 32, "django_language": "en"})
    page = old.get("/accounts/settings/").text
    assert "Gus" in page
    assert 'lang="zh-hans"' in page
