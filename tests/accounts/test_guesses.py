"""Limits stop guessing at one name, and let in a club that shares one network address."""

from datetime import UTC, datetime

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.auth import guesses, passwords, signup
from accounts.models import User
from cards_core import Refusal
from tests.accounts.test_signup import PASSWORD, log_in, sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _one_window(time_machine):
    time_machine.move_to(datetime(2030, 1, 1, 12, 0, 10, tzinfo=UTC), tick=False)


def test_guesses_are_limited_whatever_the_spelling_and_the_host_header(client, host):
    for number, spelling in enumerate(["mei", "MEI", "ｍei", "Mei ", "mｅi\ufe0f"]):
        log_in(client, spelling, "wrong", headers={"Host": f"host{number}.example"})
    assert "Try again in 5 min" in log_in(client, "mei").text


def test_a_reset_lifts_the_lockout(client, host):
    for _ in range(6):
        log_in(client, "mei", "wrong")
    client.post(
        passwords.reset_link(host), {"password1": "another one", "password2": "another one"}
    )
    assert log_in(Client(), "mei", "another one").status_code == 302


def test_a_right_guess_among_many_sent_at_once_learns_nothing(rf, host):
    def check_while_others_fail():
        for _ in range(5):
            guesses.attempt(rf.post("/"), "mei", lambda: None)
        return host

    with pytest.raises(Refusal, match="too_many_passwords"):
        guesses.attempt(rf.post("/"), "mei", check_while_others_fail)


def test_sixty_people_at_one_address_may_each_mistype_twice(rf, client, host):
    for number in range(60):
        for found in (None, None, host):
            assert guesses.attempt(rf.post("/"), f"player{number}", lambda f=found: f) == found
    log_in(client, "mei", PASSWORD)
    assert get_user(client) == host


def test_sign_ups_from_one_address_stop_only_past_a_clubs_needs(client):
    for _ in range(signup.SIGNUPS.times - 30):
        signup.SIGNUPS.spend("127.0.0.1")
    answers = [sign_up(Client(), f"player{number}") for number in range(31)]
    assert User.objects.count() == 30
    assert answers[-1].status_code == 429
    assert "Try again in 2 min" in answers[-1].text
