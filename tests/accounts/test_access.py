"""Pages and buttons that need a login, for someone whose login has lapsed."""

import pytest

LOGIN = {"login": "mei", "password": "a long password"}
BUTTONS = [
    "/doudizhu/practise/",
    "/blackjack/play/",
    "/lobby/doudizhu/quick/",
    "/rooms/K7QM2X/leave/",
]


@pytest.fixture(autouse=True)
def _no_guests(monkeypatch):
    monkeypatch.setenv("CARDSITE_GUESTS", "off")


def test_a_page_is_returned_to_after_logging_in(client, host):
    login = client.get("/lobby/blackjack/new/?from=here").url
    assert client.post(login, LOGIN).url == "/lobby/blackjack/new/?from=here"


@pytest.mark.parametrize("button", BUTTONS)
def test_a_button_leads_back_to_its_page_after_logging_in(client, host, button):
    login = client.post(button, headers={"Referer": "http://testserver/friends/"}).url
    assert client.post(login, LOGIN, follow=True).redirect_chain == [("/friends/", 302)]


@pytest.mark.parametrize("referrer", ["", "https://elsewhere.example/friends/", "http://["])
def test_a_button_on_an_unknown_page_leads_to_the_lobby(client, host, referrer):
    login = client.post(BUTTONS[0], headers={"Referer": referrer}).url
    assert client.post(login, LOGIN).url == "/lobby/"


def test_a_fragment_never_swaps_the_login_page_in(client):
    headers = {"HX-Request": "true", "Referer": "http://testserver/friends/"}
    assert client.get("/inbox/", headers=headers).status_code == 204
    pressed = client.post("/friends/ask/", headers=headers)
    assert pressed["HX-Redirect"] == "/accounts/login/?next=/friends/"
