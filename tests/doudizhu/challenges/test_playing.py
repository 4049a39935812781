"""Opening a challenge, playing it once, and what that earns."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from cards_core.competition import solo_rating
from cards_core.doudizhu import VARIANTS
from cardsite.lobby.play import clock, rooms
from doudizhu import verify
from doudizhu.challenges import closing, downloads, opening, playing, standings
from doudizhu.challenges.models import Attempt, Challenge, SoloRating
from doudizhu.challenges.progress import streak
from doudizhu.models import Result
from tests.doudizhu.challenges.players import Player, room_behind, table_at, work_out_par


def close_all(time_machine, days=8):
    time_machine.shift(timedelta(days=days))
    closing.sweep()


def percents(seen):
    return {line["name"]: line["percent"] for line in seen["standings"]}


@pytest.mark.parametrize("variant", VARIANTS)
def test_those_who_play_alike_get_one_game_and_the_closed_record_verifies(
    mei, bo, variant, time_machine, tmp_path
):
    code = mei.open(deals=2, options={"variant": variant, "bidding": "rob", "doubling": True})
    assert mei.play(code, "strong").record == bo.play(code, "strong").record
    assert mei.sees(code)["results"][0]["percent"] is None
    work_out_par()
    (result,) = mei.sees(code)["results"]
    assert result["score"] == result["par"]
    assert [line["place"] for line in mei.sees(code)["standings"]] == [1, 1]

    close_all(time_machine)
    mei, bo = Player(mei.user), Player(bo.user)
    assert percents(mei.sees(code)) == pytest.approx(
        dict.fromkeys(["mei", "bo"], result["percent"] / 2)
    )
    path = tmp_path / "challenge.json"
    path.write_bytes(bo.get(f"doudizhu/challenges/{code}/record").content)
    assert verify.main([str(path), "--hash", bo.sees(code)["commitment"]]) == 0


def test_a_changed_record_does_not_verify_and_a_large_one_has_only_the_leaders_plays(
    mei, bo, time_machine, tmp_path, monkeypatch, capsys
):
    code = mei.open(deals=1)
    mei.play(code), bo.play(code, None), work_out_par()
    close_all(time_machine)
    challenge, path = Challenge.objects.get(), tmp_path / "challenge.json"

    def status(change):
        record = json.loads(downloads.record(challenge, "anybody"))
        change(record, record["deals"][0])
        path.write_text(json.dumps(record))
        return verify.main([str(path)])

    assert status(lambda record, _: record["standings"][0].update(percent=1.0)) == 1
    assert status(lambda record, _: record["standings"][0].update(place=2)) == 1
    assert status(lambda record, _: record.update(hashes=["0" * 64])) == 1
    assert status(lambda _, deal: deal["plays"].append(deal["plays"][0])) == 1
    assert status(lambda _, deal: deal["bots"].pop("easy")) == 1
    assert status(lambda _, deal: deal["plays"][0]["record"].update(scores=[99, 0, -99])) == 1
    monkeypatch.setattr(downloads, "MOST_PLAYS", 1)
    assert status(lambda *_: None) == 0
    assert "1 more scores come without their plays" in capsys.readouterr().out


def test_the_first_bidder_moves_on_and_each_deal_has_one_try(mei):
    code = mei.open(deals=3, options={"hints": True, "turn_seconds": 15, "public": True})
    for first in range(3):
        room = mei.start(code)
        assert mei.post(f"doudizhu/challenges/{code}/play").json()["room"] == room
        assert table_at(room).state.deal.first_bidder == first
        mei.finish(room)
    assert opening.FIXED_OPTIONS.items() <= table_at(room).options.items()
    assert mei.sees(code)["room"] is None
    assert mei.post(f"doudizhu/challenges/{code}/play").json()["code"] == "no_deals_left"


def test_a_deal_waits_for_its_player_however_long(mei, time_machine):
    code = mei.open()
    room = mei.start(code)
    assert mei.post(f"rooms/{room}/actions", {"type": "auto"}).status_code >= 400
    for _ in range(3):
        time_machine.shift(timedelta(days=2))
        rooms.sync_presence(room)
        clock.expire(room, table_at(room).timer, None)
    assert (table_at(room).closed, table_at(room).state.deal.turn) == (False, 0)
    assert mei.post(f"doudizhu/challenges/{code}/play").json()["room"] == room


def test_giving_up_costs_the_deal_and_no_bot_finishes_it(mei, bo):
    code = mei.open(deals=2)
    undealt = mei.post(f"doudizhu/challenges/{code}/play").json()["room"]
    mei.leave(undealt)
    assert mei.sees(code)["results"] == []
    mei.leave(mei.start(code))
    assert not Result.objects.exists()
    bo.play(code), work_out_par()
    assert mei.sees(code)["results"] == [{"deal": 1, "score": None, "par": None, "percent": 0}]
    assert Challenge.objects.get().deals.first().field.total() == 4
    assert table_at(mei.start(code)).reservation.number == 2


@pytest.mark.parametrize("is_swept", [True, False])
def test_a_deal_in_play_at_the_close_is_lost(mei, time_machine, is_swept):
    code = opening.today().code
    room = mei.start("daily")
    time_machine.shift(timedelta(hours=12))
    closing.sweep() if is_swept else mei.finish(room)
    seen = mei.sees(code)
    assert (seen["status"], seen["room"], percents(seen)) == ("closed", None, {"mei": 0})
    assert table_at(room).closed == is_swept
    assert SoloRating.objects.get().rating < solo_rating.START
    assert mei.post(f"doudizhu/challenges/{code}/play").json()["code"] == "challenge_closed"


def test_a_program_is_in_a_friends_field_but_only_compared_with_todays(mei, bo):
    program, code = bo.as_program(), mei.open()
    program.play(code), program.play("daily"), mei.play("daily"), work_out_par()
    assert [line["program"] for line in mei.sees(code)["standings"]] == [True]
    assert list(percents(program.sees("daily"))) == ["mei"]
    assert program.sees("daily")["results"][0]["percent"] is not None
    assert opening.today().deals.first().field.total() == 4
    assert [each.user for each in SoloRating.objects.all()] == [mei.user]


def test_a_program_that_takes_a_rated_deal_over_wins_no_rating(mei):
    mei.as_program().finish(mei.start_rated(), "strong")
    work_out_par()
    assert not SoloRating.objects.exists()


def test_a_rated_deal_counts_once_whether_par_or_its_player_finishes_first(mei):
    room = mei.start_rated()
    assert room_behind(mei.client.post("/doudizhu/rated/")) == room
    mei.finish(room, "strong")
    assert not SoloRating.objects.exists()
    work_out_par()
    room = mei.start_rated()
    assert table_at(room).state.deal.first_bidder == 1
    work_out_par(), mei.finish(room, "strong")
    panel = mei.client.get(table_at(room).reservation.panel_url).text
    mei.leave(mei.start_rated()), work_out_par()

    expected = [solo_rating.START]
    for deals, result in enumerate([0.5, 0.5, 0]):
        expected.append(solo_rating.rate(expected[-1], deals, result))
    assert [each.rating for each in Attempt.objects.order_by("pk")] == expected[1:]
    assert f"{round(expected[2])}" in panel
    assert "more to" in panel
    for path in ("/doudizhu/rated/", mei.user.get_absolute_url()):
        assert f"{round(expected[3])}?" in mei.client.get(path).text


def test_a_guest_plays_yesterdays_deals_outside_the_field(mei, time_machine):
    mei.play("daily"), work_out_par()
    yesterday = opening.today()
    close_all(time_machine, days=1)
    before = percents(mei.sees(yesterday.code))
    visitor = Player.guest("Gus")
    assert visitor.post("doudizhu/challenges/daily/play").json()["code"] == "challenge_for_members"
    assert visitor.client.post("/doudizhu/rated/").status_code == 200
    assert visitor.client.get("/doudizhu/today/").context["challenge"] == yesterday
    visitor.play(yesterday.code)
    assert visitor.sees(yesterday.code)["results"][0]["percent"] is not None
    assert percents(mei.sees(yesterday.code)) == before


def test_the_day_is_the_sites_and_a_new_time_zone_reopens_none(mei, monkeypatch, time_machine):
    monkeypatch.setenv("CARDSITE_TIME_ZONE", "Asia/Shanghai")
    first = opening.today()
    assert mei.sees(" Daily")["closes_at"] == "2033-05-18T16:00:00Z"
    monkeypatch.setenv("CARDSITE_TIME_ZONE", "America/Vancouver")
    assert opening.today() == first
    time_machine.shift(timedelta(hours=5))
    assert (opening.today().day, opening.yesterday()) == (first.day + timedelta(days=1), first)


def test_a_streak_lasts_until_a_day_is_missed(mei, time_machine):
    counts = []
    for is_played in (True, True, False, False, True):
        if is_played:
            mei.play("daily")
        counts.append(streak(mei.user.pk))
        time_machine.shift(timedelta(days=1))
    assert counts == [1, 2, 2, 0, 1]


def test_a_large_fields_leaders_and_places_are_those_of_the_whole(
    mei, django_user_model, time_machine
):
    code = mei.open(deals=2)
    for number, level in enumerate([None, "easy", "normal", "strong", None]):
        player = Player(django_user_model.objects.create_user(f"p{number}"))
        for _ in range(1 + number % 2):
            player.play(code, level)
    work_out_par(), close_all(time_machine)
    challenge = Challenge.objects.get()
    whole = standings.final(challenge)
    assert len({line.percent for line in whole}) > 1
    assert standings.leaders(challenge, whole[-1].user_id, 2) == [*whole[:2], whole[-1]]


def test_a_clubs_challenge_is_final_only_when_closed_and_worked_out(mei, time_machine):
    closes_at = timezone.now() + timedelta(days=1)
    challenge = opening.open_for_club(
        "Fridays", "/clubs/X/", deals=2, closes_at=closes_at, options={}
    )
    challenge.entries.create(user=mei.user)
    mei.play(challenge.code)
    close_all(time_machine)
    assert standings.final(challenge) is None
    work_out_par(), closing.sweep()
    assert [line.user_id for line in standings.final(challenge)] == [mei.user.pk]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"deals": 0}, "deals"),
        ({"deals": 13}, "deals"),
        ({"deals": "6"}, "deals"),
        ({"days": 10**30}, "days"),
        ({"dealz": 6}, "dealz"),
        ({"options": {"variant": "bridge"}}, "variant"),
        ({"options": []}, "options"),
    ],
)
def test_bad_input_is_refused_by_name(mei, body, field):
    response = mei.post("doudizhu/challenges", body)
    assert (response.status_code, Challenge.objects.count()) == (422, 0)
    assert field in response.json()["message"]


def test_opening_has_defaults_bears_a_retry_and_is_limited(mei, monkeypatch):
    first, again = (mei.post("doudizhu/challenges", **{"Idempotency-Key": "k"}) for _ in range(2))
    assert first.json() == again.json()
    assert (first.json()["deals"], first.json()["closes_at"][:13]) == (6, "2033-05-25T12")
    assert mei.sees(f" {first.json()['code'].lower()}") == first.json()
    assert mei.get("doudizhu/challenges/222222").status_code == 404
    statuses = {mei.post("doudizhu/challenges", {"deals": 1}).status_code for _ in range(60)}
    assert statuses == {200, 429}


def test_only_an_unplayed_challenge_can_be_withdrawn_and_only_by_its_opener(mei, bo):
    played, unplayed = mei.open(), mei.open()
    bo.start(played)
    room = mei.start(unplayed)
    assert bo.client.post(f"/doudizhu/challenges/{unplayed}/withdraw/").status_code == 403
    assert mei.client.post(f"/doudizhu/challenges/{played}/withdraw/").status_code == 409
    mei.client.post(f"/doudizhu/challenges/{unplayed}/withdraw/")
    assert [each.code for each in Challenge.objects.all()] == [played]
    assert table_at(room).closed


def test_a_challenge_waits_on_the_home_page_and_its_code_leads_to_it(mei, bo):
    code = mei.open(deals=2)
    bo.play(code)
    assert f"/doudizhu/challenges/{code}/" in bo.client.get("/").text
    bo.play(code)
    assert f"/doudizhu/challenges/{code}/" not in bo.client.get("/").text


def test_two_plays_are_compared_from_the_turn_at_which_they_part(mei, bo):
    code = mei.open(deals=1)
    mei.play(code, "strong"), bo.play(code, None), work_out_par()
    path = f"/doudizhu/challenges/{code}/1/"
    assert mei.client.get(path).context["parted"] == []
    seen = bo.client.get(path, {"with": Attempt.objects.get(entry__user=mei.user).pk}).context
    own, other = seen["parted"][0]
    assert (own.seat, own.meaning[1], other.meaning[1] != "pass") == (0, "pass", True)
    for key in ("999", "9" * 30, "²", "hard"):
        assert bo.client.get(path, {"with": key}).status_code == 404


def test_an_invited_stranger_gets_in_by_a_name(mei, client):
    code = mei.open()
    link = mei.client.get(reverse("accounts:invite_panel", args=["challenge", code])).context["url"]
    assert client.post(link, {"name": "Ah Fu"}).url == f"/doudizhu/challenges/{code}/"
    assert f"/doudizhu/challenges/{code}/" in client.get("/").text


def test_new_deals_are_limited_but_the_one_in_play_is_always_open(mei, monkeypatch):
    monkeypatch.setattr(playing, "_DEALS", replace(playing._DEALS, times=1))
    room = mei.start_rated()
    assert room_behind(mei.client.post("/doudizhu/rated/")) == room
    mei.leave(room)
    assert mei.client.post("/doudizhu/rated/").status_code == 429
