"""Rooms of each variant: their seats, bots, plays, ratings and pages."""

import json

import pytest
from django.utils import translation

from accounts.logins import Caller
from cards_core.doudizhu import game, records
from cards_core.doudizhu.deal import high_to_low
from cardsite.lobby import games
from cardsite.lobby.pages import listing
from cardsite.lobby.play import changes, store
from doudizhu.models import Result, Standing


def ask(client, room, route):
    client.force_login(room.to_act)
    return client.get(f"/api/v1/doudizhu/rooms/{room.code}/{route}").json()


def give_leader(room, plain, wilds):
    """Sets the landlord's hand: cards of ranks that are not wild, and some that are."""
    room.move("bid", points=3)
    deal = room.deal
    cards = [rank + "S" for rank in plain] + [deal.variant.wild + suit for suit in "HD"[:wilds]]
    hands = [high_to_low(cards) if n == deal.landlord else deal.hands[n] for n in range(3)]

    def edit(table):
        table.state = table.state._replace(deal=deal._replace(hands=hands))

    changes.change(room.code, "test", edit)
    return cards


@pytest.mark.parametrize("variant", ["wild", "no_shuffle", "four", "two"])
def test_bots_play_a_deal_to_its_end_and_its_pages_open(open_room, host, client, variant):
    room = open_room(variant=variant, bidding="rob", doubling=True, landlord_double=True)
    for level in ["easy", "strong", "normal"][: len(room.table.seats) - 1]:
        room.do(host, "add_bot", level=level)
    room.start()
    if variant == "no_shuffle":
        room.do(host, "auto")
        while room.table.state.in_play:
            room.wait(2)
    else:
        changes.change(room.code, "test", room.table.game.play_out)
    table = room.table
    assert json.dumps(game.dump(store.replay(table))) == json.dumps(game.dump(table.state))

    client.force_login(host)
    page = Result.objects.get(variant=variant).get_absolute_url()
    assert client.get(page).status_code == 200
    records.verify(client.get(page.rstrip("/") + ".json").json())
    review = client.post(f"/api/v1/doudizhu/deals/{room.code}/1/review").json()
    assert review["complete"] is False


def test_the_variant_sets_the_seats_and_may_change_between_deals(full_room, host, outsider):
    room = full_room().start().play_out()
    room.do(host, "options", options={"variant": "four"})
    room.users.append(outsider)
    room.do(outsider, "join")
    room.connect(outsider)
    assert len(room.sees(host)["players"]) == 3
    for number, user in enumerate(room.users):
        room.do(user, "ready", value=f"v{number}")
    assert room.deal.seed.values == ["v0", "v1", "v2", "v3"]
    assert room.sees(outsider)["game"]["counts"] == [25] * 4


def test_each_variant_has_its_own_ratings_board_and_history(full_room, host, client):
    room = full_room(hints=False, variant="wild").start().play_out()
    assert {each.variant for each in Standing.objects.all()} == {"wild"}
    assert "小林" in client.get("/doudizhu/leaderboard/?variant=wild").text
    assert "小林" not in client.get("/doudizhu/leaderboard/").text
    assert client.get("/doudizhu/leaderboard/?variant=five").status_code == 404

    room.do(host, "options", options={"variant": "classic"})
    room.start().play_out()
    assert {abs(each.rating - 1500) for each in Standing.objects.all()} == {4, 8}
    client.force_login(host)
    for query, deals in ("", 2), ("?variant=wild", 1), ("?variant=four", 0):
        assert len(client.get(f"/doudizhu/players/{host.pk}/{query}").context["parts"]) == deals
    assert client.get(host.get_absolute_url()).text.count("Wins as landlord") == 2


def test_every_legal_play_is_listed_with_hints_off(full_room, client):
    room = full_room(hints=False).start()
    assert ask(client, room, "plays")["code"] == "not_your_turn"
    room.move("bid", points=3)
    listed = ask(client, room, "plays")
    singles = [cards for cards in listed["plays"] if len(cards) == 1]
    assert len(singles) == len({card[0] for card in room.deal.hands[room.deal.landlord]})
    room.move("play", cards=singles[0])
    assert listed["turn"] == ask(client, room, "plays")["turn"] - 1


def test_a_program_is_told_the_readings_and_names_one(full_room, client):
    room = full_room(variant="wild").start()
    wild = game.apply(room.table.state, room.deal.first_bidder, {"type": "bid", "points": 3})
    plain, low, high = ("TJQK", "9TJQK", "TJQKA")
    if wild.deal.variant.wild in plain:
        plain, low, high = ("4567", "34567", "45678")
    cards = give_leader(room, plain, wilds=2)[:5]
    listed = ask(client, room, "plays")
    assert high in listed["as"]
    assert len(ask(client, room, "hints")["as"]) > 0

    def send(**fields):
        action = {"id": str(fields), "type": "play", "turn": room.deal.turn, "cards": cards}
        path = f"/api/v1/rooms/{room.code}/actions"
        return client.post(path, action | fields, content_type="application/json").json()

    refused = send()
    assert (refused["code"], refused["readings"]) == ("ambiguous_play", [low, high])
    assert f"{low}, {high}" in refused["message"]
    assert send(**{"as": "33333"})["code"] == "not_a_reading"
    assert send(**{"as": list(low)})["type"] == "ack"
    assert room.sees(room.to_act)["game"]["readings"] == [{"kind": "straight", "as": low}]


def test_opening_the_hand_shows_it_to_all_and_wins_no_time(full_room, outsider):
    room = full_room(open_hand=True).start()
    room.move("bid", points=3)
    timer = room.table.timer
    room.wait(5)
    room.move("open_hand")
    game = room.sees(outsider)["game"]
    assert (len(game["open_hand"]), game["stake"], room.table.timer) == (20, 6, timer)


def test_quick_play_is_classic_with_hints_off(open_room, guest, third):
    open_room(public=True, hints=False, variant="wild")
    opened = listing.quick_play(Caller.of(guest), "doudizhu")
    assert (opened.options["variant"], opened.options["hints"]) == ("classic", False)
    assert listing.quick_play(Caller.of(third), "doudizhu").code == opened.code


def test_a_fifth_player_comes_off_the_bench_at_a_table_of_four(
    open_room, guest, third, outsider, django_user_model
):
    fifth = django_user_model.objects.create_user("fifth")
    room = open_room(guest, third, outsider, fifth, variant="four").start()
    assert room.benched == [fifth]
    changes.change(room.code, "test", room.table.game.play_out)
    room.wait(5)
    assert len(room.start().sees(fifth)["game"]["hand"]) == 25
    assert len(room.benched) == 1


@pytest.mark.parametrize(
    ("language", "setting", "joker", "bidding"),
    [
        ("en", "", "black", "points"),
        ("zh-hans", "", "red", "rob"),
        ("zh-hans", "black", "black", "points"),
        ("en", "red", "red", "points"),
    ],
)
def test_chinese_pages_follow_the_apps_unless_the_site_names_a_joker(
    db, client, settings, language, setting, joker, bidding
):
    settings.CARDSITE_BIG_JOKER = setting
    game = games.named("doudizhu")
    page = client.get("/doudizhu/rules/", headers={"Accept-Language": language}).text
    with translation.override(language):
        first, by_api = game.first_options(), game.options_model()
    translation.deactivate()
    assert f'data-big-joker="{joker}"' in page
    assert (first["big_joker"], first["bidding"]) == (joker, bidding)
    assert by_api.big_joker == (setting or "black")
