"""Settings that a host saves in the browser, and what they change."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts.models import ApiToken
from cardsite.hosting.admin import saved
from cardsite.lib.site_settings import MailServer, site
from cardsite.models import SavedSetting

PAGE = "/admin/settings/"
LOGIN = {"mail_host": "smtp.example.com", "mail_user": "mei@example.com"}


@pytest.fixture
def save(boss, django_capture_on_commit_callbacks):
    """Sends the form as it is shown but for some fields, and gives the errors."""

    def send(**changes):
        shown = boss.get(PAGE).context["form"].initial
        fields = {name: value for name, value in (shown | changes).items() if value}
        with django_capture_on_commit_callbacks(execute=True):
            response = boss.post(PAGE, fields)
        return response.context["form"].errors if response.status_code == 200 else {}

    return send


def picture(size, kind="PNG", after=b""):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), kind)
    return SimpleUploadedFile("logo.png", file.getvalue() + after)


def test_the_name_is_everywhere_and_stays_text(save, boss):
    assert save(name="<b>Friday</b>") == {}
    for page in ("/admin/", "/admin/accounts/user/", "/blackjack/rules/"):
        assert "· &lt;b&gt;Friday&lt;/b&gt;</title>" in boss.get(page).text
    assert boss.get("/manifest.webmanifest").json()["name"] == "<b>Friday</b>"


def test_the_language_is_that_of_visitors_who_have_chosen_none(save, boss, settings, host):
    save(language="zh-hans")
    english = {"Accept-Language": "en"}
    assert boss.get("/admin/", headers=english)["Content-Language"] == "zh-hans"
    program = english | {"Authorization": f"Bearer {ApiToken.issue(host)}"}
    assert boss.get("/api/v1/rooms/AAAAAA", headers=program)["Content-Language"] == "en"
    boss.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    assert boss.get("/admin/")["Content-Language"] == "en"


def test_closing_sign_up_takes_effect_at_once(save, boss):
    save(signup="closed", guests=False)
    boss.logout()
    assert "password1" not in boss.get("/accounts/signup/").text
    assert site.guests is False


def test_the_environment_wins_and_its_field_says_so(save, boss, monkeypatch):
    save(signup="invitation")
    monkeypatch.setenv("CARDSITE_SIGNUP", "closed")
    monkeypatch.setenv("EMAIL_URL", "smtp://mei:hunter2@mail_host")
    page = boss.get(PAGE).text
    assert "Set by the environment variable CARDSITE_SIGNUP." in page
    assert "hunter2" not in page
    assert save(signup="open") == {}
    assert site.signup == "closed"
    assert "hunter2" not in str(SavedSetting.objects.values_list())
    monkeypatch.delenv("CARDSITE_SIGNUP")
    assert site.signup == "invitation"


def test_a_game_that_is_off_is_gone_and_comes_back_whole(save, boss, host):
    program = {"headers": {"Authorization": f"Bearer {ApiToken.issue(host)}"}}
    code = boss.post("/api/v1/blackjack/games", {}, "application/json", **program).json()["code"]
    before = boss.get(f"/api/v1/rooms/{code}", **program).json()["game"]
    everything = boss.get(PAGE).context["form"].initial["games"]
    save(games=[game for game in everything if game not in {"blackjack", "slots"}])

    for path in ("/blackjack/rules/", "/slots/", f"/rooms/{code}/", "/lobby/blackjack/new/"):
        assert boss.get(path).status_code == 404, path
    for path in ("blackjack/hand-value?cards=AS", f"rooms/{code}"):
        assert boss.get(f"/api/v1/{path}", **program).json()["code"] == "game_off"
    new = boss.post("/api/v1/rooms", {"game": "blackjack"}, "application/json", **program)
    assert new.json()["code"] == "game_off"
    for path in ("/", "/doudizhu/rules/", "/solitaire/", host.get_absolute_url()):
        page = boss.get(path, follow=True).text.lower()
        assert "blackjack" not in page, path
        assert "/slots/" not in page, path
    routes = boss.get("/api/v1/openapi.json").json()["paths"]
    assert "/api/v1/rooms" in routes
    assert not [path for path in routes if "blackjack" in path or "slots" in path]

    save(games=everything)
    assert boss.get(f"/api/v1/rooms/{code}", **program).json()["game"] == before


def test_clubs_go_off_with_dou_dizhu(save, boss):
    save(games=["solitaire"])
    assert boss.get("/clubs/").status_code == 404
    assert "/doudizhu/" not in boss.get("/").text


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": "x" * 41},
        {"time_zone": "../etc/passwd"},
        {"games": []},
        {"mail_host": "smtp://mail.example.com:587"},
        {"mail_port": 70000},
        {"mail_from": "nobody"},
        {"logo": SimpleUploadedFile("logo.png", b"<svg onload='alert(1)'/>")},
        {"logo": SimpleUploadedFile("logo.png", picture((300, 300)).read()[:200])},
        {"logo": picture((2100, 2100))},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_a_wrong_value_is_refused_beside_its_field_and_nothing_is_saved(save, wrong):
    assert save(**{"signup": "closed"} | wrong).keys() == wrong.keys()
    assert not SavedSetting.objects.exists()


def test_a_logo_is_drawn_anew_for_each_use_and_can_be_removed(save, boss):
    save(logo=picture((900, 300), "JPEG", after=b"<script>"))
    icon = boss.get("/manifest.webmanifest").json()["icons"][1]["src"]
    served = boss.get(icon)
    drawn = Image.open(io.BytesIO(served.content))
    assert (served["Content-Type"], drawn.size) == ("image/png", (512, 512))
    assert drawn.getpixel((256, 256))[0] > 250
    assert b"<script>" not in served.content
    page = boss.get("/blackjack/rules/").text
    assert f"/logo/{site.logo}/bar.png" in page
    assert f"/logo/{site.logo}/preview.png" in page
    save(remove_logo=True)
    assert "/logo/" not in boss.get("/blackjack/rules/").text


def test_a_mail_password_is_kept_never_shown_and_sent_to_no_other_server(save, boss):
    password = "p@ss:w/rd#%41"
    save(**LOGIN | {"mail_host": " ＳＭＴＰ。example.com "}, mail_password=password)
    assert password not in boss.get(PAGE).text
    assert password not in boss.post(PAGE, {"mail_password": password}).text
    save(name="Friday")
    server = MailServer("smtp.example.com", 587, "smtp+tls", "mei@example.com", password)
    assert site.mail_server == server
    assert save(mail_host="other.example.com").keys() == {"mail_password"}
    assert save(mail_scheme="smtp").keys() == {"mail_password"}
    save(mail_host="")
    assert site.mail_server is None


def test_the_test_button_shows_the_servers_answer(boss, smtp, monkeypatch):
    monkeypatch.setattr(saved.transaction, "on_commit", lambda work, **_: work())
    form = boss.get(PAGE).context["form"].initial | {
        "name": "Friday",
        "mail_host": "127.0.0.1",
        "mail_scheme": "smtp",
        "mail_port": smtp.port,
        "test_address": "mei@example.com",
        "test": "",
    }
    assert "The mail server took it: 250 OK" in boss.post(PAGE, form, follow=True).text
    assert smtp.wait_for("mei@example.com")["From"].startswith("Friday <")
    smtp.stop()
    assert "It was not sent" in boss.post(PAGE, form, follow=True).text


def test_with_redis_a_request_sees_what_another_process_has_just_saved(boss, settings):
    settings.REDIS_URL = "redis://127.0.0.1"
    SavedSetting.objects.create(name="name", value="Elsewhere")
    assert boss.get("/manifest.webmanifest").json()["name"] == "Elsewhere"


@pytest.mark.parametrize("page", [PAGE, "/admin/backups/"])
def test_staff_who_are_not_superusers_are_kept_out(client, guest, page):
    guest.is_staff = True
    guest.save()
    client.force_login(guest)
    assert page not in client.get("/admin/").text
    assert client.get(page).status_code == client.post(page).status_code == 403
