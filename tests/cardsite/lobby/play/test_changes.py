"""Moves that share a commit come out as they would have one by one."""

from functools import partial

import pytest

from accounts.logins import Caller
from cards_core import Refusal
from cardsite.live import database
from cardsite.lobby.play import rooms, store
from cardsite.lobby.play.changes import change


@pytest.fixture
def three_rooms(full_room):
    return [full_room().start() for _ in range(3)]


def take(room, count=1, action_id="a1"):
    frame = {"type": "take", "turn": room.turn, "count": count}
    return partial(rooms.perform, room.code, Caller.of(room.to_act), frame, action_id)


def together(*works):
    """Each one's version, or its error."""
    jobs = [database._Job(work, None) for work in works]
    database._commit_together(jobs)
    return [job.error or job.result.version for job in jobs]


def left_in(some_rooms):
    return [room.table.state.left for room in some_rooms]


def test_they_are_stored_published_and_safe_to_retry(
    three_rooms, django_capture_on_commit_callbacks
):
    turns = [take(room, count) for count, room in enumerate(three_rooms, 1)]
    with django_capture_on_commit_callbacks() as published:
        versions = together(*turns, *turns)
    assert (left_in(three_rooms), len(published)) == ([9, 8, 7], 3)
    assert versions == [room.table.version for room in three_rooms] * 2
    for room in three_rooms:
        assert store.replay(room.table) == room.table.state


def test_of_two_answers_to_one_turn_the_second_is_stale(full_room):
    room = full_room().start()
    _, late = together(take(room, 1, "a1"), take(room, 2, "a2"))
    assert (late.code, left_in([room])) == ("stale_turn", [9])


def test_a_refusal_or_a_bug_fails_no_other_and_publishes_nothing(
    three_rooms, django_capture_on_commit_callbacks
):
    def spoil(table):
        del table.options["spectators"]

    refused, broken, healthy = three_rooms
    with django_capture_on_commit_callbacks() as published:
        ends = together(take(refused, 9), partial(change, broken.code, "x", spoil), take(healthy))
    assert list(map(type, ends)) == [Refusal, KeyError, int]
    assert (left_in(three_rooms), len(published)) == ([10, 10, 9], 1)


def test_a_game_that_is_off_takes_no_action_and_loses_nothing(full_room, host, monkeypatch):
    room = full_room().start()
    caller, game = Caller.of(host), room.table.game.name
    with monkeypatch.context() as patch:
        patch.setattr("cardsite.lib.catalogue.is_on", lambda name: name != game)
        opening, looking = partial(rooms.open_room, caller, game, {}), rooms.look
        for attempt in (take(room), opening, partial(looking, room.code, caller)):
            with pytest.raises(Refusal, match="game_off"):
                attempt()
    assert take(room)().table.state.left == 9
