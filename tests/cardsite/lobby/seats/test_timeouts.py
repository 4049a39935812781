"""Nobody can hold up a room for good, and an outage costs nobody their place."""

import pytest

from cardsite.lobby.policies import HURRY_SECONDS, PRIVATE

STALL_SECONDS = PRIVATE.patience


def test_the_last_to_get_ready_in_public_has_30_seconds_then_loses_the_seat(
    full_room, host, guest, third
):
    room = full_room(public=True)
    room.wait(600)
    room.do(guest, "ready")
    room.do(third, "ready")
    assert (room.sees(host)["seconds_left"], room.sees(host)["awaited"]) == (30, [0])
    room.wait(29)
    assert room.seated[0] == host
    room.wait(1)
    assert (room.seated, room.table.host_id) == ([None, guest, third], guest.pk)


def test_two_idle_players_in_public_lose_their_seats_together(full_room, third):
    room = full_room(public=True)
    room.do(third, "ready")
    room.wait(30)
    assert room.seated == [None, None, third]


def test_bots_alone_hurry_nobody(open_room, host):
    room = open_room(public=True)
    room.do(host, "add_bot")
    room.do(host, "add_bot")
    assert room.table.timer is None


def test_anyone_in_a_public_room_may_add_a_bot(open_room, guest):
    room = open_room(guest, public=True)
    room.do(guest, "add_bot")
    assert room.table.seats[2].bot == "normal"


def test_friends_may_put_an_idle_host_on_the_bench_and_go_on(full_room, host, guest, third):
    room = full_room()
    room.do(guest, "ready")
    room.do(third, "ready")
    assert room.refusal(guest, "hurry") == "not_stalled"
    room.wait(STALL_SECONDS)
    assert room.sees(guest)["stalled"]
    room.do(guest, "hurry")
    assert room.sees(host)["seconds_left"] == HURRY_SECONDS
    room.wait(HURRY_SECONDS)
    assert (room.benched, room.table.host_id) == ([host], guest.pk)
    room.do(guest, "add_bot")
    assert room.sees(guest)["in_play"]


def test_a_friend_may_add_a_bot_once_the_host_has_kept_them_waiting(open_room, guest):
    room = open_room(guest)
    room.do(guest, "ready")
    assert room.refusal(guest, "add_bot") == "not_host"
    room.wait(STALL_SECONDS)
    room.do(guest, "add_bot")
    assert all(room.table.seats)


def test_with_no_clock_the_others_may_start_one(full_room, host, guest):
    room = full_room(turn_seconds=None).start()
    room.wait(3600)
    assert (room.table.state.left, room.sees(guest)["stalled"]) == (10, True)
    room.do(guest, "hurry")
    room.wait(HURRY_SECONDS)
    assert (room.table.state.left, room.table.seats[0].auto) == (9, True)
    assert (room.sees(host)["stalled"], room.sees(host)["seconds_left"]) == (False, None)


def test_a_move_ends_a_clock_that_the_others_started(full_room, guest):
    room = full_room(turn_seconds=None).start()
    room.wait(STALL_SECONDS)
    room.do(guest, "hurry")
    room.move("take", count=1)
    room.wait(HURRY_SECONDS)
    assert room.table.state.left == 9


def test_hours_when_the_site_was_down_do_not_count_towards_closing(full_room):
    room = full_room().start()
    room.disconnect(*room.users)
    room.wait(10 * 3600)
    for _ in range(2):
        room.stop_server_for(30 * 3600)
        room.sweep()
    room.wait(14 * 3600 - 1)
    assert room.table.state.left == 10
    room.wait(1)
    assert room.table.closed


def test_an_outage_does_not_cost_the_host_the_room(full_room, host):
    room = full_room()
    room.disconnect(host)
    room.stop_server_for(600)
    room.sweep()
    assert room.table.host_id == host.pk


@pytest.mark.parametrize("is_public", [False, True])
def test_whoever_takes_a_seat_that_the_clock_freed_has_a_whole_wait(
    full_room, host, guest, third, outsider, is_public
):
    room = full_room(outsider, public=is_public)
    room.do(guest, "ready")
    room.do(third, "ready")
    if not is_public:
        room.wait(STALL_SECONDS)
        room.do(guest, "hurry")
    room.wait(30)
    room.wait(29)
    assert room.seated == [outsider, guest, third]
    assert room.sees(outsider)["seconds_left"] == (1 if is_public else None)
    assert "not ready in time" in room.sees(host)["notices"][0]["text"]["en"]


@pytest.mark.parametrize("is_public", [False, True])
def test_with_no_clock_a_closed_page_is_waited_for_until_someone_starts_one(
    full_room, host, guest, is_public
):
    room = full_room(turn_seconds=None, public=is_public).start()
    room.disconnect(host)
    for _ in range(5):
        room.wait(3600)
    assert room.table.state.left == 10
    room.do(guest, "hurry")
    room.wait(HURRY_SECONDS)
    assert room.table.state.left == 9


def test_bots_are_fast_once_everybody_at_the_table_has_asked(open_room, host, guest):
    room = open_room(guest)
    room.do(host, "add_bot")
    room.start().move("take", count=1)
    room.move("take", count=1)
    usual = room.table.timer.wait.seconds
    room.do(host, "fast_bots")
    assert room.table.timer.wait.seconds == usual
    room.do(guest, "fast_bots")
    assert room.table.timer.wait.seconds < usual / 5
