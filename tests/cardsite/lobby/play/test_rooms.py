"""Opening rooms, retries, hosts, absences, spectators and chat."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone, translation

from accounts import friends, presence
from accounts.logins import Caller
from accounts.models import Lease
from cards_core import Refusal
from cardsite.live import database
from cardsite.lobby import pruning
from cardsite.lobby.models import ChatReport, Move, Room
from cardsite.lobby.pages import listing, open_rooms
from cardsite.lobby.play import chat, clock, codes, rooms
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import seating


def test_the_same_key_opens_one_room(host, guest):
    first = rooms.open_room(Caller.of(host), "matchsticks", {}, "key")
    assert rooms.open_room(Caller.of(host), "matchsticks", {}, "key").code == first.code
    assert rooms.open_room(Caller.of(guest), "matchsticks", {}, "key").code != first.code
    with pytest.raises(Refusal, match="id_reused"):
        rooms.open_room(Caller.of(host), "matchsticks", {"public": True}, "key")


def test_a_code_is_never_used_again(host, monkeypatch):
    drawn = iter(["AAAAAA", "AAAAAA", "BBBBBB"])
    monkeypatch.setattr(codes, "new", drawn.__next__)
    change(rooms.open_room(Caller.of(host), "matchsticks", {}).code, "close", seating.close)
    Room.objects.update(closed_at=timezone.now() - timedelta(days=31))
    pruning.prune()
    assert not Move.objects.exists()
    assert rooms.open_room(Caller.of(host), "matchsticks", {}).code == "BBBBBB"
    with pytest.raises(Refusal, match="room_closed"):
        rooms.look("AAAAAA", Caller.of(host))


def test_pruning_goes_in_batches_and_finishes_after_a_crash(full_room, monkeypatch):
    change(full_room().code, "close", seating.close)
    Room.objects.update(closed_at=timezone.now() - timedelta(days=31))
    moves = Move.objects.count()
    monkeypatch.setattr(database, "ROWS_AT_ONCE", 2)

    def write_then_crash(work):
        work()
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(database, "write_from_thread", write_then_crash)
        pruning.prune()
    assert Move.objects.count() == moves - 2 > 0
    pruning.prune()
    assert (Move.objects.count(), Room.objects.get().document) == (0, "")


def test_a_due_room_is_claimed_once(open_room):
    code = open_room().code
    Room.objects.update(wake_at=1)
    assert [clock.claim([code]), clock.claim([code])] == [[code], []]


def test_a_due_room_is_first_left_to_the_process_that_has_its_sockets(open_room, host, monkeypatch):
    room = open_room()
    ours, theirs = (Lease.objects.create(renewed_at=timezone.now()).pk for _ in range(2))
    presence.arrive(host.pk, room.code, theirs, presence.new_id())
    Room.objects.update(wake_at=room.table.now)

    def seen_by(lease):
        monkeypatch.setattr(presence, "lease_id", lambda: lease)
        return clock.due_rooms()

    assert [seen_by(ours), seen_by(theirs)] == [[], [room.code]]
    room.stop_server_for(1)
    assert seen_by(ours) == [room.code]


def test_a_row_of_the_open_rooms_is_drawn_once_for_all_and_follows_the_room(
    open_room, guest, third, outsider
):
    room = open_room(public=True)
    (row,) = open_rooms.for_user(outsider.pk)
    assert open_rooms.for_user(third.pk)[0] is row
    room.do(guest, "join")
    assert "2/3" in open_rooms.for_user(outsider.pk)[0].html
    with translation.override("zh-hans"):
        assert "观战" in open_rooms.for_user(outsider.pk)[0].html


@pytest.mark.parametrize(
    "options", [{"turn_seconds": 4}, {"turn_seconds": 301}, {"turn_seconds": "30"}, {"nonsense": 1}]
)
def test_a_wrong_option_is_named(host, options):
    with pytest.raises(Refusal) as raised:
        rooms.open_room(Caller.of(host), "matchsticks", options)
    assert raised.value.params["field"] in options


@pytest.mark.parametrize(
    "typed", ["k7qm2x", " K7Q-M2X ", "ｋ７ｑｍ２ｘ", "http://a.example/rooms/K7QM2X/watch/"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert codes.tidy(typed) == "K7QM2X"


def test_guessing_codes_is_limited_but_a_seat_stays_reachable(open_room, host, outsider):
    room = open_room()
    for user in (host, outsider):
        for _ in range(20):
            with pytest.raises(Refusal, match="room_not_found"):
                codes.look_up("NOSUCH", user.pk)
    with pytest.raises(Refusal, match="too_many_guesses"):
        codes.look_up(room.code, outsider.pk)
    assert codes.look_up(room.code, host.pk).code == room.code


def test_the_host_removes_a_player_for_good(full_room, host, guest, third):
    room = full_room()
    assert room.refusal(guest, "remove", seat=2) == "not_host"
    room.do(host, "remove", seat=2)
    assert room.refusal(third, "join") == "not_allowed"
    with pytest.raises(Refusal, match="not_allowed"):
        room.sees(third)


def test_the_last_person_to_leave_closes_the_room(open_room, host):
    room = open_room()
    room.do(host, "add_bot")
    room.do(host, "leave")
    assert Room.objects.get().status == "closed"
    assert listing.own_rooms(host.pk) == []


def test_a_private_room_keeps_its_seats_for_a_day(full_room):
    room = full_room()
    room.disconnect(*room.users)
    room.wait(24 * 3600 - 1)
    assert all(room.table.seats)
    room.wait(1)
    assert room.table.closed


def test_a_public_room_is_listed_only_while_someone_is_in_it(open_room, host, outsider):
    room = open_room(public=True)
    open_room(public=False)
    assert [row.table.code for row in open_rooms.for_user(outsider.pk)] == [room.code]
    room.disconnect(host)
    assert open_rooms.for_user(outsider.pk) == []


def test_an_absent_player_loses_a_public_seat_after_a_minute(full_room, guest):
    room = full_room(public=True)
    room.disconnect(guest)
    room.wait(60)
    assert room.table.seats[1] is None


def test_a_lone_host_may_go_off_to_send_the_link(open_room, host):
    room = open_room(public=True)
    room.disconnect(host)
    room.wait(600)
    assert room.table.seat_of(host.pk) == 0


def test_a_host_who_stays_away_is_replaced(full_room, host, guest):
    room = full_room()
    room.disconnect(host)
    room.wait(59)
    assert room.table.host_id == host.pk
    room.wait(1)
    assert room.table.host_id == guest.pk


def test_two_who_ask_for_quick_play_at_once_meet(host, guest):
    first, second = (listing.quick_play(Caller.of(user), "matchsticks") for user in (host, guest))
    assert first.code == second.code


def test_quick_play_fills_the_fullest_room_or_opens_one(open_room, guest, third, outsider):
    fuller = open_room(guest, public=True)
    assert listing.quick_play(Caller.of(third), "matchsticks").code == fuller.code
    opened = listing.quick_play(Caller.of(outsider), "matchsticks")
    assert opened.code != fuller.code
    assert listing.quick_play(Caller.of(outsider), "matchsticks").code == opened.code


def test_chat_is_limited_and_spectators_keep_quiet_during_a_deal(full_room, host, outsider):
    room = full_room()
    room.do(outsider, "chat", text=" good\n luck\x00\u202e ")
    assert chat.recent(room.table, host.pk)[0]["text"] == "good luck"
    assert room.start().refusal(outsider, "chat", text="he has a bomb") == "spectator_silent"
    assert room.refusal(host, "chat", text=" ") == "chat_empty"
    assert room.refusal(host, "chat", text="长" * 201) == "chat_too_long"
    for _ in range(6):
        room.do(host, "chat", phrase="hurry")
    assert room.refusal(host, "chat", phrase="hurry") == "chat_too_fast"


def test_chat_respects_blocks_and_can_be_reported(full_room, host, guest, third):
    room = full_room()
    room.do(guest, "chat", text="rude")
    friends.block(host, guest)
    assert chat.recent(room.table, host.pk) == []
    (line,) = chat.recent(room.table, third.pk)
    room.do(third, "report", line=line["id"])
    room.do(third, "report", line=line["id"])
    assert ChatReport.objects.values_list("text", "author").get() == ("rude", guest.pk)
    assert room.refusal(third, "report", line=line["id"] + 1) == "no_such_line"


def test_a_program_is_back_online_when_it_polls_but_a_page_is_not(full_room, host, guest):
    room = full_room().start()
    room.disconnect(*room.users)
    assert not rooms.look(room.code, Caller.of(guest))["seats"][1]["online"]
    assert room.table.timer is None
    assert rooms.look(room.code, Caller(host.pk, "mei", token_id=1))["seats"][0]["online"]
    assert room.table.timer is not None


def test_an_id_is_checked_before_the_turn_and_belongs_to_one_user(full_room, host, guest):
    room = full_room().start()
    version = room.do(host, "take", "a1", turn=1, count=1).version
    room.do(guest, "take", "a1", turn=2, count=1)
    assert room.do(host, "take", "a1", turn=1, count=1).version == version
    assert room.refusal(host, "take", action_id="a1", turn=3, count=1) == "id_reused"
    assert room.table.state.left == 8


def test_a_refusal_is_not_remembered(full_room, host):
    room = full_room().start()
    assert room.refusal(host, "take", action_id="a1", turn=1, count=9) == "bad_count"
    room.do(host, "take", "a1", turn=1, count=2)
    assert room.table.state.left == 8


@pytest.mark.parametrize("text", ["\u3164", "\ufe0f \u200b", "\u2800"])
def test_invisible_characters_make_no_line(open_room, host, text):
    assert open_room().refusal(host, "chat", text=text) == "chat_empty"


def test_a_report_outlasts_its_authors_account(full_room, guest, third):
    room = full_room()
    room.do(guest, "chat", text="rude")
    room.do(third, "report", line=chat.recent(room.table, third.pk)[0]["id"])
    guest.delete()
    assert ChatReport.objects.values_list("text", "author").get() == ("rude", None)


def test_quick_play_leaves_an_empty_room_for_a_fuller_one(open_room, guest, outsider):
    own = listing.quick_play(Caller.of(outsider), "matchsticks")
    fuller = open_room(guest, public=True)
    assert listing.quick_play(Caller.of(outsider), "matchsticks").code == fuller.code
    assert Room.objects.get(code=own.code).status == "closed"


def test_a_room_of_the_first_format_opens_with_an_empty_bench(full_room, host):
    room = full_room().win(0)
    document = json.loads(room.table.dump()) | {"format": 1, "timer": None}
    for name in [
        "timers",
        "bench",
        "rotate_at",
        "sheet",
        "reservation",
        "downtime",
        "notices",
        "standing",
        "invited",
    ]:
        del document[name]
    for name in ("guests", "rotation"):
        del document["options"][name]
    for seat in document["seats"]:
        for name in ["guest", "avatar", "run", "sits_out", "away", "is_newcomer", "fast_bots"]:
            del seat[name]
    Room.objects.update(document=json.dumps(document))
    assert [row["total"] for row in room.win(0).sees(host)["sheet"]] == [4, -2, -2]
