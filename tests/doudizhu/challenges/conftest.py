"""The cast of the challenges' tests, and bots that need no search."""

import itertools
from datetime import UTC, datetime

import pytest

from cards_core.competition import solo
from doudizhu.challenges import opening
from tests.doudizhu.challenges.players import Player, quick_bot_action

NOON = datetime(2033, 5, 18, 12, tzinfo=UTC)


@pytest.fixture
def _quick_and_seeded(monkeypatch, time_machine):
    """Each test gets the same cards."""
    numbers = itertools.count()
    monkeypatch.setattr(solo, "bot_action", quick_bot_action)
    monkeypatch.setattr(opening, "new_secret", lambda: f"{next(numbers):064x}")
    monkeypatch.setenv("CARDSITE_TIME_ZONE", "UTC")
    time_machine.move_to(NOON)


@pytest.fixture
def mei(_quick_and_seeded, host):
    return Player(host)


@pytest.fixture
def bo(_quick_and_seeded, guest):
    return Player(guest)


@pytest.fixture
def lin(_quick_and_seeded, third):
    return Player(third)
