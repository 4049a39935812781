"""Asking the rival for its grid and for hints."""

from concurrent.futures import Future

from django.utils import timezone

from cardsite.live import compute
from solitaire import rival
from solitaire.models import Best, Deal
from tests.solitaire.playing import finish, send, start


def test_the_rival_plays_a_deal_once_and_only_when_it_is_finished(mei, jobs):
    game = start(mei)
    send(mei, game, "place", turn=0, square=0)
    assert jobs == []
    finish(mei, game)
    shown = mei.get(f"{game.get_absolute_url()}comparison/").context["rival"]
    assert list(shown["grid"]) == game.deal.cards.split()[::-1]
    assert len(jobs) == 1


def test_no_request_waits_for_the_rival_and_lost_work_is_asked_for_again(mei, monkeypatch):
    asked = []
    monkeypatch.setattr(
        compute.background, "schedule", lambda job, **_: asked.append(job) or Future()
    )
    page = f"{finish(mei, start(mei)).get_absolute_url()}comparison/"
    assert "The rival is playing" in mei.get(page).text
    Deal.objects.update(rival_asked=timezone.now() - rival.ASK_AGAIN_AFTER)
    mei.get(page)
    assert len(asked) == 1
    rival._queued.clear()  # As after a restart.
    mei.get(page)
    assert len(asked) == 2


def test_a_hint_sees_only_the_grid_and_keeps_the_game_off_the_boards(mei, jobs):
    game = start(mei, practice="on")
    first, second = game.deal.cards.split()[:2]
    send(mei, game, "place", turn=0, square=0)
    assert send(mei, game, "hint", turn=0).json()["code"] == "card_already_placed"
    assert send(mei, game, "hint", turn=1).json() == {"turn": 1, "square": 1}
    assert jobs[0][1] == ((first, *[None] * 24), second)
    assert finish(mei, game).hinted
    assert [can_wait for *_, can_wait in jobs] == [False, True]
    assert not Best.objects.exists()


def test_a_ranked_game_gets_no_hint(mei):
    assert send(mei, start(mei), "hint", turn=0).status_code == 403


def test_a_hint_that_never_comes_does_not_count(mei, monkeypatch):
    monkeypatch.setattr(compute.background, "schedule", lambda *_, **__: Future())
    monkeypatch.setattr(compute, "_VIEW_WAITS_SECONDS", 0)
    game = start(mei, practice="on")
    assert send(mei, game, "hint", turn=0).json()["code"] == "busy"
    assert not finish(mei, game).hinted
