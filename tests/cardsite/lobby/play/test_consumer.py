"""Rooms over real sockets and HTTP, as a program meets them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.harness.sockets import RoomSocket


def open_room(site, player, **options):
    return site.api(player, "POST", "rooms", {"game": "matchsticks", "options": options}).json()[
        "code"
    ]


def test_bad_frames_get_errors_and_the_socket_stays_open(site, new_player):
    player = new_player()
    with RoomSocket(site, player, open_room(site, player)) as client:
        frames = {
            "{": "malformed_json",
            "[]": "malformed_json",
            b"\x00": "malformed_json",
            '{"type": "ready"}': "invalid",
            json.dumps({"id": "x" * 65, "type": "ready"}): "invalid",
            '{"id": "a", "type": ["ready"]}': "unknown_type",
            '{"id": "a", "type": "take", "turn": 0, "count": 1e400}': "malformed_json",
        }
        for frame, code in frames.items():
            client.socket.send(frame)
            assert client.next_of("error")["code"] == code
        assert client.send("dance", id="mine") | {"message": ""} == {
            "type": "error",
            "code": "unknown_type",
            "message": "",
            "id": "mine",
        }
        assert client.send("ready", id="again") == client.send("ready", id="again")


def test_more_than_twenty_actions_a_second_are_refused(site, new_player):
    player = new_player()
    with RoomSocket(site, player, open_room(site, player)) as client:
        for _ in range(45):
            client.socket.send("{")
        codes = [client.next_of("error")["code"] for _ in range(45)]
    assert codes[:20] == ["malformed_json"] * 20
    assert "too_fast" in codes


def test_chat_that_names_a_turn_counts_once_against_its_limit(site, new_player):
    player = new_player()
    with RoomSocket(site, player, open_room(site, player)) as client:
        replies = [client.send("chat", text="hello", turn=0)["type"] for _ in range(6)]
    assert replies == ["ack"] * 6


def test_a_frame_over_4_kb_closes_the_socket(site, new_player):
    player = new_player()
    with (
        RoomSocket(site, player, open_room(site, player)) as client,
        pytest.raises(ConnectionClosed) as closed,
    ):
        client.send("chat", text="x" * 4096)
    assert closed.value.rcvd.code == 1009


def test_a_socket_needs_a_login_and_our_own_origin(site, new_player):
    player = new_player()
    code = open_room(site, player)
    cookie = {"Cookie": f"sessionid={player.session}"}
    for headers in [
        {},
        {"Authorization": "Bearer wrong"},
        cookie,
        cookie | {"Origin": "http://elsewhere.example"},
        cookie | {"Origin": "http://127.0.0.1:1"},
    ]:
        with pytest.raises(InvalidStatus):
            RoomSocket(site, player, code, headers)
    with RoomSocket(site, player, code, cookie | {"Origin": site.url}) as client:
        assert client.receive()["seat"] == 0


def test_a_stranger_is_turned_away_where_there_are_no_spectators(site, new_player):
    code, stranger = open_room(site, new_player(), spectators=False), new_player()
    response = site.api(stranger, "GET", f"rooms/{code}")
    assert (response.status_code, response.json()["code"]) == (403, "not_allowed")
    with RoomSocket(site, stranger, code) as client:
        assert client.receive()["code"] == "not_allowed"


def test_two_who_take_the_last_seat_at_once_get_one_seat(site, new_player):
    code = open_room(site, new_player())
    site.api(new_player(), "POST", f"rooms/{code}/join")
    rivals = [new_player(), new_player()]
    with ThreadPoolExecutor() as pool:
        replies = pool.map(lambda p: site.api(p, "POST", f"rooms/{code}/join").json(), rivals)
    assert {reply.get("seat") or reply["code"] for reply in replies} == {2, "room_full"}


def test_the_last_to_leave_gets_an_ack_before_the_room_closes(site, new_player):
    player = new_player()
    with RoomSocket(site, player, open_room(site, player)) as client:
        assert client.send("leave")["type"] == "ack"
        assert client.next_of("error")["code"] == "room_closed"


def test_a_program_can_play_with_no_socket(site, new_player):
    player = new_player()
    code = open_room(site, player)
    for number, kind in enumerate(["add_bot", "add_bot", "ready"]):
        action = {"id": str(number), "type": kind}
        assert site.api(player, "POST", f"rooms/{code}/actions", action).json()["type"] == "ack"
    assert site.api(player, "GET", f"rooms/{code.lower()}").json()["game"]["actions"] == ["take"]


def test_a_reload_is_not_going_offline_but_leaving_for_good_is(site, new_player):
    host, guest = new_player(), new_player()
    code = open_room(site, host)
    site.api(guest, "POST", f"rooms/{code}/join")
    with RoomSocket(site, host, code) as watcher:
        with RoomSocket(site, guest, code) as first:
            version = first.do("ready")["version"]
        with RoomSocket(site, guest, code) as second:
            assert second.receive()["version"] == version
        watcher.at(version)
        seat = watcher.until(lambda seen: not seen["seats"][1]["online"])["seats"][1]
    assert not seat["ready"]


def test_the_bench_watches_where_nobody_else_may(site, new_player):
    host, waiting = new_player(), new_player()
    code = open_room(site, host, spectators=False)
    with RoomSocket(site, host, code) as seated:
        for kind in ("add_bot", "add_bot", "ready"):
            seated.do(kind)
        action = {"id": "a", "type": "join", "bench": True}
        site.api(waiting, "POST", f"rooms/{code}/actions", action)
        with RoomSocket(site, waiting, code) as bench:
            seated.do("take", turn=1, count=2)
            seen = bench.until(lambda seen: seen["game"]["left"] <= 8)
    assert (seen["seat"], seen["bench"][0]["user_id"]) == (None, waiting.id)


def test_a_block_ends_a_spectators_socket(site, new_player):
    host, watcher = new_player(), new_player()
    with RoomSocket(site, watcher, open_room(site, host)) as client:
        client.receive()
        site.http.cookies.update({"sessionid": host.session, "cardsite_csrf": "x" * 32})
        form = {"action": "block", "csrfmiddlewaretoken": "x" * 32}
        site.http.post(f"/friends/{watcher.id}/button/", data=form)
        site.http.cookies.clear()
        assert client.next_of("error")["code"] == "not_allowed"
