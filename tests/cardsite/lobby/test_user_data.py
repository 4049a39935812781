"""A guest who logs in, in rooms that the account knows or may not enter."""

import pytest

from accounts import friends, guests
from accounts.data import handover
from accounts.invitations import receiving
from accounts.invitations.sending import Inviter
from cards_core import Refusal
from cardsite.lobby.models import ChatLine, ChatReport


@pytest.fixture
def gus(db):
    return guests.create("Gus")


def lines(room, user):
    return [(row["name"], row["total"]) for row in room.sees(user)["sheet"]]


@pytest.mark.parametrize("has_left", [True, False])
def test_two_lines_of_the_sheet_become_one_and_the_deal_goes_on(full_room, third, gus, has_left):
    room = full_room().win(2)
    room.do(third, "leave")
    room.users.append(gus)
    room.do(gus, "join")
    room.connect(gus)
    room.win(0).start()
    if not has_left:
        room.do(third, "join", bench=True)
    assert handover.hand_over(gus, third) == []
    assert lines(room, third) == [("mei", 1), ("bo", -2), ("小林", 1)]
    assert (room.sees(third)["seat"], room.table.seats[2].total) == (2, 1)
    assert room.table.bench == []
    assert room.table.game.in_play(room.table)
    room.move("take", count=1), room.move("take", count=1)
    room.do(third, "take", turn=room.turn, count=1)


def test_one_person_in_two_seats_keeps_one_between_deals(open_room, host, guest, gus):
    room = open_room(guest, gus)
    assert handover.hand_over(gus, guest) == []
    assert room.seated == [host, None, guest]


def test_one_person_is_told_of_their_second_seat_in_a_deal(open_room, guest, gus):
    room = open_room(guest, gus).win(2).start()
    [note] = handover.hand_over(gus, guest)
    assert lines(room, guest) == [("mei", -1), ("bo", 1)]
    assert "a seat in the same deal" in note
    assert room.sees(guest)["seat"] == 1


def test_a_login_from_the_bench_takes_up_the_seat_that_the_account_had_left(full_room, third, gus):
    room = full_room().start()
    room.do(third, "leave")
    room.do(gus, "join", bench=True)
    assert handover.hand_over(gus, third) == []
    assert (room.sees(third)["seat"], room.table.seats[2].auto, room.table.bench) == (2, False, [])


def test_a_blocked_member_gets_no_seat_by_way_of_a_guest(open_room, host, outsider, gus):
    friends.block(host, outsider)
    room = open_room(gus)
    [note] = handover.hand_over(gus, outsider)
    assert "may not join" in note
    assert [each.user_id for each in room.table.members()] == [host.pk]


def test_chat_and_its_reports_follow_a_login(open_room, host, outsider, gus):
    room = open_room(gus)
    line = ChatLine.objects.create(room_id=room.table.id, user=gus, text="rude")
    ChatReport.objects.create(room_id=room.table.id, line=line, author=gus, reporter=host)
    handover.hand_over(gus, outsider)
    report = ChatReport.objects.get()
    assert (report.author, report.line.user) == (outsider, outsider)


def test_nobody_can_invite_someone_whom_a_block_keeps_out(open_room, host, guest, outsider):
    room = open_room(guest)
    friends.ask(host, outsider)
    friends.accept(outsider, host)
    inviter = Inviter(host, "room", room.code)
    inviter.invite_friend(outsider)
    assert len(receiving.waiting_for(outsider)) == 1
    friends.block(guest, outsider)
    assert receiving.waiting_for(outsider) == []
    with pytest.raises(Refusal, match="friend_kept_out"):
        inviter.invite_friend(outsider)
