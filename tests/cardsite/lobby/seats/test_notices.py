"""A player is told what a room did to them, wherever they next look."""

import json

import pytest

from cards_core import Refusal
from cardsite.lobby.models import ChatReport, Room
from cardsite.lobby.play import chat, snapshots


def codes(snapshot):
    return [notice["code"] for notice in snapshot["notices"]]


def test_a_notice_is_its_players_own_and_stays_until_they_act(full_room, host, guest):
    room = full_room().start()
    room.wait(30)
    room.disconnect(host)
    room.connect(host)
    room.do(host, "fast_bots")
    over_socket = json.loads(snapshots.pick(snapshots.for_everyone(room.table), host.pk))
    assert over_socket == room.sees(host)
    assert (codes(over_socket), codes(room.sees(guest))) == (["timeout"], [])
    assert set(over_socket["notices"][0]["text"]) == {"en", "zh-hans"}
    room.do(host, "dismiss")
    assert codes(room.sees(host)) == []


def test_an_admins_closing_is_told_on_the_page_the_api_and_the_socket(
    full_room, client, admin_client, host
):
    room = full_room().start()
    chosen = {"action": "close", "_selected_action": Room.objects.get().pk}
    admin_client.post("/admin/lobby/room/", chosen)
    client.force_login(host)
    assert "An admin has closed this room." in client.get(f"/rooms/{room.code}/", follow=True).text
    assert codes(client.get(f"/api/v1/rooms/{room.code}").json()) == ["closed"]
    with pytest.raises(Refusal, match="room_closed") as raised:
        snapshots.pick(snapshots.for_everyone(room.table), host.pk)
    assert codes(raised.value.fields) == ["closed"]


def test_someone_who_lost_a_public_seat_learns_why_on_coming_back(full_room, client, guest):
    room = full_room(public=True)
    room.disconnect(guest)
    room.wait(60)
    client.force_login(guest)
    assert "You were away while others waited" in client.get(f"/rooms/{room.code}/").text


def test_a_reported_phrase_is_shown_in_words(full_room, admin_client, host, guest):
    room = full_room()
    room.do(guest, "chat", phrase="hurry")
    room.do(host, "report", line=chat.recent(room.table, host.pk)[0]["id"])
    assert "Quick phrase: Your turn, when" in admin_client.get("/admin/lobby/chatreport/").text
    assert ChatReport.objects.get().text.startswith("Your turn, when")
