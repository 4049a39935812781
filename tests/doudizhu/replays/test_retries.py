"""Playing a finished deal again, from one of its turns."""

import json

import pytest

from cards_core.doudizhu import game, records
from cardsite.lobby.play import changes, store
from doudizhu.models import Result, Standing


def table_behind(response):
    return store.load(response.url.split("/")[2]).table


def finish(table):
    changes.change(table.code, "test", table.game.play_out)
    return Result.objects.latest("pk")


@pytest.mark.parametrize("variant", ["classic", "wild", "no_shuffle", "four"])
def test_a_deal_goes_on_from_any_turn_and_counts_for_nothing(open_room, host, client, variant):
    room = open_room(variant=variant, bidding="rob", doubling=True, open_hand=True)
    for _ in room.table.seats[1:]:
        room.do(host, "add_bot", level="easy")
    original = finish(room.start().table)
    while len(original.record["history"]) <= 3:  # With wild cards, one play can be the whole hand.
        original = finish(room.start().table)
    totals = list(Standing.objects.values())
    client.force_login(host)
    path = f"{original.get_absolute_url()}try/"

    table = table_behind(client.post(path, {"seat": 2, "turn": 3}))
    then = next(deal for deal in records.replay(original.record) if len(deal.history) == 3)
    assert json.dumps(table.state.deal.hands) == json.dumps(then.hands)
    assert [seat.user_id for seat in table.seats].index(host.pk) == 2
    assert json.dumps(game.dump(store.replay(table))) == json.dumps(game.dump(table.state))

    again = finish(table)
    records.verify(again.record)
    assert (again.is_retry, again.is_rated, again.is_open) == (True, False, False)
    assert list(Standing.objects.values()) == totals


def test_a_try_leaves_the_table_of_its_deal_open_and_the_replay_leads_back_there(host, client):
    client.force_login(host)
    table = table_behind(client.post("/doudizhu/practise/"))
    changes.change(table.code, "test", lambda own: own.step(None, own.game.opening_step(own)))
    path = finish(table).get_absolute_url()
    assert table_behind(client.post(f"{path}try/", {"seat": 0, "turn": 0})).code != table.code
    assert not store.load(table.code).table.closed
    assert f'href="/rooms/{table.code}/"' in client.get(path).text


def test_only_who_may_watch_a_deal_may_try_it_and_only_at_its_turns(
    full_room, host, outsider, client
):
    full_room().start().play_out()
    result = Result.objects.get()
    path = result.get_absolute_url()
    client.force_login(outsider)
    assert client.post(f"{path}try/", {"seat": 0, "turn": 0}).status_code == 403
    assert client.post(f"{path}challenge/").status_code == 403
    client.force_login(host)
    for seat, turn in [(3, 0), (-1, 0), (0, len(result.record["history"])), (0, "x"), ("", 0)]:
        assert client.post(f"{path}try/", {"seat": seat, "turn": turn}).status_code == 422

    first, second = (
        table_behind(client.post(f"{path}try/", {"seat": 0, "turn": turn})) for turn in (0, 1)
    )
    assert [store.load(table.code).table.closed for table in (first, second)] == [True, False]
