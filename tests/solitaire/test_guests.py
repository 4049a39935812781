"""Guests' games: kept on signing up or logging in, pruned when idle, and kept by an upgrade."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.data import pruning
from accounts.models import User
from solitaire import games
from solitaire.models import Best, Deal, Game
from tests.solitaire.playing import finish, send, start

PASSWORD = "a long password"


def log_in(client, name):
    return client.post("/accounts/login/", {"login": name, "password": PASSWORD}, follow=True)


def take(client, game):
    return start(client, f"/solitaire/challenge/{game.code}/")


def test_signing_up_keeps_a_guests_games_but_off_the_boards(client):
    done, begun = finish(client, start(client)), start(client)
    someone_elses = start(Client())
    client.post("/accounts/signup/", {"username": "lan", "password1": PASSWORD})
    assert set(Game.objects.filter(user__username="lan")) == {done, begun}
    assert send(client, someone_elses, "place", turn=0, square=0).status_code == 403
    finish(client, begun)
    assert not Best.objects.exists()


def test_logging_in_brings_no_second_game_of_a_deal_and_says_so(client, mei, host):
    own = finish(mei, start(mei))
    finish(client, take(client, own))
    other = start(client)
    assert "1 Solitaire game was not kept" in log_in(client, "mei").text
    assert set(Game.objects.all()) == set(Game.objects.of(host)) == {own, other}


def test_a_guests_finished_game_replaces_the_accounts_unfinished_one(client, mei, bo, host):
    challenge = finish(bo, start(bo))
    take(mei, challenge)
    finished = finish(client, take(client, challenge))
    assert "not kept" not in log_in(client, "mei").text
    assert list(Game.objects.of(host)) == [finished]


def test_pruning_takes_only_guests_who_stopped_playing(client, mei):
    gone = Client()
    challenged, _alone = finish(gone, start(gone)), start(gone)
    answer, old = take(mei, challenged), start(client)
    long_ago = timezone.now() - timedelta(days=31)
    User.objects.update(date_joined=long_ago, last_login=long_ago)
    fresh = start(client)
    pruning.prune()
    assert set(Game.objects.all()) == {answer, old, fresh}
    assert Deal.objects.count() == 3


def test_with_guests_off_a_stranger_is_asked_to_log_in(client, monkeypatch):
    monkeypatch.setenv("CARDSITE_GUESTS", "off")
    assert client.post("/solitaire/new/").url.startswith("/accounts/login/")


@pytest.fixture
def early_game(client):
    """As the migration leaves a visitor's game, with ``client`` holding their cookie."""
    game = games.start(guests.create(), "classic")
    Game.objects.update(guest="the secret")
    session = client.session
    session["solitaire_guest"] = "the secret"
    session.save()
    return game


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_an_early_visitors_cookie_still_reaches_their_game(client, early_game, monkeypatch, mode):
    monkeypatch.setenv("CARDSITE_SIGNUP", mode)
    assert early_game.code in client.get("/solitaire/").text
    assert send(client, early_game, "place", turn=0, square=0).status_code == 200
    assert send(Client(), early_game, "place", turn=1, square=1).status_code == 403
    assert (get_user(client) == early_game.user) == (mode == "open")


def test_an_early_visitor_who_logs_in_first_keeps_their_game(client, early_game, host):
    log_in(client, "mei")
    assert list(Game.objects.of(host)) == [early_game]
    assert not User.objects.filter(is_guest=True).exists()
