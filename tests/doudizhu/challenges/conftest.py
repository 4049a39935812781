"""The cast of the challenges' tests, and bots that need no search."""

import itertools
from datetime import UTC, datetime

import pytest

from cards_core.competition import solo
from cards_core.doudizhu import bots
from doudizhu.challenges import opening
from tests.doudizhu.challenges.players import Player

NOON = datetime(2033, 5, 18, 12, tzinfo=UTC)


@pytest.fixture
def _quick_and_seeded(monkeypatch, time_machine):
    """Each level is the easy bot with a seed of its own, and each test gets the same cards."""
    easy, numbers = bots.choose_action, itertools.count()
    monkeypatch.setattr(
        solo.bots,
        "choose_action",
        lambda view, level, seed: easy(view, "easy", seed + len(level) + ord(level[0])),
    )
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
