"""The Play button: one POST to a table, with what the player chose last."""

import re

import pytest

from accounts import friends
from accounts.models import Invitation, User
from cardsite.lobby import games, options
from cardsite.lobby.models import Room
from cardsite.lobby.pages import listing
from doudizhu.home import choice
from doudizhu.models import Part, Result

pytestmark = pytest.mark.django_db
RATED = "/doudizhu/rated/"


def play(client, **form):
    response = client.post("/doudizhu/practise/", form)
    table = listing.own_rooms(int(client.session["_auth_user_id"]))[0]
    assert response.url.startswith(f"/rooms/{table.code}/")
    return table


def levels_of(table):
    return [seat.bot for seat in table.seats]


def finish_deal(user, others, score):
    number, room = Result.objects.count() + 1, Room.objects.first()
    flags = {"landlord_won": True, "is_rated": False, "is_open": False}
    result = Result.objects.create(room=room, number=number, record={}, **flags)
    Part.objects.create(result=result, seat=0, user=user, is_landlord=True, score=score)
    for seat, bot in enumerate(others, 1):
        Part.objects.create(result=result, seat=seat, bot=bot, is_landlord=False, score=0)


def test_one_post_seats_a_stranger_with_easy_bots(client):
    table = play(client)
    assert User.objects.get().is_guest
    assert levels_of(table) == [None, "easy", "easy"]
    assert (table.options["variant"], table.options["turn_seconds"]) == ("classic", None)
    assert table.options["counter"]


@pytest.mark.parametrize("opponents", ["normal", "friends", "anyone"])
def test_every_way_in_has_the_players_house_rules(client, host, opponents):
    options.remember(host, games.named("doudizhu"), {"bidding": "rob", "big_joker": "red"})
    client.force_login(host)
    chosen = play(client, variant="wild", opponents=opponents).options
    assert (chosen["bidding"], chosen["big_joker"], chosen["variant"]) == ("rob", "red", "wild")
    assert chosen["public"] == (opponents == "anyone")


def test_the_choice_is_remembered_in_any_browser(client, host):
    client.force_login(host)
    play(client, variant="four", opponents=" Strong")
    client.cookies.clear()
    client.force_login(host)
    assert re.findall(r'value="(\w+)" selected', client.get("/").text) == ["four", "strong"]
    assert levels_of(play(client)) == [None, "strong", "strong", "strong"]
    assert len(listing.own_rooms(host.pk)) == 1


def test_unknown_opponents_open_no_room(client, host):
    client.force_login(host)
    response = client.post("/doudizhu/practise/", {"opponents": "godlike"}, follow=True)
    assert "easy, normal, strong" in response.text
    assert not listing.own_rooms(host.pk)


def test_an_unfinished_deal_of_the_same_kind_is_taken_up_again(client, host, open_room):
    room = open_room()
    for _ in range(2):
        room.do(host, "add_bot", level="easy")
    room.start()
    client.force_login(host)
    assert play(client).code == room.code
    assert play(client, opponents="strong").code != room.code


def test_rated_deals_a_member_a_rated_deal_and_offers_a_guest_an_account(client, host):
    form = {"opponents": "rated"}
    assert client.post("/doudizhu/practise/", form, follow=True).request["PATH_INFO"] == RATED
    assert not Room.objects.exists()
    client.force_login(host)
    visited = [
        url for url, _ in client.post("/doudizhu/practise/", form, follow=True).redirect_chain
    ]
    assert visited == [RATED, f"/rooms/{Room.objects.get().code}/"]


def test_anyone_meets_those_who_chose_the_same_variant(client, host, guest, outsider):
    codes = []
    for user, variant in [(host, "wild"), (guest, "classic"), (outsider, "wild")]:
        client.force_login(user)
        codes.append(play(client, variant=variant, opponents="anyone").code)
    assert codes[0] == codes[2] != codes[1]


def test_friends_who_are_tapped_are_invited_to_one_room(client, host, guest, outsider):
    client.force_login(host)
    assert client.post("/doudizhu/practise/", {"friend": guest.pk}).status_code >= 400
    assert not Room.objects.exists()
    for friend in (guest, outsider):
        friends.ask(host, friend)
        friends.ask(friend, host)
        code = play(client, friend=friend.pk, opponents="strong").code
    invited = Invitation.objects.filter(target=code).values_list("recipient", flat=True)
    assert set(invited) == {guest.pk, outsider.pk}
    assert choice.last(host).opponents == "easy"


def test_the_next_level_is_offered_after_three_wins(client, host):
    def offered(level):
        page = client.get("/doudizhu/practise/levels/", {"level": level}).text
        return re.findall(r'primary" name="opponents" value="(\w+)"', page)

    client.force_login(host)
    play(client)
    for score in (2, -2, 2):
        finish_deal(host, ["easy", "easy"], score)
    assert offered("easy") == []
    finish_deal(host, ["easy", "easy"], 2)
    assert offered("easy") == ["normal"]
    assert offered("normal") == offered("strong") == []


def test_the_home_page_prefetches_every_file_that_the_table_waits_for(client):
    def files(html):
        return set(re.findall(r'"(/bundles/[^"]+)"', html))

    ahead = files(client.get("/").text)
    needed = files(client.get(f"/rooms/{play(client).code}/").text.partition("</head>")[0])
    assert needed - ahead == set()
    assert any(url.endswith("/table/room.js") for url in needed)
