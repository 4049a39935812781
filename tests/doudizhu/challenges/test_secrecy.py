"""Every way by which a deal could reach someone who has not finished it."""

import json
from datetime import timedelta

import pytest
from django.test import Client

from accounts import friends
from accounts.data import deletion, export, handover
from cardsite.lib import json_stream
from cardsite.lobby.play import changes
from doudizhu.challenges import opening
from doudizhu.challenges.models import Attempt, Challenge, Deal
from doudizhu.models import Part, Result, Standing
from tests.doudizhu.challenges.players import Player, room_behind, table_at, work_out_par


def ways_to(result, code):
    room, replay = result.room.code, result.get_absolute_url()
    return [
        ("get", replay),
        ("get", f"{replay[:-1]}.json"),
        ("post", f"{replay}try/?"),
        ("post", f"{replay}share/"),
        ("post", f"{replay}challenge/"),
        ("get", f"/doudizhu/rooms/{room}/deals/1/"),
        ("get", f"/api/v1/doudizhu/deals/{room}/1"),
        ("post", f"/api/v1/doudizhu/deals/{room}/1/review"),
        ("get", f"/api/v1/rooms/{room}"),
        ("post", f"/api/v1/rooms/{room}/join"),
        ("get", f"/doudizhu/challenges/{code}/1/"),
        ("get", f"/doudizhu/challenges/{code}/1/?with=strong"),
        ("get", f"/doudizhu/challenges/{code}/1/result/"),
        ("get", f"/doudizhu/challenges/{code}/record.json"),
        ("get", f"/api/v1/doudizhu/challenges/{code}/record"),
        ("get", f"/doudizhu/challenges/{code}/"),
        ("get", f"/api/v1/doudizhu/challenges/{code}"),
        ("get", f"/rooms/{room}/"),
        ("get", "/doudizhu/today/"),
        *[("get", part.user.get_absolute_url()) for part in result.parts.exclude(user=None)],
        *[
            ("get", f"/doudizhu/players/{part.user_id}/")
            for part in result.parts.exclude(user=None)
        ],
    ]


def leaks(client, result, code):
    """The ways that show the secret, the cards or the replay's address, or open a table."""
    found = []
    for method, path in ways_to(result, code):
        body = {"seat": 0, "turn": 0} if "/try/" in path else None
        response = getattr(client, method)(path, body)
        assert response.status_code < 500
        signs = [
            result.record["secret"],
            '"history"',
            '"hands"',
            "challenge-hands",
            "challenge-others",
        ]
        signs += [result.slug] * (result.slug not in path)
        is_let_in = "/rooms/" in response.get("Location", "")[:7] and "/try/" in path
        if is_let_in or any(sign in response.text + response.get("Location", "") for sign in signs):
            found.append(path)
    return found


def downloaded(user):
    return "".join(json_stream.pieces(export.everything_about(user)))


@pytest.mark.parametrize("kind", ["daily", "friends"])
def test_a_deal_reaches_only_those_who_finished_it_until_the_close(
    mei, bo, lin, kind, time_machine
):
    code = opening.today().code if kind == "daily" else mei.open()
    friends.ask(mei.user, bo.user), friends.accept(bo.user, mei.user)
    result = mei.play(code)
    work_out_par()
    assert not Standing.objects.exists()  # A profile's totals would show the score.
    assert leaks(Client(), result, code) == []
    assert leaks(Player.guest("Gus").client, result, code) == []
    room = bo.start(code)
    assert leaks(bo.client, result, code) == []
    assert result.record["secret"] not in downloaded(bo.user) + bo.get(f"rooms/{room}").text
    lin.leave(lin.start(code))
    lin.play(code)  # The second deal.
    assert leaks(lin.client, result, code) == []
    assert result.record["secret"] not in downloaded(lin.user)

    bo.finish(room)
    assert result.get_absolute_url() in leaks(bo.client, result, code)
    assert result.record["secret"] in downloaded(bo.user)
    time_machine.shift(timedelta(days=8))
    assert result.get_absolute_url() in leaks(Client(), result, code)


def test_no_page_or_download_holds_a_deal_that_is_still_to_come(mei):
    code = mei.open(deals=2)
    result = mei.play(code)
    work_out_par()
    seen = [getattr(mei.client, method)(path).text for method, path in ways_to(result, code)]
    assert Deal.objects.get(challenge__code=code, number=2).given["secret"] not in "".join(
        [*seen, downloaded(mei.user)]
    )
    assert mei.client.get(f"/doudizhu/challenges/{code}/2/").status_code == 403
    assert json.loads(downloaded(mei.user))["challenges"]["deals"][0]["replay"] == result.slug


def test_a_finisher_can_try_again_but_cannot_pass_the_cards_on(mei, bo, time_machine):
    code = opening.today().code
    result = mei.play(code)
    path = result.get_absolute_url()
    room = room_behind(mei.client.post(f"{path}try/", {"seat": 1, "turn": 2}))
    assert bo.get(f"rooms/{room}").status_code == 403
    assert bo.post(f"rooms/{room}/join", {"bench": True}).status_code >= 400
    again = mei.finish(room)
    assert leaks(bo.client, again, code) == []
    for each in (result, again):
        for action in ("share", "challenge"):
            assert mei.client.post(f"{each.get_absolute_url()}{action}/").status_code == 403
    assert Attempt.objects.get().result == result

    time_machine.shift(timedelta(days=1))
    assert mei.client.post(f"{path}challenge/").status_code == 302  # Of cards that are now public.
    mei.client.post(f"{path}share/")
    assert Result.objects.get(is_open=True) == result


