"""Practice: one POST to a table with two bots, its level, and the way to the tutorial."""

import re

import pytest

from accounts.models import User
from cardsite.lobby import games, options
from cardsite.lobby.models import Room
from cardsite.lobby.pages import listing
from doudizhu.models import Part, Result

pytestmark = pytest.mark.django_db


def practise(client, **form):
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


def test_one_post_seats_a_stranger_with_easy_bots_and_the_counter(client):
    table = practise(client)
    assert User.objects.get().is_guest
    assert levels_of(table) == [None, "easy", "easy"]
    assert (table.options["counter"], table.options["turn_seconds"]) == (True, None)


def test_practice_does_not_inherit_a_friends_rooms_options(client, host):
    options.remember(host, games.named("doudizhu"), {"bidding": "rob", "hints": False})
    client.force_login(host)
    chosen = practise(client).options
    assert (chosen["bidding"], chosen["hints"]) == ("points", True)


def test_the_level_is_chosen_and_then_follows_the_last_practice(client, host):
    client.force_login(host)
    assert levels_of(practise(client, level=" Strong")) == [None, "strong", "strong"]
    finish_deal(host, ["strong", "strong"], -2)
    finish_deal(host, ["normal", ""], 2)
    assert levels_of(practise(client)) == [None, "strong", "strong"]
    assert len(listing.own_rooms(host.pk)) == 1


def test_an_unknown_level_opens_no_room(client, host):
    client.force_login(host)
    response = client.post("/doudizhu/practise/", {"level": "godlike"}, follow=True)
    assert "easy, normal, strong" in response.text
    assert not listing.own_rooms(host.pk)


def test_an_unfinished_practice_is_taken_up_again(client, host, open_room):
    room = open_room(counter=True, turn_seconds=None)
    for _ in range(2):
        room.do(host, "add_bot")
    room.start()
    client.force_login(host)
    assert practise(client).code == room.code


def test_the_next_level_is_offered_after_three_wins(client, host):
    def offered(level):
        page = client.get("/doudizhu/practise/levels/", {"level": level}).text
        return re.findall(r'primary" name="level" value="(\w+)"', page)

    client.force_login(host)
    practise(client)
    for score in (2, -2, 2):
        finish_deal(host, ["easy", "easy"], score)
    assert offered("easy") == []
    finish_deal(host, ["easy", "easy"], 2)
    assert offered("easy") == ["normal"]
    assert offered("normal") == offered("strong") == []


def test_the_tutorial_makes_no_guest_and_leads_back_only_to_a_room(client):
    assert 'href="/rooms/K7QM2X/"' in client.get("/doudizhu/tutorial/?room=k7qm2x").text
    assert (
        "example" not in client.get("/doudizhu/tutorial/?room=//example.com").text.split("<main")[0]
    )
    assert not User.objects.exists()


def test_the_front_page_prefetches_every_script_and_style_of_the_table(client):
    def files(url):
        return set(re.findall(r'"(/static/[^"]+\.(?:js|css))"', client.get(url).text))

    ahead = files("/")
    assert files(f"/rooms/{practise(client).code}/") - ahead == set()
    assert "/static/table/hand/turn.js" in ahead
