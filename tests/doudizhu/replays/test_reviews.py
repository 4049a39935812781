"""Reviews of stored deals: whose turns are judged, and reviews that the first release stored."""

from concurrent.futures import BrokenExecutor

import pytest

from cards_core import Refusal
from cards_core.doudizhu.review import Judgement
from doudizhu.models import Part, Review
from doudizhu.replays import reviews


@pytest.fixture
def review_all(monkeypatch):
    """Runs the reviews that are due, with a judge who finds each turn 10% worse than a pass."""

    async def judge(part, index):
        if index == 0:
            return Judgement(0.4)
        return Judgement(0.4, better="", better_chance=0.5, reason="wins_more_often")

    async def at_once(work, *arguments, **named):
        return work(*arguments, **named)

    def run():
        list(reviews.work().__await__())

    monkeypatch.setattr(reviews, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(reviews, "_judge", judge)
    monkeypatch.setattr(reviews.database, "read", at_once)
    monkeypatch.setattr(reviews.database, "write", at_once)
    return run


def test_turns_of_the_clock_and_of_auto_play_are_not_the_players(full_room, client, review_all):
    room = full_room(turn_seconds=30).start()
    landlord = room.to_act
    room.move("bid", points=3)
    room.wait(31)
    room.move("pass")
    room.move("pass")
    room.do(landlord, "auto")
    room.wait(3)
    assert len(room.deal.history) == 4
    room.play_out()

    client.force_login(landlord)
    path = f"/api/v1/doudizhu/deals/{room.code}/1/review"
    assert client.post(path).json()["complete"] is False
    review_all()
    found = client.post(path).json()
    own = list(range(6, len(room.deal.history), 3))
    assert [turn["is_own"] for turn in found["judged"]] == [False, False] + [True] * len(own)
    assert [mark["index"] for mark in found["marks"]] == own
    assert found["costliest"] == own[:3]
    assert found["accuracy"] == 60
    assert found["bid"]["verdict"] in ("sound_bid", "too_bold")


@pytest.mark.parametrize(
    ("asked", "is_hinted"), [([""], True), (["shown=1"], False), (["shown=2", "shown=1"], True)]
)
def test_a_move_that_a_hint_showed_is_marked_as_such_and_earns_nothing(
    full_room, client, review_all, monkeypatch, asked, is_hinted
):
    monkeypatch.setattr("cards_core.doudizhu.bots.playing._POOR_LEAD", 1000)  # So there are two.
    room = full_room(hints=True).start()
    landlord = room.to_act
    room.move("bid", points=3)
    client.force_login(landlord)
    for query in asked:
        hints = client.get(f"/api/v1/doudizhu/rooms/{room.code}/hints?{query}").json()
    room.move("play", cards=hints["plays"][1])
    room.play_out()
    path = f"/api/v1/doudizhu/deals/{room.code}/1/review"
    client.post(path)
    review_all()
    found = client.post(path).json()
    assert [turn["index"] for turn in found["judged"] if turn["is_hinted"]] == [0] * is_hinted
    assert (found["accuracy"] == 60) == is_hinted
    assert ("1 move came from Hint" in found["summary"]) == is_hinted


def test_a_review_by_the_second_release_opens_with_its_chances(full_room, host, client):
    room = full_room().start().play_out()
    part = Part.objects.get(user=host)
    index = (part.seat - room.deal.landlord) % 3
    old = {"played_chance": 0.4, "has_choice": True, "better": "", "better_chance": 0.5}
    old |= {"reason": "breaks_pair", "gain": 0, "missed_win": None}
    Review.objects.create(
        part=part, turns=1, turns_done=1, judged=[{"index": index, "judgement": old}]
    )
    client.force_login(host)
    found = client.post(f"/api/v1/doudizhu/deals/{room.code}/1/review").json()
    assert (found["is_outdated"], found["accuracy"]) == (True, 60)
    assert (found["judged"][0]["reason"], found["judged"][0]["grade"]) == ("breaks_pair", "mistake")


def test_a_review_by_the_first_release_keeps_its_marks_until_asked_again(full_room, host, client):
    room = full_room().start().play_out()
    part = Part.objects.get(user=host)
    marks = [{"index": 3, "better": ["4S"], "better_chance": 0.5, "played_chance": 0.25}]
    Review.objects.create(part=part, turns=5, turns_done=5, marks=marks)
    client.force_login(host)
    path = f"/api/v1/doudizhu/deals/{room.code}/1/review"
    found = client.post(path).json()
    assert (found["complete"], found["marks"], found["accuracy"]) == (True, marks, None)

    client.post(f"{part.result.get_absolute_url()}review/")
    assert client.post(path).json()["turns_done"] == 0


def test_users_take_turns_and_a_dead_worker_costs_no_wait(
    full_room, host, guest, review_all, monkeypatch
):
    for _ in range(3):
        full_room().start().play_out()
    monkeypatch.setattr(reviews, "MOST_WAITING", 2)
    *own, one_too_many = Part.objects.filter(user=host)
    for part in [*own, Part.objects.filter(user=guest).first()]:
        reviews.request(part)
    with pytest.raises(Refusal, match="too_fast"):
        reviews.request(one_too_many)
    served = []

    async def judge(part, index):
        served.append(part.user)
        if len(served) == 1:
            raise BrokenExecutor
        return Judgement(0.5)

    monkeypatch.setattr(reviews, "_judge", judge)
    review_all()
    turns = Review.objects.get(part__user=guest).turns
    assert served[:3] == [host, guest, host]
    assert served[: 2 * turns].count(guest) >= min(turns, served.count(host))
    assert not Review.objects.exclude(due_at=None)
