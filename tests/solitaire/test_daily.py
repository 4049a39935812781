"""The daily deal: one try, secret cards, the site's midnight, and streaks."""

import re
from datetime import UTC, date, datetime

import pytest
from django.test import Client
from django.utils import timezone

from solitaire import boards, daily
from solitaire.models import Deal, Game, today
from tests.solitaire.playing import cards_in, finish, scored, send, start

DAILY = "/solitaire/daily/"


def test_everybody_gets_the_same_cards_and_one_try(mei, bo):
    game = start(mei, DAILY)
    assert start(bo, DAILY).deal == game.deal
    assert start(mei, DAILY) == game
    assert start(mei, DAILY) == finish(mei, game)


def test_the_cards_do_not_follow_from_the_date(mei):
    cards = start(mei, DAILY).deal.cards
    Deal.objects.all().delete()
    assert start(mei, DAILY).deal.cards != cards


def test_it_needs_an_account_and_a_deliberate_start(client, mei):
    assert "login" in client.post(DAILY).url
    mei.get(DAILY)
    start(client)
    assert "signup" in client.post(DAILY).url
    assert not Game.objects.filter(kind=Game.Kind.DAILY).exists()


def test_nothing_shows_todays_cards_to_someone_who_has_not_finished(mei, bo, host):
    done = finish(mei, start(mei, DAILY))
    begun = start(bo, DAILY)
    mine, theirs = begun.get_absolute_url(), done.get_absolute_url()
    challenge = f"/solitaire/challenge/{done.code}/"
    paths = [mine, f"{mine}result/", f"{mine}comparison/", theirs, f"{theirs}comparison/"]
    paths += [f"{theirs}state/", challenge, "/solitaire/leaderboard/", host.get_absolute_url()]
    for visitor in (bo, Client()):
        for path in paths:
            assert cards_in(visitor.get(path, follow=True)) <= {done.deal.cards[:2]}, path
        assert visitor.post(challenge).status_code == 403
    assert send(bo, begun, "hint", turn=0).json()["code"] == "hints_need_practice"
    finish(bo, begun)
    assert "mei" in bo.get(f"{mine}comparison/").text


def test_a_days_board_closes_at_midnight_in_the_sites_zone(mei, bo, guest, monkeypatch):
    monkeypatch.setenv("CARDSITE_TIME_ZONE", "Asia/Shanghai")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 1, 15, 59, tzinfo=UTC))
    game = start(mei, DAILY)
    finish(bo, start(bo, DAILY))
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 1, 16, 1, tzinfo=UTC))
    finish(mei, game)
    with timezone.override("America/Chicago"):
        assert today() == date(2026, 3, 2)
    assert [line.user for line in boards.of_day(date(2026, 3, 1), None)] == [guest]
    assert "Its day was over" in mei.get(f"{game.get_absolute_url()}result/").text
    assert start(mei, DAILY).deal.day == date(2026, 3, 2)

    late = Client()
    finish(late, start(late, f"/solitaire/challenge/{game.code}/"))
    assert len(boards.of_day(date(2026, 3, 1), None)) == 1


@pytest.mark.parametrize(
    ("days_ago", "length"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 3], 2), ([2, 3], 0)]
)
def test_a_streak_is_days_in_a_row_up_to_today_or_yesterday(host, days_ago, length):
    for ago in days_ago:
        scored(host, 10, day=today() - ago * daily.DAY)
    assert daily.streak(host) == length


def test_the_shared_result_names_no_card_and_opens_no_game(mei):
    game = finish(mei, start(mei, DAILY))
    headline, marks, link = daily.share_text(game).splitlines()
    assert headline == f"Poker Solitaire, daily deal of {today()}. Score: {game.score}"
    assert re.fullmatch("🟩*🟨*⬜*", marks)
    assert len(marks) == 12
    assert link.endswith("/solitaire/")
    assert marks in mei.get(f"{game.get_absolute_url()}result/").text
