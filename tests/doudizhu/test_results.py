"""Ratings, histories, replays and who may see them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import guests
from accounts.logins import Caller
from cards_core.doudizhu import ratings, records
from cards_core.doudizhu.plays import RANKS
from cardsite.lobby.play import rooms
from doudizhu import profiles, results
from doudizhu.models import LandlordEdge, Part, Result, Standing
from doudizhu.replays import viewing


def test_three_people_without_hints_are_rated(full_room):
    room = full_room(hints=False).start().play_out()
    result = Result.objects.get()
    rating = Standing.objects.get(user=room.users[room.deal.landlord]).rating
    assert rating == (1508 if result.landlord_won else 1492)
    assert sum(each.rating for each in Standing.objects.all()) == 4500
    assert LandlordEdge.objects.get().points == (0.5 if result.landlord_won else -0.5)


def test_a_rated_deal_shows_its_change_at_the_table_and_in_the_history(full_room, client, host):
    room = full_room(hints=False).start().play_out()
    changes = room.sees(host)["rating_changes"]
    assert sorted(abs(each["change"]) for each in changes) == [4, 4, 8]
    assert all(each["rating"] == 1500 + each["change"] for each in changes)
    client.force_login(host)
    page = client.get(f"/doudizhu/players/{host.pk}/").text.replace("−", "-")
    assert "Rating {rating} ({change:+})".format(**changes[0]) in page
    assert room.start().sees(host)["rating_changes"] is None


def test_a_guests_deals_are_unrated_and_go_to_the_account_they_log_in_to(
    open_room, host, third, outsider
):
    visitor = guests.create("Visitor")
    score = open_room(visitor, third, hints=False).start().play_out().table.seats[1].total
    assert not Result.objects.get().is_rated
    assert "were not moved" in str(results.move_guest(visitor, host)[0])
    assert Part.objects.filter(user=host).count() == 1
    assert results.move_guest(visitor, outsider) == []
    standing = Standing.objects.get(user=outsider)
    assert (standing.total, standing.landlord_deals + standing.farmer_deals) == (score, 1)
    assert Part.objects.get(user=outsider).score == score


def test_hints_make_a_deal_unrated_but_it_counts_by_role(full_room):
    room = full_room().start().play_out()
    landlord = Standing.objects.get(user=room.users[room.deal.landlord])
    assert (landlord.rated_deals, landlord.landlord_deals, landlord.farmer_deals) == (0, 1, 0)
    assert landlord.landlord_wins == Result.objects.get().landlord_won


def test_a_seat_played_through_a_token_is_a_program_and_unrated(full_room, host, guest):
    room = full_room(hints=False)
    rooms.perform(room.code, Caller(guest.pk, "bo", token_id=1), {"type": "ready"})
    assert room.sees(host)["seats"][1]["program"]
    room.start().play_out()
    assert not Result.objects.get().is_rated


def test_taking_over_with_a_token_voids_a_win_but_not_a_loss(full_room):
    room = full_room(hints=False).start()
    rooms.perform(room.code, Caller(room.users[0].pk, "mei", token_id=1), {"type": "join"})
    has_lost = room.play_out().sees(room.users[0])["game"]["scores"][0] < 0
    assert Result.objects.get().is_rated == has_lost


def test_a_deal_that_everybody_leaves_is_played_out_and_counts(full_room):
    room = full_room(hints=False).start()
    for user in room.users:
        room.do(user, "leave")
    assert room.table.closed
    assert Result.objects.get().is_rated


def test_a_private_replay_is_for_its_players_until_one_shares_it(full_room, client, host, outsider):
    room = full_room().start().play_out()
    page = Result.objects.get().get_absolute_url()
    download = page.rstrip("/") + ".json"
    client.force_login(outsider)
    assert [client.get(page).status_code, client.get(download).status_code] == [403, 403]
    assert client.post(page + "share/").status_code == 403
    assert page not in client.get(host.get_absolute_url()).text

    client.force_login(host)
    assert page in client.get(host.get_absolute_url()).text
    client.post(page + "share/")
    client.logout()
    assert client.get(page).status_code == 200
    records.verify(client.get(download).json())
    for path in (page, download, host.get_absolute_url()):
        assert room.code not in client.get(path).text


def test_sharing_can_be_undone_but_a_public_deal_stays_open(full_room, client, guest):
    full_room().start().play_out()
    full_room(public=True).start().play_out()
    private, public = (result.get_absolute_url() for result in Result.objects.order_by("pk"))
    client.force_login(guest)
    for page in private, public:
        shared = client.post(page + "share/", follow=True).text
        assert ("Make it private" in shared) == (page == private)
        client.post(page + "unshare/")
    client.logout()
    assert client.get(public).status_code == 200
    refused = client.get(private)
    assert refused.status_code == 403
    assert f"/accounts/login/?next={private}" in refused.text


def test_a_deal_in_progress_has_no_replay(full_room, client, host):
    room = full_room(public=True).start()
    client.force_login(host)
    assert client.get(f"/api/v1/doudizhu/deals/{room.code}/1").status_code == 403


def test_the_data_download_has_each_deal_as_its_replay_gives_it(
    full_room, client, host, monkeypatch
):
    monkeypatch.setattr(profiles, "_EXPORT_CHUNK", 1)
    full_room().start().play_out().start().play_out()
    client.force_login(host)
    deals = client.get("/accounts/data/").json()["doudizhu"]["deals"]
    latest_first = Result.objects.order_by("-pk")
    assert [deal["record"] for deal in deals] == list(map(viewing.download, latest_first))


def test_deleting_a_player_in_mid_deal_breaks_neither_the_deal_nor_history(
    full_room, client, host, guest, third
):
    room = full_room().start().play_out().start()
    guest.delete()
    room.do(host, "auto")
    room.do(third, "auto")
    while room.table.state.in_play:
        room.wait(2)
    client.force_login(host)
    assert client.get(f"/doudizhu/players/{host.pk}/").text.count("Deleted player") == 2


@pytest.mark.parametrize(
    "path", ["/doudizhu/leaderboard/", "/doudizhu/players/{}/", "/players/{}/"]
)
def test_lists_take_a_fixed_number_of_queries(full_room, client, host, path):
    room = full_room(hints=False)
    client.force_login(host)
    counts = []
    for _ in range(3):
        room.start().play_out()
        with CaptureQueriesContext(connection) as queries:
            assert "小林" in client.get(path.format(host.pk)).text
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_hints_are_for_the_player_to_act_where_they_are_on(full_room, client):
    def ask(room, user):
        client.force_login(user)
        return client.get(f"/api/v1/doudizhu/rooms/{room.code}/hints").json()

    room, strict = full_room().start(), full_room(hints=False).start()
    room.move("bid", points=3)
    strict.move("bid", points=3)
    assert ask(strict, strict.to_act)["code"] == "hints_off"
    leader = room.to_act
    room.move("play", cards=ask(room, leader)["plays"][0])
    assert ask(room, leader)["code"] == "not_your_turn"


@pytest.mark.parametrize("variant", ["classic", "wild"])
def test_the_hint_is_to_pass_when_the_landlord_has_passed_on_a_partner(full_room, client, variant):
    def ask():
        client.force_login(room.to_act)
        return client.get(f"/api/v1/doudizhu/rooms/{room.code}/hints").json()

    room = full_room(variant=variant).start()
    room.move("bid", points=3)
    assert ask()["should_pass"] is False
    plain = [
        card for card in room.deal.hands[room.deal.landlord] if card[0] != room.deal.variant.wild
    ]
    room.move("play", cards=[min(plain, key=lambda card: RANKS.index(card[0]))])
    room.move("pass")
    room.move("play", cards=next(cards for cards in ask()["plays"] if len(cards) == 1))
    room.move("pass")
    assert ask()["should_pass"] is True


def test_the_admin_finds_results_by_player_or_by_room(full_room, admin_client):
    def found(typed):
        return admin_client.get("/admin/doudizhu/result/", {"q": typed}).context["cl"].result_count

    room = full_room().start().play_out()
    full_room().start().play_out()
    searches = ["小林", " ＭＥＩ ", room.code.lower(), f"/rooms/{room.code}/", "nobody", " "]
    assert list(map(found, searches)) == [2, 2, 1, 1, 0, 2]
    page = f"/admin/doudizhu/result/{Result.objects.first().pk}/change/"
    assert "mei" in admin_client.get(page).text


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's query plan.")
@pytest.mark.parametrize("listed", ["doudizhu/result", "lobby/room", "solitaire/game"])
def test_the_admins_search_of_a_growing_table_reads_no_table_whole(admin_client, listed):
    plan = admin_client.get(f"/admin/{listed}/?q=K7QM2X").context["cl"].queryset.explain()
    assert "SEARCH" in plan
    assert "SCAN" not in plan


def test_a_rating_is_provisional_and_listed_last_until_it_has_deals_and_opponents(
    full_room, host, guest, third, client
):
    almost = {"rated_deals": ratings.ESTABLISHED_DEALS - 1, "opponents": [-1, -2, -3]}
    Standing.objects.create(user=host, **almost)
    Standing.objects.create(user=guest, rating=1900, **almost | {"opponents": [host.pk]})
    Standing.objects.create(user=third, rating=1800, **almost | {"rated_deals": 7})
    full_room(hints=False).start().play_out()
    lines = client.get("/doudizhu/leaderboard/").context["lines"]
    assert [(line.place, line.user) for line in lines] == [(1, host), (None, guest), (None, third)]
