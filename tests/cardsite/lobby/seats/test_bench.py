"""The bench, its rotation, and the score sheet that follows the people."""

import pytest

from cardsite.lobby.play import store
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import bench, seating
from tests.doudizhu.rooms import Room as DouDizhuRoom


@pytest.fixture
def fifth(django_user_model):
    return django_user_model.objects.create_user("fifth")


def rotate(room):
    room.wait(bench.ROTATION_SECONDS)
    return room


def test_a_program_that_asks_for_a_seat_is_still_told_that_the_room_is_full(full_room, outsider):
    assert full_room().refusal(outsider, "join") == "room_full"


def test_the_bench_has_a_limit(full_room, outsider, fifth, monkeypatch):
    monkeypatch.setattr(seating, "MOST_ON_BENCH", 1)
    assert full_room(outsider).refusal(fifth, "join", bench=True) == "room_full"


def test_the_bench_sees_the_game_and_chats_between_deals(full_room, outsider):
    room = full_room(outsider, spectators=False)
    room.do(outsider, "chat", text="hello")
    assert room.start().sees(outsider)["game"]["actions"] == []
    assert room.refusal(outsider, "chat", text="take two") == "spectator_silent"
    assert room.refusal(outsider, "take", turn=1, count=1) == "not_seated"


@pytest.mark.parametrize("people", [4, 5])
def test_in_turn_everybody_plays_as_many_deals(full_room, host, outsider, fifth, people):
    room = full_room(*[outsider, fifth][: people - 3])
    for _ in range(people):
        rotate(room.win(0))
    sheet = room.sees(host)["sheet"]
    assert [row["deals"] for row in sheet] == [3] * people
    assert sum(row["total"] for row in sheet) == 0
    assert store.replay(room.table) == room.table.state


def test_nobody_moves_and_nothing_is_dealt_until_the_result_has_been_seen(full_room, outsider):
    room = full_room(outsider).win(0).start()
    assert room.benched == [outsider]
    assert not room.sees(outsider)["in_play"]
    assert outsider in rotate(room).seated


def test_the_loser_sits_out_and_the_winner_stays(full_room, host, guest, third, outsider, fifth):
    room = rotate(full_room(outsider, fifth, rotation="loser").win(1))
    assert (room.seated, room.benched) == ([outsider, guest, fifth], [host, third])


def test_by_hand_only_the_host_swaps_even_from_the_bench(full_room, host, guest, third, outsider):
    room = rotate(full_room(outsider, rotation="host").win(0))
    assert room.benched == [outsider]
    assert room.refusal(guest, "swap", seat=0, user_id=outsider.pk) == "not_host"
    assert room.refusal(host, "swap", seat=0, user_id=guest.pk) == "not_on_bench"
    room.do(host, "swap", seat=0, user_id=outsider.pk)
    room.do(host, "swap", seat=2, user_id=host.pk)
    assert (room.seated, room.benched) == ([outsider, guest, host], [third])
    assert [seat.total for seat in room.table.seats] == [0, -1, 2]
    assert room.start().refusal(host, "swap", seat=0, user_id=third.pk) == "in_play"


def test_anyone_sits_one_out_and_then_comes_back(full_room, guest, outsider):
    room = full_room(outsider)
    room.do(guest, "sit_out")
    assert room.benched == [guest]
    assert guest in rotate(room.win(0)).seated


def test_sitting_out_in_mid_deal_waits_for_its_end(full_room, host):
    room = full_room().start()
    room.do(host, "sit_out")
    for count in (3, 3, 3, 1):
        room.move("take", count=count)
    assert rotate(room).benched == [host]
    room.do(host, "join")
    assert room.seated[0] == host


def test_a_bot_gives_way_to_a_person_but_not_in_mid_deal(open_room, host, guest, third):
    room = open_room(guest)
    room.do(host, "add_bot")
    room.start().users.append(third)
    room.do(third, "join", bench=True)
    room.connect(third)
    assert room.benched == [third]
    for count in (3, 3):
        room.move("take", count=count)
    room.wait(2)
    room.move("take", count=3)
    assert rotate(room).seated == [host, guest, third]


def test_someone_who_is_away_is_not_brought_in(full_room, outsider):
    room = full_room(outsider)
    room.disconnect(outsider)
    assert rotate(room.win(0)).benched == [outsider]


def test_a_free_seat_goes_to_the_bench_and_the_sheet_remembers_who_left(
    full_room, host, guest, outsider
):
    room = rotate(full_room(outsider, rotation="host").win(1))
    room.do(guest, "leave")
    assert room.seated[1] == outsider
    rows = [(row["name"], row["total"], row["last_seat"]) for row in room.sees(host)["sheet"]]
    assert rows == [("mei", -1, 0), ("bo", 2, 1), ("小林", -1, 2)]


def test_the_host_removes_someone_from_the_bench_at_any_time(full_room, host, outsider):
    room = full_room(outsider).start()
    room.do(host, "remove", user_id=outsider.pk)
    assert room.refusal(outsider, "join", bench=True) == "not_allowed"


def test_a_newcomer_gets_the_seat_of_a_player_who_put_the_phone_down(
    full_room, host, guest, third, outsider
):
    room = full_room().start()
    room.users.append(outsider)
    room.do(outsider, "join", bench=True)
    room.connect(outsider)
    while room.table.state.left:
        room.wait(30) if room.to_act == guest else room.move("take", count=1)
    assert rotate(room).seated == [host, outsider, third]
    assert rotate(room.win(0)).benched == [guest]


@pytest.mark.parametrize("has_bot", [False, True])
def test_someone_who_comes_during_a_match_waits_for_its_end(
    time_machine, open_room, host, guest, third, outsider, has_bot
):
    room = DouDizhuRoom(time_machine, host, *[guest, third][: 2 - has_bot], match_deals=2)
    if has_bot:
        room.do(host, "add_bot")
    room.start().users.append(outsider)
    room.do(outsider, "join", bench=True)
    room.connect(outsider)
    for deals in (1, 2):
        assert room.benched == [outsider]
        change(room.code, "test", lambda table: table.game.play_out(table))
        assert len(rotate(room).sees(host)["match"]["sheet"]) == deals
        if deals == 1:
            assert room.sees(host)["bench"][0]["waits_for_match"]
            room.start()
    assert outsider in room.seated


def test_the_score_between_the_same_players_starts_again_with_a_new_one(full_room, host, outsider):
    room = full_room(outsider, rotation="host")
    for _ in range(2):
        rotate(room.win(0))
    assert room.sees(host)["sheet"][0]["versus"] == 4
    room.do(host, "swap", seat=2, user_id=outsider.pk)
    row = room.win(0).sees(host)["sheet"][0]
    assert (row["versus"], row["total"]) == (2, 6)
