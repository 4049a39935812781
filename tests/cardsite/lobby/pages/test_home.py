"""The home page: what waits, Today, the box for codes, and games that are off."""

import pytest

from accounts import friends
from accounts.invitations.sending import Inviter
from accounts.logins import Caller
from accounts.models import User
from cardsite.lobby.models import Room
from cardsite.lobby.pages import home_items
from cardsite.lobby.pages.home_items import Today, Waiting
from cardsite.lobby.play import codes, rooms
from doudizhu.events.models import Event

pytestmark = pytest.mark.django_db


@pytest.fixture
def event(client, host):
    client.force_login(host)
    client.post("/api/v1/doudizhu/events", {"name": "Friday"}, content_type="application/json")
    client.logout()
    return Event.objects.get()


@pytest.mark.parametrize("path", ["/", "/lobby/", "/doudizhu/"])
def test_a_stranger_and_a_member_get_the_same_page(client, host, open_room, path):
    open_room(public=True)
    strangers = client.get(path, follow=True).text
    assert not User.objects.filter(is_guest=True).exists()
    assert "Sit down" in strangers
    client.force_login(host)
    for page in (strangers, client.get(path, follow=True).text):
        assert 'id="play-now"' in page
        assert "Have a code?" in page


def test_tables_with_people_come_first_then_invitations_then_the_apps_items(
    client, host, outsider, open_room, full_room, monkeypatch
):
    evening = Waiting("Friday cards", "", "/clubs/", "Open", "calendar")
    monkeypatch.setattr(home_items, "waiting_sources", [("doudizhu", lambda user: [evening])])
    shared, alone = full_room().start(), open_room()
    friends_room = rooms.open_room(Caller.of(outsider), "matchsticks", {})
    friends.ask(host, outsider)
    friends.ask(outsider, host)
    Inviter(outsider, "room", friends_room.code).invite_friend(host)
    client.force_login(host)
    context = client.get("/").context
    first, invitation, third = context["waiting"]
    assert (first.url, third.url) == (f"/rooms/{shared.code}/", f"/rooms/{alone.code}/")
    assert context["more_waiting"] == [evening]
    assert client.post(invitation.url).url == f"/rooms/{friends_room.code}/"


def test_a_game_that_is_off_leaves_no_trace(client, host, open_room, monkeypatch):
    today = Today("Puzzle", "Not begun", "/doudizhu/puzzles/", "puzzle")
    monkeypatch.setattr(home_items, "today_sources", {1: ("doudizhu", lambda user: today)})
    client.force_login(host)
    assert "Not begun" in client.get("/").text
    room = client.post("/lobby/doudizhu/quick/").url.partition("#")[0]
    monkeypatch.setenv("CARDSITE_GAMES_OFF", "doudizhu,slots")
    page = client.get("/").text
    assert "/blackjack/" in page
    assert [trace for trace in ("doudizhu", "/clubs/", "/slots/", room) if trace in page] == []
    for path in (room, f"{room}watch/", "/lobby/doudizhu/new/"):
        assert "turned that game off" in client.get(path).text


def test_the_box_takes_any_code_from_a_stranger(client, event, open_room, monkeypatch):
    room = open_room()
    cases = {
        f" {event.code[:3].lower()}-{event.code[3:]} ": event.get_absolute_url(),
        f"https://cards.example/doudizhu/events/{event.code}/tv/": event.get_absolute_url(),
        f"房间号：{room.code}，快来": f"/rooms/{room.code}/",
        "Come and play! http://testserver/i/abc-DEF/ See you": "/i/abc-DEF/",
        "http://testserver//example.com/": "/lobby/",
        "http://example.com/i/abc-DEF/": "/lobby/",
    }
    assert {typed: client.post("/lobby/join/", {"code": typed}).url for typed in cases} == cases
    assert not User.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("Room k7qm2x THANKS", "K7QM2X"),
        ("KWQMZX guests welcome", "KWQMZX"),
        ("cards.example/doudizhu/events/kwqmzx/", "KWQMZX"),
    ],
)
def test_a_word_in_a_message_is_not_taken_for_its_code(typed, code):
    assert codes.tidy(typed) == code


def test_a_new_code_is_none_that_any_kind_has(event, open_room, monkeypatch):
    open_room()
    letters = iter(event.code + Room.objects.get().code + "K7QM2X")
    monkeypatch.setattr(codes.secrets, "choice", lambda _alphabet: next(letters))
    assert codes.new() == "K7QM2X"


def test_a_strangers_guesses_are_limited_across_all_kinds(client, event):
    for _ in range(60):
        client.post("/lobby/join/", {"code": "NOSUCH"})
        client.cookies.clear()
    assert "Too many wrong" in client.post("/lobby/join/", {"code": event.code}, follow=True).text