def test_a_rated_deal_stays_its_players_own(mei, bo):
    result = mei.finish(mei.start_rated())
    work_out_par()
    code = Challenge.objects.get().code
    assert leaks(bo.client, result, code) == leaks(Client(), result, code) == []
    assert bo.post(f"doudizhu/challenges/{code}/play").status_code == 404


def test_the_admin_shows_no_deal_and_no_score_of_an_open_challenge(mei, bo, settings):
    result = mei.play("daily")
    challenge = opening.today()
    bo.user.is_staff = bo.user.is_superuser = True
    bo.user.save()
    assert bo.client.get("/admin/doudizhu/result/").context["cl"].result_count == 0
    assert bo.client.get(f"/admin/doudizhu/result/{result.pk}/change/").status_code == 302
    page = bo.client.get(f"/admin/challenges/challenge/{challenge.pk}/change/")
    assert challenge.code in page.text
    assert result.record["secret"] not in page.text
    assert leaks(bo.client, result, challenge.code) == []


def test_a_challenge_can_keep_out_guests_and_those_whom_its_opener_blocks(mei, bo):
    code = mei.open(options={"guests": False})
    friends.block(mei.user, bo.user)
    for player in (bo, Player.guest("Gus")):
        assert player.post(f"doudizhu/challenges/{code}/play").status_code == 403


@pytest.mark.parametrize("guest_is_first", [True, False])
def test_a_guest_who_logs_in_keeps_the_first_try_of_the_two(mei, guest_is_first):
    code, visitor = mei.open(deals=2), Player.guest("Gus")
    first, second = (visitor, mei) if guest_is_first else (mei, visitor)
    kept = first.play(code, None)
    second.play(code, "strong")
    room = visitor.start(code)
    assert "first try" in str(handover.hand_over(visitor.user, mei.user))
    work_out_par()
    seen = mei.sees(code)
    assert not Standing.objects.exists()
    assert Attempt.objects.get(deal__number=1).result == kept
    assert Deal.objects.get(number=1).field.total() == 4
    assert ([line["name"] for line in seen["standings"]], seen["room"]) == (["mei"], room)
    mei.finish(room)
    assert mei.sees(code)["standings"][0]["played"] == 2


def test_a_try_is_out_of_the_field_once_a_guests_try_has_shown_its_cards(mei):
    code, visitor = mei.open(deals=1), Player.guest("Gus")
    room = mei.start(code)
    visitor.play(code)
    handover.hand_over(visitor.user, mei.user)
    mei.finish(room), work_out_par()
    assert mei.sees(code)["standings"] == []
    assert Deal.objects.get().field.total() == 3


def test_a_deleted_player_changes_nobody_elses_result(mei, bo):
    code = mei.open(deals=2)
    mei.play(code), bo.play(code, None), work_out_par()
    rooms_in_play = bo.start(code), bo.start_rated()
    before = mei.sees(code)["results"]
    deletion.delete(bo.user)
    assert mei.sees(code)["results"] == before
    assert {line["name"] for line in mei.sees(code)["standings"]} == {"mei", "Deleted player"}
    assert all(table_at(room).closed for room in rooms_in_play)
    assert Challenge.objects.count() == 1


@pytest.fixture
def same_cards(mei, bo, lin, full_room):
    """A deal of the three, which mei shared and then made a challenge of."""
    full_room(spectators=False).start().play_out()
    result = Result.objects.get()
    client = Player(mei.user).client
    client.post(f"{result.get_absolute_url()}share/")
    assert len({client.post(f"{result.get_absolute_url()}challenge/").url for _ in "12"}) == 1
    return result, Challenge.objects.get().code


def test_a_friend_plays_the_same_cards_unseen_and_the_table_stays_private(same_cards, host):
    result, code = same_cards
    friend = Player.guest("Ah Fu")
    assert leaks(friend.client, result, code) == []
    assert friend.play(code).record["hash"] == result.record["hash"]
    work_out_par()
    assert {line["name"] for line in friend.sees(code)["standings"]} == {"mei", "Ah Fu"}
    original = Attempt.objects.get(entry__user=host)
    page = friend.client.get(f"/doudizhu/challenges/{code}/1/?with={original.pk}")
    assert page.context["plays"][1].player.score == Part.objects.get(user=host).score
    assert result.slug not in page.text
    assert friend.client.get(result.get_absolute_url()).status_code == 403


def test_someone_who_sat_at_the_table_is_no_first_try_even_as_a_guest(same_cards, guest, third):
    _result, code = same_cards
    Player(guest).play(code)
    visitor = Player.guest("Gus")
    visitor.play(code)
    handover.hand_over(visitor.user, third)
    assert [line["name"] for line in Player(guest).sees(code)["standings"]] == ["mei"]
    assert sum(Deal.objects.get().counts.values()) == 1


def test_a_bots_play_for_the_owner_is_no_first_try(mei, full_room):
    room = full_room().start()
    changes.change(room.code, "test", room.table.game.play_out)
    owner = Player(mei.user)
    owner.client.post(f"{Result.objects.get().get_absolute_url()}challenge/")
    assert owner.sees(Challenge.objects.get().code)["standings"] == []
