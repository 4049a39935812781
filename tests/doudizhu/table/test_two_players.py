"""Rooms for two: ratings, a match with a bench, the downloaded record, and an event."""

from cards_core.doudizhu import turns
from doudizhu import verify
from doudizhu.models import Result, Standing
from tests.doudizhu.events.evening import Evening


def landlord_wins(room):
    """The first bidder calls and leads single cards, and the other passes."""
    room.start().move("call")
    while room.deal.phase != "finished":
        action = dict(turns.timeout_action(room.deal, turns.waiting_for(room.deal)[0]))
        room.move(action.pop("type"), **action)
    return room


def test_a_rated_deal_has_its_own_ratings_and_a_record_that_verifies(
    open_room, host, guest, client, tmp_path
):
    landlord_wins(open_room(guest, variant="two", hints=False))
    standings = Standing.objects.values_list("variant", "rating", "total")
    assert sorted(standings) == [("two", 1492, -2), ("two", 1508, 2)]
    client.force_login(host)
    page = Result.objects.get().get_absolute_url()
    assert "Two players" in client.get(page).text
    (saved := tmp_path / "deal.json").write_bytes(client.get(page.rstrip("/") + ".json").content)
    assert verify.main([str(saved)]) == 0


def test_three_people_play_a_match_in_turn(open_room, host, guest, third):
    room = open_room(guest, third, variant="two", match_deals=3)
    everybody = {user.pk: user for user in (host, guest, third)}
    for _ in range(3):
        room.users = [everybody[seat.user_id] for seat in room.table.seats]
        landlord_wins(room).wait(5)
    rows = room.sees(host)["match"]["players"]
    assert [row["scores"].count(None) for row in rows] == [1, 1, 1]


def test_a_duplicate_event_seats_pairs_and_its_record_verifies(db, time_machine, tmp_path):
    evening = Evening(time_machine, 5, rounds=1, duplicate=True, options={"variant": "two"})
    evening.do("start")
    assert sorted(len(evening.seated_at(room)) for room in evening.rooms) == [1, 2, 2]
    evening.play_deal()
    evening.take_the_break()
    assert evening.view()["status"] == "finished"
    record = evening.client(evening.organiser).get(f"{evening.url}record.json")
    (saved := tmp_path / "event.json").write_bytes(record.getvalue())
    assert verify.main([str(saved)]) == 0
