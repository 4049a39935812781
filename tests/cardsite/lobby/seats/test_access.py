"""Blocks, bans and guests, at every way into a room."""

import pytest

from accounts import friends, guests, registry
from accounts.data import handover
from accounts.logins import Caller
from cards_core import Refusal
from cardsite.lobby.models import Tally
from cardsite.lobby.pages import listing, open_rooms


@pytest.fixture
def visitor(db):
    return guests.create("Gus")


@pytest.mark.parametrize("is_public", [True, False])
def test_a_block_by_any_player_holds_at_every_way_in(open_room, client, guest, outsider, is_public):
    room = open_room(guest, public=is_public)
    friends.block(guest, outsider)
    assert room.refusal(outsider, "join") == "not_allowed"
    assert room.refusal(outsider, "chat", text="hello") == "not_allowed"
    assert open_rooms.for_user(outsider.pk) == []
    assert listing.quick_play(Caller.of(outsider), "matchsticks").code != room.code
    client.force_login(outsider)
    for path in ("/rooms/{}/", "/rooms/{}/watch/", "/api/v1/rooms/{}"):
        assert client.get(path.format(room.code)).status_code == 403


def test_a_block_throws_nobody_out_of_a_seat(full_room, host, guest):
    room = full_room().start()
    friends.block(host, guest)
    room.do(guest, "leave")
    room.do(guest, "join")
    assert room.sees(guest)["seat"] == 1


def test_a_ban_opens_the_seat_or_hands_it_to_a_bot(full_room, host, guest):
    waiting, playing = full_room(), full_room().start()
    host.is_active = False
    host.save()
    assert (waiting.table.seats[0], waiting.table.host_id) == (None, guest.pk)
    playing.wait(2)
    assert (playing.table.state.left, playing.table.host_id) == (9, guest.pk)


def test_a_host_can_keep_a_room_to_members(open_room, visitor):
    room = open_room(guests=False, public=True)
    assert room.refusal(visitor, "join") == "members_only"
    assert listing.quick_play(Caller.of(visitor), "matchsticks").code != room.code


def test_a_guest_types_only_among_friends(open_room, visitor):
    open_room(visitor).do(visitor, "chat", text="hello")
    public = open_room(visitor, public=True)
    assert public.refusal(visitor, "chat", text="hello") == "guest_phrases_only"
    public.do(visitor, "chat", phrase="hello")


def test_a_guest_is_marked_until_they_sign_up(open_room, host, visitor):
    room = open_room(visitor)
    assert room.sees(host)["seats"][1]["guest"]
    visitor.is_guest, visitor.username = False, "Augustus"
    visitor.save()
    seat = room.sees(host)["seats"][1]
    assert (seat["guest"], seat["name"]) == (False, "Augustus")


def test_a_guest_who_logs_in_keeps_their_seat_and_their_wins(open_room, third, visitor, outsider):
    room = open_room(visitor, third).win(1).start()
    handover.hand_over(visitor, outsider)
    assert (room.sees(outsider)["seat"], room.table.seats[1].total) == (1, 2)
    assert Tally.objects.get(user=outsider).wins == 1


def test_a_deleted_player_leaves_no_name_on_the_sheet(full_room, host, guest):
    room = full_room().win(1)
    guest.delete()
    assert [row["name"] for row in room.sees(host)["sheet"]] == ["mei", "—", "小林"]
    with pytest.raises(Refusal, match="not_seated"):
        room.do(guests.create("bo"), "ready")


def test_after_a_withdrawn_link_only_an_invitation_lets_a_newcomer_in(
    full_room, client, host, guest, outsider
):
    room = full_room().win(0)
    room.do(guest, "leave")
    kind = registry.invitation_kinds["room"]
    kind.on_withdrawn(room.code)
    assert room.refusal(outsider, "join", bench=True) == "needs_invitation"
    assert client.get(f"/rooms/{room.code}/").status_code == 403
    client.force_login(outsider)
    for path in ("/rooms/{}/", "/rooms/{}/watch/", "/api/v1/rooms/{}"):
        assert client.get(path.format(room.code)).status_code == 403
    room.do(guest, "join")
    kind.accept(None, outsider, room.code)
    assert room.sees(outsider)["bench"][0]["user_id"] == outsider.pk
