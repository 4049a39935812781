"""The backups that the site makes by itself: when, which it keeps, and when it cannot."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from cardsite.hosting import keys
from cardsite.hosting.backup import archive, folder, nightly, saving
from cardsite.models import Installation
from tests.harness.waiting import wait_until

# 04:00 in Shanghai, on a Thursday.
NIGHT = datetime(2027, 1, 6, 20, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
STARTED_A_MINUTE_AGO = """
import django
django.setup()
from cardsite.hosting.backup import nightly
nightly._imported_at -= 60
"""
ONE_NIGHT_LATE = """
from cardsite.hosting.admin import logo
from cardsite.models import Installation
logo.save({"512": bytes(range(256))})
Installation.objects.update(backup_made_at="2020-01-01T00:00Z", backup_tried_at=None)
"""


@pytest.fixture
def clock(db, monkeypatch, settings, tmp_path):
    """A site that was started the evening before NIGHT, and whose backups hold one row."""

    def save(file, watch):
        header = archive.Header(made_at=timezone.now(), secret_key="k", migrations=[])
        heading = archive.Heading(table="a", columns=["id"], last_id=None)
        return archive.write(file, header, [archive.Section(heading, watch([[1]]))])

    clock = SimpleNamespace(now=NIGHT - 8 * HOUR)
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("CARDSITE_TIME_ZONE", "Asia/Shanghai")
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    monkeypatch.setattr(saving, "save", save)
    keys.check()
    return clock


def is_made_at(clock, moment):
    clock.now = moment
    if is_due := nightly.claim():
        assert not nightly.claim(), "A second process must find it taken."
        nightly.make()
    return is_due


def test_it_is_made_once_a_night_and_on_waking(clock):
    assert not is_made_at(clock, clock.now)
    assert is_made_at(clock, NIGHT - 6 * HOUR)
    assert not is_made_at(clock, NIGHT - timedelta(seconds=1))
    assert is_made_at(clock, NIGHT)
    assert not is_made_at(clock, NIGHT + 23 * HOUR)
    assert is_made_at(clock, NIGHT + 3 * DAY + 9 * HOUR)


def test_seven_daily_and_four_weekly_are_kept_and_the_hosts_own_files(clock):
    manual = folder.make("manual")
    own = shutil.copy(manual, manual.with_name("nightly-mine.jsonl.gz"))
    for days in range(45):
        is_made_at(clock, NIGHT + days * DAY)
    kept = [(each.made_at - NIGHT).days for each in folder.listing() if each.kind == "nightly"]
    assert kept == [44, 43, 42, 41, 40, 39, 38, 31, 24, 17, 10]
    assert is_made_at(clock, NIGHT + 400 * DAY)
    assert len(folder.listing()) == 12
    assert manual.exists()
    assert own.exists()


def test_one_that_cannot_be_read_back_drops_none_and_is_shown(clock, boss, host, monkeypatch):
    is_made_at(clock, NIGHT)
    before = sorted(folder.location().iterdir())
    with monkeypatch.context() as broken:
        broken.setattr(saving, "save", lambda file, _: file.write(before[0].read_bytes()[:-9]))
        assert is_made_at(clock, NIGHT + DAY)
    assert sorted(folder.location().iterdir()) == before
    assert "The nightly backup failed" in boss.get("/admin/").text
    assert not is_made_at(clock, NIGHT + DAY + HOUR / 2)
    assert is_made_at(clock, NIGHT + DAY + 2 * HOUR)
    assert "The site is running well" in boss.get("/admin/").text


def test_it_leaves_room_on_the_disk_and_says_so(clock, boss, monkeypatch):
    disk = SimpleNamespace(total=10 << 30, free=100 << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    assert "too little room for another backup" in boss.get("/admin/").text
    is_made_at(clock, NIGHT)
    assert not any(folder.location().iterdir())
    assert "too little room" in Installation.objects.get().backup_fault


def test_one_that_is_killed_is_shown_at_the_next_try(clock, boss):
    for hours, is_shown in [(0, False), (2, True)]:
        clock.now = NIGHT + hours * HOUR
        assert nightly.claim()
        assert ("stopped before the backup" in boss.get("/admin/").text) == is_shown


def test_an_overdue_one_is_shown(clock, boss):
    is_made_at(clock, NIGHT)
    clock.now = NIGHT + DAY + HOUR / 2
    assert "overdue" not in boss.get("/admin/").text
    clock.now += HOUR
    assert "The nightly backup is overdue" in boss.get("/admin/").text


def test_a_download_needs_the_password_and_names_only_a_backup(clock, boss):
    for wrong in (
        {"password": "wrong"},
        {"password": "a long password", "backup": "../secret_key"},
    ):
        assert boss.post("/admin/backups/", wrong).context["form"].errors
    assert folder.listing() == []


def test_a_running_site_makes_one_that_was_missed_with_the_logo(make_site):
    site = make_site()
    site.python(ONE_NIGHT_LATE)
    site.prelude = STARTED_A_MINUTE_AGO
    try:
        site.start()
        wait_until(lambda: "Saved a backup" in site.log, 90, "the backup")
    finally:
        site.stop()
    (made,) = site.data_dir.glob("backups/nightly-*.jsonl.gz")
    assert b'["512","AAECAwQF' in gzip.decompress(made.read_bytes())


def test_an_upgrade_keeps_a_copy_first_and_a_failed_one_changes_nothing(make_site):
    site = make_site()
    site.run("migrate", "cardsite", "0002")
    file = site.data_dir / "cardsite.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE cardsite_savedsetting (in_the_way)")
        before = list(database.iterdump())
        assert "cannot prepare" in site.run("createplayer", "mei", check=False).stderr
        assert list(database.iterdump()) == before
        database.execute("DROP TABLE cardsite_savedsetting")
    site.run("createplayer", "mei")
    copy = max(site.data_dir.glob("backups/before-upgrade-*"))
    migrations = saving.read_through(copy).migrations
    assert max(name for app, name in migrations if app == "cardsite").startswith("0002")
