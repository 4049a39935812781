"""The lobby's pages and its admin."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.invitations.sending import Inviter
from accounts.models import User
from cardsite.lobby.models import Room
from cardsite.lobby.pages import listing
from cardsite.lobby.pages.invitations import RoomInvitation


def test_a_code_joins_in_any_case_and_a_wrong_one_says_so(open_room, client, guest):
    room = open_room()
    client.force_login(guest)
    assert "has that code" in client.post("/lobby/join/", {"code": "x"}, follow=True).text
    assert client.post("/lobby/join/", {"code": room.code.lower()}).url == f"/rooms/{room.code}/"
    assert f'href="/rooms/{room.code}/"' in client.get("/lobby/").text


def test_a_rooms_address_invites_a_stranger_and_fetching_it_changes_nothing(
    open_room, client, guest
):
    room = open_room()
    client.force_login(guest)
    assert "mei" in client.get(f"/rooms/{room.code}/").text
    assert room.table.seat_of(guest.pk) is None
    client.post(f"/rooms/{room.code}/")
    assert room.table.seat_of(guest.pk) == 1


def test_a_removed_player_is_told_so(full_room, client, host, guest):
    room = full_room()
    room.do(host, "remove", seat=1)
    client.force_login(guest)
    assert "The host has removed you" in client.get(f"/rooms/{room.code}/").text


def test_the_lobby_takes_a_fixed_number_of_queries(open_room, client, outsider):
    client.force_login(outsider)
    counts = set()
    for number in (1, 2, 3):
        open_room(public=True)
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/lobby/").text.count("Sit down") == number
        counts.add(len(queries))
    assert len(counts) == 1


def test_an_admin_finds_and_closes_a_room(full_room, admin_client):
    room = full_room().start()
    assert room.code in admin_client.get("/admin/lobby/room/?q=小林&status=playing").text
    chosen = {"action": "close", "_selected_action": Room.objects.get().pk}
    assert "Closed 1 room." in admin_client.post("/admin/lobby/room/", chosen, follow=True).text
    assert room.table.closed


def test_someone_who_leaves_is_told_the_way_back(open_room, client, guest):
    room = open_room(guest)
    client.force_login(guest)
    assert (
        f"You have left {room.code}" in client.post(f"/rooms/{room.code}/leave/", follow=True).text
    )


def test_a_bot_is_named_in_the_readers_language(open_room, client, admin_client, host):
    room = open_room()
    room.do(host, "add_bot", level="strong")
    pages = [
        (client, f"/rooms/{room.code}/"),
        (admin_client, "/admin/lobby/room/?game=matchsticks"),
    ]
    for reader, path in pages:
        assert "Strong bot 1" in reader.get(path).text
        assert "bot 1" not in reader.get(path, headers={"Accept-Language": "zh"}).text
    assert room.code not in admin_client.get("/admin/lobby/room/?game=blackjack").text


def test_the_last_to_leave_lands_in_the_lobby_even_on_a_reload(open_room, client, host):
    room = open_room()
    client.force_login(host)
    assert client.post(f"/rooms/{room.code}/leave/").url == "/lobby/"
    assert client.get(f"/rooms/{room.code}/").url == "/lobby/"


def test_a_hosts_options_are_remembered(client, host):
    client.force_login(host)
    client.post("/lobby/matchsticks/new/", {"turn_seconds": "null", "rotation": '"loser"'})
    assert "selected>The loser sits out" in client.get("/lobby/matchsticks/new/").text


def test_the_link_of_a_full_room_offers_the_bench(full_room, client, outsider):
    room = full_room()
    client.force_login(outsider)
    assert "Join the bench" in client.get(f"/rooms/{room.code}/").text
    client.post(f"/rooms/{room.code}/")
    assert [person.user_id for person in room.table.bench] == [outsider.pk]
    assert f'href="/rooms/{room.code}/"' in client.get("/lobby/").text


@pytest.mark.parametrize("way", ["new", "quick", "bots"])
def test_a_stranger_becomes_a_guest_by_pressing_and_never_by_looking(client, db, way):
    for path in ("/", "/lobby/matchsticks/new/"):
        assert "Matchsticks" in client.get(path).text
    assert not User.objects.exists()
    assert client.post(f"/lobby/matchsticks/{way}/").url.startswith("/rooms/")
    (table,) = listing.own_rooms(User.objects.get(is_guest=True).pk)
    assert table.seats[0].guest


def test_without_guests_a_stranger_is_sent_to_log_in(client, db, monkeypatch):
    monkeypatch.setenv("CARDSITE_GUESTS", "off")
    assert "play-now" not in client.get("/").text
    for response in (
        client.get("/lobby/matchsticks/new/"),
        client.post("/lobby/matchsticks/bots/"),
    ):
        assert response.url.startswith("/accounts/login/")


def test_a_new_game_against_bots_replaces_the_idle_one(client, host):
    client.force_login(host)
    for level in ("easy", "strong"):
        client.post("/lobby/matchsticks/bots/", {"level": level})
    (table,) = listing.own_rooms(host.pk)
    assert [seat.bot for seat in table.seats] == [None, "strong", "strong"]


def test_wins_and_losses_are_on_the_profile(full_room, client, host):
    full_room().win(0).win(0).win(1)
    client.force_login(host)
    cells = r"Matchsticks</th><td[^>]*>2</td><td[^>]*>1</td><td[^>]*>0</td>"
    assert re.search(cells, client.get(host.get_absolute_url()).text)


def test_a_stranger_watches_by_one_press_and_looking_makes_no_guest(full_room, client):
    path = f"/rooms/{full_room().start().code}/watch/"
    assert "Watch Matchsticks" in client.get(path).text
    assert not User.objects.filter(is_guest=True).exists()
    assert 'id="snapshot"' in client.post(path, follow=True).text
    assert User.objects.filter(is_guest=True).count() == 1


def test_no_guest_is_made_for_a_room_that_nobody_may_watch(open_room, client):
    response = client.post(f"/rooms/{open_room(spectators=False).code}/watch/")
    assert response.status_code == 403
    assert not User.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize("off", ["false", "off", "0"])
def test_a_link_to_the_form_sets_its_options(client, db, off):
    page = client.get(f"/lobby/doudizhu/new/?hints={off}&variant=wild&from=wechat")
    initial = {name: field.initial for name, field in page.context["form"].fields.items()}
    assert (initial["hints"], initial["variant"], initial["spectators"]) == (False, '"wild"', True)
    assert "<details open>" in page.text


def test_a_link_with_a_wrong_option_names_it(client, db):
    assert "“hints” is not valid" in client.get("/lobby/doudizhu/new/?hints=maybe").text


def test_after_a_withdrawal_only_a_current_invitation_lets_a_newcomer_in(
    open_room, client, host, guest
):
    room = open_room()
    RoomInvitation().on_withdrawn(room.code)
    for path in (f"/rooms/{room.code}/", f"/rooms/{room.code}/watch/"):
        assert client.post(path, {"name": "Gus"}).status_code == 403
    client.force_login(guest)
    client.post("/lobby/join/", {"code": room.code})
    assert room.table.seat_of(guest.pk) is None
    client.post(Inviter(host, "room", room.code).link().path)
    assert room.table.seat_of(guest.pk) == 1
