"""A process keeps a group's messages to itself only while it knows that nobody else listens."""

from types import SimpleNamespace

import pytest

from cardsite.live import company
from cardsite.live.company import ANSWER_SECONDS, TRUSTED_SECONDS, Company


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000, monotonic=lambda: clock.now)
    monkeypatch.setattr(company, "time", clock)
    return clock


def test_silence_is_believed_after_a_wait_and_for_a_time(clock):
    known = Company()
    known.asked("room")
    beliefs = []
    for seconds in (0, ANSWER_SECONDS + 1, TRUSTED_SECONDS):
        clock.now += seconds
        beliefs.append((known.is_alone("room"), known.should_ask("room")))
    assert beliefs == [(False, False), (True, False), (False, True)]


@pytest.mark.parametrize("event", [Company.heard, Company.left])
def test_a_group_that_is_shared_or_left_is_always_relayed(clock, event):
    known = Company()
    known.asked("room")
    known.asked("other")
    event(known, "room")
    clock.now += ANSWER_SECONDS + 1
    assert [known.is_alone(group) for group in ("room", "other", "unknown")] == [False, True, False]
