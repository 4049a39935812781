"""Turns that are made together come out as they would have one by one."""

from contextlib import suppress

import pytest

from accounts.logins import Caller
from cardsite.lobby.models import Move, Room
from cardsite.lobby.play import rooms, store
from cardsite.lobby.play.changes import Change, change, change_together


@pytest.fixture
def three_rooms(full_room):
    return [full_room().start() for _ in range(3)]


def take(room, count=1, action_id="a1"):
    frame = {"type": "take", "turn": room.turn, "count": count}
    return rooms.as_change(room.code, Caller.of(room.to_act), frame, action_id)


def made(changes):
    return [outcome is not None for outcome in change_together(changes)]


def left_in(some_rooms):
    return [room.table.state.left for room in some_rooms]


def test_many_turns_are_stored_published_and_safe_to_retry(
    three_rooms, django_capture_on_commit_callbacks
):
    turns = [take(room, count) for count, room in enumerate(three_rooms, 1)]
    with django_capture_on_commit_callbacks() as published:
        versions = [outcome.version for outcome in change_together(turns)]
    assert (left_in(three_rooms), len(published)) == ([9, 8, 7], 3)
    assert versions == [room.table.version for room in three_rooms]
    assert [change(*turn).version for turn in turns] == versions
    for room in three_rooms:
        assert store.replay(room.table) == room.table.state


def test_a_refused_turn_or_a_missing_room_is_left_out(three_rooms):
    first, second, third = three_rooms
    turns = [take(first, 9), take(second), take(third)._replace(code="NOROOM")]
    assert made(turns) == [False, True, False]
    assert left_in(three_rooms) == [10, 9, 10]


def test_of_two_turns_in_one_room_the_second_is_left_out(full_room):
    room = full_room().start()
    assert made([take(room, 1, "a1"), take(room, 2, "a2")]) == [True, False]
    assert left_in([room]) == [9]


def test_a_turn_that_ends_a_game_is_left_out_and_then_counts_once(three_rooms):
    ending = three_rooms[0]
    for _ in range(3):
        ending.move("take", count=3)
    turns = [take(room) for room in three_rooms]
    assert made(turns) == [False, True, True]
    assert left_in(three_rooms) == [1, 9, 9]
    change(*turns[0])
    assert [row.deals for row in ending.table.sheet] == [1, 1, 1]


def test_a_reused_id_undoes_its_batch(three_rooms, django_capture_on_commit_callbacks):
    reusing = three_rooms[1]
    change(*take(reusing))
    for _ in range(2):
        reusing.move("take", count=1)
    moves = Move.objects.count()
    with django_capture_on_commit_callbacks() as published:
        assert made([take(room) for room in three_rooms]) == [False] * 3
    assert (left_in(three_rooms), Move.objects.count(), published) == ([10, 7, 10], moves, [])


def test_a_room_that_cannot_be_shown_fails_no_other(three_rooms):
    def spoil(table):
        del table.options["spectators"]

    healthy, broken, _ = three_rooms
    turns = [take(healthy), Change(broken.code, "spoil", spoil, None)]
    assert made(turns) == [False, False]
    change(*turns[0])
    with pytest.raises(KeyError):
        change(*turns[1])
    assert left_in(three_rooms) == [9, 10, 10]


def test_a_game_cannot_carry_on_without_its_query(full_room):
    def careless(table):
        with suppress(Exception):
            Room.objects.update(game="doudizhu")
        table.paused_by = 0

    room = full_room().start()
    assert made([Change(room.code, "careless", careless, None)]) == [False]
    assert room.table.paused_by is None
