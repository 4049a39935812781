"""A Dou Dizhu room's options form, and what its pages give away."""

import re

import pytest

from cards_core import Refusal
from cardsite.lobby import options
from cardsite.lobby.models import Room
from cardsite.lobby.pages import listing

CARD = re.compile(r'(?:"|&quot;)([2-9TJQKA][SHDC]|[LB]J)(?:"|&quot;)')
FORM = {"bidding": '"rob"', "match_deals": "3", "big_joker": '"red"', "turn_seconds": "null"}


def test_spectators_see_no_hand_and_only_where_they_are_allowed(full_room, outsider):
    seen = full_room().start().sees(outsider)
    assert (seen["seat"], seen["game"]["hand"], seen["game"]["actions"]) == (None, [], [])
    with pytest.raises(Refusal, match="not_allowed"):
        full_room(spectators=False).sees(outsider)


def test_a_hosts_options_are_remembered(client, host):
    client.force_login(host)
    client.post("/lobby/doudizhu/new/", FORM)
    (table,) = listing.own_rooms(host.pk)
    assert (table.options["bidding"], table.options["turn_seconds"]) == ("rob", None)
    assert "selected>Red joker is big" in client.get("/lobby/doudizhu/new/").text


def test_the_site_can_make_the_red_joker_big(open_room, settings):
    assert open_room().table.options["big_joker"] == "black"
    settings.CARDSITE_BIG_JOKER = "red"
    assert open_room().table.options["big_joker"] == "red"


def test_no_page_holds_a_hidden_card_or_the_secret(full_room, client, admin_user, host, outsider):
    room = full_room(public=True).start()
    pk = Room.objects.get().pk
    pages = [f"/rooms/{room.code}/watch/", f"/api/v1/rooms/{room.code}", "/lobby/"]
    admin_pages = ["/admin/lobby/room/", f"/admin/lobby/room/{pk}/change/"]
    for user, paths in [(host, pages), (outsider, pages), (admin_user, admin_pages)]:
        client.force_login(user)
        for path in paths:
            response = client.get(path)
            text = (
                re.sub(r"<playing-card[^>]*>", "", response.text)
                if path == "/lobby/"
                else response.text
            )
            is_own = user == host and path != "/lobby/"
            assert response.status_code == 200
            assert set(CARD.findall(text)) == set(room.deal.hands[0] if is_own else ())
            assert room.deal.seed.secret not in text


def test_a_preset_leaves_the_match_and_the_hints_alone(open_room):
    table = open_room().table
    for preset in options.OptionsForm(table.game, table.options).presets():
        assert "bidding" in preset["values"]
        assert "match_deals" not in preset["values"]
        assert "hints" not in preset["values"]
