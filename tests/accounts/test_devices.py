"""Continue on another device."""

import re
from datetime import timedelta

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.models import User


def new_link(client, **form):
    page = client.post("/accounts/continue/", form).text
    return re.search(r'data-copy="http://[^/]+([^"]+)"', page)[1]


@pytest.fixture
def gus(db):
    return guests.create("Gus")


def test_a_guests_link_works_once_and_only_when_confirmed(as_user, gus):
    first, second, third = as_user(gus), Client(), Client()
    link = new_link(first, next="/friends/")
    assert "Continue as Gus?" in second.get(link).text
    assert not get_user(second).is_authenticated
    assert first.post(link).status_code == 302
    assert second.post(link).url == "/friends/"
    assert get_user(first) == get_user(second) == gus
    assert third.post(link).status_code == 410


@pytest.mark.parametrize("ending", ["time", "logout", "password", "ban", "another link"])
def test_a_link_ends(as_user, host, client, time_machine, ending):
    maker = as_user(host)
    link = new_link(maker)
    match ending:
        case "time":
            time_machine.move_to(timezone.now() + timedelta(minutes=10, seconds=1))
        case "logout":
            maker.post("/accounts/logout/")
        case "password":
            host.set_password("another long password")
            host.save()
        case "ban":
            User.objects.filter(pk=host.pk).update(is_active=False)
        case "another link":
            new_link(maker)
    assert client.post(link).status_code == 410
    assert not get_user(client).is_authenticated


def test_a_link_does_not_get_round_the_second_factor(as_user, host, client):
    totp.TOTP.activate(host, totp.generate_totp_secret())
    assert client.post(new_link(as_user(host))).url == "/accounts/2fa/authenticate/"
    assert not get_user(client).is_authenticated


def test_a_guest_of_the_other_browser_is_told_and_then_merged(as_user, gus):
    other = as_user(guests.create("Gus"))
    link = new_link(as_user(gus))
    assert "as Gus 2 will move to Gus" in other.get(link).text
    other.post(link)
    assert list(User.objects.all()) == [get_user(other)] == [gus]
