"""Logged-in clients, and a search lane that answers at once with the first free square."""

from concurrent.futures import Future

import pytest
from django.test import Client

from cards_core.solitaire import bots
from cardsite.live import compute


@pytest.fixture(autouse=True)
def jobs(db, monkeypatch):
    """What was sent to the search pool. The browser tests use the real one."""
    sent = []

    def schedule(job, *, can_wait=False, **_):
        sent.append((job.func, job.args, can_wait))
        future = Future()
        is_whole_deal = job.func is bots.play_deal
        future.set_result(range(24, -1, -1) if is_whole_deal else job.args[0].index(None))
        return future

    monkeypatch.setattr(compute.background, "schedule", schedule)
    monkeypatch.setattr("solitaire.rival._queued", set())
    return sent


def _client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def mei(host):
    return _client_of(host)


@pytest.fixture
def bo(guest):
    return _client_of(guest)
