"""The course of an evening, tidy and untidy."""

import json

import pytest
from django.db.models import Sum

from accounts.models import Block
from cardsite.lobby.models import Move
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats.seating import mark_online
from doudizhu.events import clock, deals, entries, organising
from doudizhu.models import Part, Result
from tests.doudizhu.events.evening import table_at


def test_rounds_follow_by_themselves_and_the_standings_are_the_deals(open_event):
    evening = open_event(4, options={"hints": False})
    assert (evening.view()["status"], evening.view()["room"]) == ("open", None)
    view = evening.do("start")
    assert (view["status"], view["round"], len(view["tables"])) == ("playing", 1, 2)
    assert evening.organiser in evening.seated_at(view["room"])
    first, second = evening.rooms
    evening.play_deal(first)
    evening.wait(60)
    assert evening.view()["round"] == 1
    evening.play_deal(second)
    assert evening.view()["next_round_in"] == 20
    evening.take_the_break()
    clock.wake(evening.code)  # As a second process would, having seen the same deadline.
    assert evening.view()["round"] == 2
    assert table_at(first).closed
    evening.play_deal()
    view = evening.view()
    assert (view["status"], view["room"]) == ("finished", None)
    for line in view["standings"]:
        total = Part.objects.filter(user=line["user_id"]).aggregate(sum=Sum("score"))["sum"]
        assert (line["score"], line["deals"], "points" in line) == (total, 2, False)
    assert not Result.objects.filter(is_rated=True).exists()


def test_two_are_enough_for_the_two_player_game(started):
    assert len(started(2, options={"variant": "two"}).rooms) == 1


def test_only_the_organiser_starts_it_once_and_with_enough_players(open_event, guest):
    evening = open_event(2)
    assert evening.refusal("start") == "too_few_players"
    assert evening.refusal("pause") == "event_not_started"
    evening.do("join", guest)
    for action in ("start", "pause", "finish", "add-round", f"players/{guest.pk}/remove"):
        assert evening.refusal(action, guest) == "not_organiser"
    for _ in range(2):
        assert evening.ask("start", **{"Idempotency-Key": "k"}).json()["round"] == 1
    assert evening.refusal("start") == "event_started"
    assert evening.refusal("next-round") == "round_not_over"
    assert evening.ask("pause", **{"Idempotency-Key": "k"}).json()["code"] == "id_reused"


