"""A player's own mistakes come back until they are right, and add up to findings."""

import json

import pytest

from cards_core.doudizhu.deal import ranks_of
from cards_core.doudizhu.review import Judgement
from cardsite.live import compute
from doudizhu.models import Part, Review


@pytest.fixture
def reviewed(full_room, host, client):
    """A deal whose landlord, the host, should have led a card that their lead did not hold."""
    client.force_login(host)

    def deal():
        room = full_room().start()
        while room.to_act != host:
            room.move("pass")
        room.move("bid", points=3)
        hand = room.sees(host)["game"]["hand"]
        room.move("play", cards=hand[:1])
        room.play_out()
        facts = {"cards": "55", "loose": ""}
        turn = Judgement(
            0.3, better=ranks_of(hand[-1:]), better_chance=0.6, reason="breaks_pair", facts=facts
        )
        judged = [{"index": 0, "judgement": turn._asdict()}]
        part = Part.objects.get(user=host, result__room__code=room.code)
        Review.objects.create(part=part, turns=1, turns_done=1, judged=judged)
        return room, hand

    return deal


def next_mistake(client):
    return client.get("/doudizhu/learn/mistakes/").context["data"]


def answer(client, mistake, *cards):
    return client.post(mistake["url"], {"type": "play", "cards": cards}, "application/json")


def test_a_mistake_comes_back_until_it_is_right(reviewed, client):
    (_, older), (_, newer) = reviewed(), reviewed()
    first = next_mistake(client)
    assert list(first["deal"]["hand"]) == list(newer)
    assert answer(client, first, newer[0]).json()["is_right"] is False
    second = next_mistake(client)
    assert answer(client, second, older[-1]).json()["is_right"] is True
    assert next_mistake(client) == first
    assert answer(client, first, newer[-1]).json()["why"] == "This breaks 5\xa05."
    assert client.get("/doudizhu/learn/mistakes/").url == "/doudizhu/learn/"


@pytest.mark.parametrize(("loss", "is_right"), [(0.01, True), (0.1, False)])
def test_a_third_move_is_judged(reviewed, client, monkeypatch, loss, is_right):
    _, hand = reviewed()
    judged = Judgement(0.5, better="3", better_chance=0.5 + loss)
    monkeypatch.setattr(compute.live, "ask", lambda *_, **__: judged)
    assert answer(client, next_mistake(client), hand[10]).json()["is_right"] is is_right


def test_a_mistake_shows_no_other_hand_and_is_nobody_elses(reviewed, client, guest):
    reviewed()
    mistake = next_mistake(client)
    dealt = Part.objects.filter(user=guest).get()
    hidden = dealt.result.record["hands"][dealt.seat]
    assert [card for card in hidden if f'"{card}"' in json.dumps(mistake)] == []
    assert answer(client, mistake, hidden[0]).json()["code"] == "card_not_held"
    assert 400 <= answer(client, mistake, "a\ud800").status_code < 500
    client.force_login(guest)
    assert answer(client, mistake, hidden[0]).status_code == 404


def test_a_habit_is_found_and_leads_to_its_lesson(reviewed, client):
    reviewed()
    assert "split your hand" not in client.get("/doudizhu/learn/").text
    reviewed()
    findings = {
        each.text: each.lesson for each, _ in client.get("/doudizhu/learn/").context["findings"]
    }
    assert findings["You split your hand badly in 2 of 2 deals."] == "splitting"


def test_one_of_many_passes_comes_back_though_it_lost_little(reviewed, client):
    reviewed()
    idle = Judgement(0.3, is_pass=True, put_off="6", facts={"to_beat": "4"})._asdict()
    Review.objects.update(judged=[{"index": index, "judgement": idle} for index in (0, 3, 6)])
    assert client.get("/doudizhu/learn/").context["mistakes"] == 1
