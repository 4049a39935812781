"""The admin's first page."""

import asyncio
import re
import time
from datetime import timedelta
from unittest.mock import AsyncMock

from django.utils import timezone

from accounts.models import Lease, Mail, Presence
from cardsite.lib import logs
from cardsite.live import periodic
from cardsite.lobby.bots import BotJob
from cardsite.lobby.models import ChatReport, Room
from cardsite.lobby.play import clock

PAGE = "/admin/"


def test_it_shows_what_waits_and_the_version_and_a_player_is_kept_out(boss, host, guest):
    assert "The site is running well." in boss.get("/admin/status/").text
    room = Room.objects.create(code="A", game="blackjack", status="waiting")
    ChatReport.objects.create(room=room, text="…", author=guest, reporter=host)
    page = boss.get(PAGE).text
    assert "1 report is waiting." in page
    assert re.search(r"Cardsite \d+\.\d+", page)
    for link in set(re.findall(r'href="(/admin/[^"]*)"', page)):
        assert boss.get(link).status_code == 200, link
    boss.force_login(guest)
    assert boss.get(PAGE).status_code == 302


def test_it_counts_rooms_players_and_processes_and_warns_of_delays(boss, host, guest):
    now = timezone.now()
    alive = Lease.objects.create(name="alive:1", renewed_at=now)
    Lease.objects.create(name="dead:2", renewed_at=now - timedelta(minutes=1))
    for user in (host, host, guest):
        Presence.objects.create(user=user, lease=alive)
    Room.objects.create(code="A", game="blackjack", status="playing", wake_at=time.time() - 30)
    Room.objects.create(code="B", game="blackjack", status="closed", closed_at=now)
    Mail.objects.create(queued_at=now - timedelta(hours=2), answer="451 <Try> later")

    response = boss.get(PAGE)
    shown = response.context
    assert shown["online"] == 2
    assert [(row["title"], row["playing"], row["waiting"]) for row in shown["rooms"]] == [
        ("Blackjack", 1, 0)
    ]
    assert [(each.name, each.sockets) for each in shown["processes"]] == [("alive:1", 3)]
    assert shown["lag"] >= 30
    assert "running late" in response.text
    assert "Mail has waited 2\N{NO-BREAK SPACE}hours" in response.text
    assert "451 &lt;Try&gt; later" in response.text


def test_the_host_is_told_when_bots_fall_back_to_simple_moves(boss, monkeypatch, caplog):
    monkeypatch.setattr(logs, "_warned_at", {})
    monkeypatch.setattr(clock.compute, "search", AsyncMock(side_effect=TimeoutError))
    assert "A search was late" not in boss.get(PAGE).text

    async def search_too_long():
        assert await clock._search(BotJob(int, budget_seconds=0), None) is None
        await asyncio.gather(*periodic._tasks)

    asyncio.run(search_too_long())
    assert "Bots are making simple moves" in caplog.text
    assert "A search was late" in boss.get(PAGE).text
