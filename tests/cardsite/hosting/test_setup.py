"""The set-up link: it makes the admin or restores a backup, for its holder alone, and once."""

import gzip
import re

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from cardsite.hosting import keys
from cardsite.hosting.setup import link, moving
from cardsite.lib.site_settings import site as settings_now
from tests.harness.site import MANAGE, ROOT
from tests.harness.waiting import wait_until

ANSWERS = {
    "name": " 周五  牌友会 ",
    "language": "zh-hans",
    "time_zone": "Asia/Shanghai",
    "username": "Ｌｉｎ",
    "password": "another long password",
}


@pytest.fixture
def url(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    keys.check()
    return f"/setup/{link.issue()}/"


def test_it_names_the_site_and_logs_its_admin_in_and_is_then_spent(
    client, url, django_capture_on_commit_callbacks
):
    assert url == f"/setup/{link.issue()}/"
    with django_capture_on_commit_callbacks(execute=True):
        assert client.post(url, ANSWERS).url == "/admin/"
    assert (settings_now.name, settings_now.time_zone.key) == ("周五 牌友会", "Asia/Shanghai")
    assert 'lang="zh-hans"' in client.get("/admin/").text
    assert User.objects.get(is_superuser=True).username == "Lin"
    assert link.issue() == ""
    User.objects.update(is_superuser=False)
    assert client.post(url, ANSWERS | {"username": "bo"}).status_code == 404


@pytest.mark.parametrize("page", ["", "restore/", "upload/0/"])
def test_nobody_without_the_link_can_use_it(client, url, page):
    for guess in ("/setup/", "/setup/x/", url[:-2] + "/"):
        assert client.post(guess + page, ANSWERS).status_code == 404
    assert not User.objects.exists()


def test_it_dies_when_an_admin_is_made_another_way(client, url):
    User.objects.create_superuser("boss")
    assert client.get(url).status_code == 404


@pytest.mark.parametrize(
    "wrong",
    [{"password": "password"}, {"time_zone": "Mars"}, {"name": "\u200b"}, {"username": "<"}],
)
def test_a_wrong_answer_is_refused_beside_its_field_and_the_link_lives(client, url, wrong):
    assert client.post(url, ANSWERS | wrong).context["form"].errors.keys() == wrong.keys()
    assert client.get(url).status_code == 200


def test_a_players_account_becomes_the_admins_only_with_its_password(client, url, host):
    mine = ANSWERS | {"username": "MEI"}
    assert "A player has that name" in client.post(url, mine).text
    client.post(url, mine | {"password": "a long password"})
    assert User.objects.get(is_superuser=True) == host


def test_a_host_who_played_as_a_guest_keeps_that_name(client, url):
    guest = User.objects.create_user("Lin", is_guest=True)
    client.force_login(guest)
    client.post(url, ANSWERS)
    assert User.objects.get(is_superuser=True, is_guest=False) == guest
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize(
    ("cut", "reason"), [(slice(0, -30), "cut short"), (slice(50, None), "not a backup")]
)
def test_a_damaged_backup_is_refused_before_the_site_stops(client, url, monkeypatch, cut, reason):
    monkeypatch.setattr(moving, "can_restart", True)
    data = (ROOT / "tests/releases/0.2.0.jsonl.gz").read_bytes()[cut]
    page = client.post(f"{url}restore/", {"backup": SimpleUploadedFile("site.gz", data)})
    assert reason in page.context["form"].errors["backup"][0]
    assert not moving.has_upload()


def test_a_backup_is_restored_over_games_only_when_asked_and_they_are_kept(start_site):
    site = start_site(command=MANAGE)
    site.http.get("/accounts/signup/")
    form = {"csrfmiddlewaretoken": site.http.cookies["cardsite_csrf"]}
    site.http.post(
        "/accounts/signup/", data=form | {"username": "early", "password1": "a long one"}
    )
    form = {"csrfmiddlewaretoken": site.http.cookies["cardsite_csrf"]}
    page = re.search(r"http\S+/setup/\S+", site.log)[0] + "restore/"
    old = (ROOT / "tests/releases/0.2.0.jsonl.gz").read_bytes()

    assert "Tick this to agree" in site.http.post(page, data=form, files={"backup": old}).text
    agreed = site.http.post(page, data=form | {"erase": "on"}, files={"backup": old})
    assert "The site is restarting" in agreed.text

    def is_restored():
        try:
            return site.http.get(page).status_code == 404
        except httpx.TransportError:
            return False

    wait_until(is_restored, 120, "the restart")
    assert (site.data_dir / "secret_key").read_bytes() in gzip.decompress(old)
    (kept,) = site.data_dir.glob("backups/before-restore-*")
    assert b'"early"' in gzip.decompress(kept.read_bytes())
    assert site.log.count("Cardsite is at") == 2