def test_bad_settings_are_refused_by_name_and_a_retry_opens_one_event(open_event):
    evening = open_event(1)

    def ask(body, **headers):
        return evening.api(evening.organiser, "POST", "doudizhu/events", body, **headers).json()

    assert "rounds" in ask({"rounds": 0})["message"]
    assert "deals" in ask({"deals": 13})["message"]
    assert "variant" in ask({"options": {"variant": "five"}})["message"]
    first, again = (ask({"rounds": 1}, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert first["code"] == again["code"]
    assert (first["standings"], first["room"]) == ([], None)
    typed = f"doudizhu/events/{evening.code.lower()}"
    assert evening.api(evening.organiser, "GET", typed).json()["code"] == evening.code


def test_a_full_event_and_a_block_keep_people_out(open_event, guest, third, monkeypatch):
    evening = open_event(3)
    Block.objects.create(blocker=evening.organiser, blocked=third)
    assert evening.refusal("join", third) == "event_not_open_to_you"
    monkeypatch.setattr(entries, "MOST_PLAYERS", 3)
    assert evening.refusal("join", guest) == "event_full"
    evening.do("leave", evening.players[1])
    assert len(evening.do("join", guest)["standings"]) == 3


def test_a_latecomer_plays_from_the_next_round_and_a_leaver_keeps_their_score(started, guest):
    evening = started(3, rounds=3)
    leaver, (room,) = evening.players[1], evening.rooms
    assert evening.do("join", guest)["room"] is None
    evening.deal(room)
    seat = table_at(room).seat_of(leaver.pk)
    evening.do("leave", leaver)
    assert table_at(room).seats[seat].auto
    assert evening.do("join", leaver)["room"] == room
    assert not table_at(room).seats[seat].auto
    evening.do("leave", leaver)
    evening.play_deal()
    evening.take_the_break()
    assert set(evening.seated_at(evening.rooms[0])) == {*evening.players, guest} - {leaver}
    line = evening.line_of(leaver)
    assert (line["status"], line["score"]) == ("left", Part.objects.get(user=leaver).score)
    assert evening.line_of(guest)["deals"] == 0


def test_even_with_no_clock_nobody_can_hold_up_a_table_for_long(started):
    evening = started(3, options={"turn_seconds": None})
    (room,) = evening.rooms
    assert table_at(room).timer.wait.seconds == 30
    evening.deal(room)
    assert table_at(room).timer.wait.seconds == 10
    change(room, "test", lambda table: mark_online(table, [each.pk for each in evening.players]))
    assert table_at(room).timer.wait[1:] == (150, False)


def test_a_removed_player_cannot_come_back_or_look(started):
    evening = started(3)
    removed, (room,) = evening.players[1], evening.rooms
    evening.do(f"players/{removed.pk}/remove")
    assert evening.refusal("join", removed) == "removed_from_event"
    assert evening.api(removed, "POST", f"rooms/{room}/join").status_code == 403
    assert evening.api(removed, "GET", f"rooms/{room}").status_code == 403


def test_a_pause_stops_tables_and_breaks_until_a_player_may_end_it(started):
    evening = started(3)
    player, (room,) = evening.players[1], evening.rooms
    evening.deal(room)
    evening.do("pause")
    assert table_at(room).timer is None
    assert evening.refusal("resume", player) == "not_organiser"
    evening.wait(organising.LONG_PAUSE.total_seconds())
    evening.do("resume", player)
    assert table_at(room).timer
    evening.play_deal()
    evening.do("pause")
    evening.wait(3600)
    assert (evening.view()["round"], evening.do("resume")["next_round_in"]) == (1, 20)


def test_ending_a_table_has_bots_play_its_round(started):
    evening = started(3, deals=2)
    (room,) = evening.rooms
    view = evening.do(f"tables/{room}/end")
    assert [line["deals"] for line in view["standings"]] == [2, 2, 2]
    assert evening.refusal(f"tables/{room}/end") == "table_not_playing"
    assert evening.client(evening.organiser).get(f"/rooms/{room}/").url == evening.url
    assert "The organiser ended your table." in evening.page(evening.players[1])
    assert evening.do("next-round")["round"] == 2
    assert "ended your table" not in evening.page(evening.players[1])


def test_ending_a_table_plays_no_more_than_a_few_moves_in_a_transaction(started):
    evening = started(4, deals=2, options={"variant": "four"})
    (room,) = evening.rooms
    evening.do(f"tables/{room}/end")
    steps = [json.loads(move.steps)["steps"] for move in Move.objects.filter(room__code=room)]
    assert max(map(len, steps)) < 15 < sum(map(len, steps))


def test_a_change_reads_no_deal_of_an_earlier_round(started, monkeypatch):
    evening = started(4, rounds=3, duplicate=True)
    for _ in range(2):
        evening.play_deal()
        evening.do("next-round")
    before, read = evening.view()["standings"], []
    monkeypatch.setattr(deals, "take_in", lambda event, recent: read.extend(recent))
    assert evening.do("pause")["standings"] == before
    assert (read, {line["deals"] for line in before}) == ([], {2})


def test_a_removed_leader_has_no_place_and_stays_marked(started, client):
    evening = started(4)
    evening.play_deal()
    others = [line for line in evening.view()["standings"] if line["name"] != "player0"]
    evening.do(f"players/{others[0]['user_id']}/remove")
    standings = evening.do("finish")["standings"]
    assert [line["place"] is None for line in standings] == [False, False, False, True]
    assert (standings[0]["place"], standings[-1]["name"]) == (1, others[0]["name"])
    for path in ("", "tv/", "standings.csv"):
        assert "Removed" in client.get(evening.url + path).text


def test_a_table_asks_which_leaving_is_meant_and_has_the_controls(started):
    evening = started(3)
    player, (room,) = evening.players[1], evening.rooms
    reservation = table_at(room).reservation
    asking = evening.client(player).get(reservation.leave_url).text
    assert 'form="leave-form"' in asking
    assert f"{evening.url}leave/" in asking
    organiser = evening.client(evening.organiser)
    assert "Finish now" in organiser.get(reservation.menu_url).text
    at_table = {"Referer": f"http://testserver/rooms/{room}/"}
    assert organiser.post(f"{evening.url}pause/", headers=at_table).url == f"/rooms/{room}/"
    assert f"{evening.url}resume/" not in evening.client(player).get(reservation.menu_url).text
    evening.wait(organising.LONG_PAUSE.total_seconds())
    menu = evening.client(player).get(reservation.menu_url).text
    assert (f"{evening.url}resume/" in menu, "Finish now" in menu) == (True, False)


def test_someone_on_the_events_page_is_told_when_a_bot_takes_their_seat(started):
    evening = started(3)
    (room,) = evening.rooms
    evening.deal(room)
    table = table_at(room)
    seat = table.game.rules.waiting_for(table.state)[0]
    player = evening.seated_at(room)[seat]
    assert "a bot is playing for you" not in evening.page(player)
    change(room, "test", lambda table: table.game.on_timeout(table, {seat: True}))
    assert "a bot is playing for you" in evening.page(player)


def test_what_no_id_or_option_could_be_is_refused(open_event):
    evening = open_event(1)
    removal = evening.client(evening.organiser).post(
        f"{evening.url}players/{'9' * 30}/remove/", follow=True
    )
    assert "not in this event" in removal.text
    for option in ('"\\ud800"', "[" * 400 + "]" * 400):
        for name in ("variant", "x"):
            body = f'{{"options": {{"{name}": {option}}}}}'
            key = {"Idempotency-Key": "k"}
            response = evening.api(evening.organiser, "POST", "doudizhu/events", body, **key)
            assert response.status_code in (400, 422)


@pytest.mark.parametrize(("minutes", "status"), [(14, 200), (16, 409)])
def test_one_more_round_can_be_added_just_after_the_last(started, minutes, status):
    evening = started(3)
    assert evening.do("last-round")["rounds"] == 1
    evening.play_deal()
    evening.wait(60 * minutes)
    assert evening.view()["status"] == "finished"
    assert evening.ask("add-round").status_code == status
    evening.take_the_break()
    assert evening.view()["round"] == (2 if status == 200 else 1)


def test_finishing_early_voids_the_deals_in_play(started, guest):
    evening = started(3, rounds=1)
    (room,) = evening.rooms
    evening.deal(room)
    view = evening.do("finish")
    assert (view["status"], {line["place"] for line in view["standings"]}) == ("finished", {None})
    page = evening.page(evening.players[1])
    assert "The organiser finished the event early." in page
    assert "Your place" not in page
    assert "First place" not in page
    assert table_at(room).closed
    assert not Result.objects.exists()
    assert evening.refusal("join", guest) == evening.refusal("add-round") == "event_finished"
