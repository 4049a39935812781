"""Rooms that come due together leave room at the writer for people's moves."""

import asyncio

import pytest

from cardsite.live import database
from cardsite.lobby.models import Room
from cardsite.lobby.play import clock


@pytest.mark.django_db(transaction=True)
def test_due_rooms_take_turns_but_for_those_past_the_backlog(open_room, monkeypatch):
    codes = [open_room().code for _ in range(clock.BACKLOG + 3)]
    Room.objects.update(wake_at=1)
    monkeypatch.setattr(clock, "_sweeper", clock._Sweeper())
    commit, sent = database.commit, []

    async def sweep_while_the_writer_is_busy():
        is_free = asyncio.Event()

        async def held_up(work, *arguments):
            if work is clock.expire:
                sent.append(arguments[0])
                await is_free.wait()
            return await commit(work, *arguments)

        monkeypatch.setattr(database, "commit", held_up)
        await clock.sweep()
        for _ in range(3):  # Reads are answered in order, so every room has then been loaded.
            await database.read(int)
        queued = len(sent)
        is_free.set()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        return queued

    assert asyncio.run(sweep_while_the_writer_is_busy()) == clock.WRITTEN_AT_ONCE + 3
    assert sorted(sent) == sorted(codes)
    assert not clock.due_rooms()
