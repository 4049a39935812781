"""Whatever goes wrong, a program gets the JSON error and a person gets a page."""

import pytest
from django.db import OperationalError
from django.test import Client

from accounts.models import ApiToken
from cardsite.lib import logs
from cardsite.lobby.play import rooms


@pytest.fixture
def program(client, host):
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {ApiToken.issue(host)}"
    client.raise_request_exception = False
    return client


def error_of(response):
    body = response.json()
    assert body.keys() == {"type", "code", "message"}
    assert body["type"] == "error"
    return response.status_code, body["code"]


def fail_with(monkeypatch, error):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(rooms, "look", fail)
    monkeypatch.setattr(rooms, "open_room", fail)


@pytest.mark.parametrize("path", ["/api/", "/api/v1/", "/api/v1/nothing", "/api/v2/rooms"])
def test_an_unknown_route(program, path):
    assert error_of(program.get(path)) == (404, "not_found")
    assert error_of(program.post(path)) == (404, "not_found")


def test_a_wrong_method_is_told_the_right_one(program):
    response = program.delete("/api/v1/rooms")
    assert error_of(response) == (405, "method_not_allowed")
    assert response["Allow"] == "POST"


def test_a_large_body(program):
    response = program.post("/api/v1/rooms", {"game": "x" * 70_000}, "application/json")
    assert error_of(response) == (413, "too_large")


def test_too_many_parameters(program):
    response = program.get("/api/v1/blackjack/hand-value?" + "a=1&" * 2000)
    assert error_of(response) == (400, "bad_request")


def test_a_bug_is_logged_and_not_shown(program, monkeypatch, caplog):
    fail_with(monkeypatch, KeyError("the shoe"))
    response = program.get("/api/v1/rooms/K7QM2X")
    assert error_of(response) == (500, "server_error")
    assert "the shoe" not in response.text
    assert "the shoe" in caplog.text


@pytest.mark.parametrize(("error", "status"), [(KeyError(), 500), (OperationalError("down"), 503)])
def test_a_page_that_fails_says_so(client, host, monkeypatch, error, status):
    fail_with(monkeypatch, error)
    client.force_login(host)
    client.raise_request_exception = False
    response = client.post("/blackjack/play/")
    assert response.status_code == status
    assert "Your games are saved" in response.text


def test_a_large_form_gets_a_page(client, db):
    response = client.post("/accounts/login/", {"login": "x" * 70_000})
    assert response.status_code == 413
    assert "That request is too large." in response.text


def test_another_host_name_is_told_the_address_but_may_check_health(client, db, settings):
    settings.CARDSITE_URL = "http://cards.example.com"
    settings.ALLOWED_HOSTS = ["cards.example.com"]
    elsewhere = {"Host": "10.0.0.7:8000"}
    page = client.get("/lobby/", headers=elsewhere)
    assert page.status_code == 400
    assert "address is http://cards.example.com/" in page.text
    assert error_of(client.get("/api/v1/rooms/A", headers=elsewhere)) == (400, "wrong_host")
    assert client.get("/healthz", headers=elsewhere).status_code == 200


@pytest.mark.parametrize(
    ("headers", "is_named"),
    [
        ({"Host": "cards.example.com"}, True),
        ({"Sec-Fetch-Site": "same-origin"}, True),
        ({"Sec-Fetch-Site": "cross-site"}, False),
    ],
)
def test_a_proxy_that_the_site_was_not_told_of_is_named(db, caplog, monkeypatch, headers, is_named):
    monkeypatch.setattr(logs, "_warned_at", {})
    headers = headers | {"Origin": "https://cards.example.com"}
    page = Client(enforce_csrf_checks=True).post("/accounts/login/", headers=headers)
    assert page.status_code == 403
    assert ("CARDSITE_URL=https://cards.example.com" in page.text) == is_named
    assert ("CARDSITE_URL" in caplog.text) == is_named
