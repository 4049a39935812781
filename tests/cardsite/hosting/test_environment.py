"""A wrong setting stops the start with one line that names it."""

import os
import re
import runpy
import zoneinfo

import pytest
from django.core.exceptions import ImproperlyConfigured

from cardsite.hosting import environment
from cardsite.lib.site_settings import SETTINGS
from tests.harness.site import ROOT, Site


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load_settings(**variables):
        for name, value in {"CARDSITE_DATA_DIR": str(tmp_path), **variables}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "cardsite/settings.py"))

    return load_settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CARDSITE_URL", "cards.example.com"),
        ("CARDSITE_URL", "https://cards.example.com/play"),
        ("CARDSITE_URL", "https://cards.example.com:port"),
        ("CARDSITE_URL", "https://cards example.com"),
        ("CARDSITE_URL", "https://"),
        ("CARDSITE_DATA_DIR", f"{os.devnull}/data"),
        ("CARDSITE_SECRET_KEY", "hunter2"),
        ("CARDSITE_SIGNUP", "sometimes"),
        ("CARDSITE_SIGN_UP", "closed"),
        ("CARDSITE_TIMEZONE", "UTC"),
        ("CARDSITE_TIME_ZONE", "Mars/Olympus"),
        ("CARDSITE_NAME", "x" * 41),
        ("CARDSITE_LANGUAGE", "fr"),
        ("CARDSITE_GUESTS", "no"),
        ("CARDSITE_BIG_JOKER", "green"),
        ("CARDSITE_LOG_LEVEL", "loud"),
        ("CARDSITE_PROXY_COUNT", "-1"),
        ("CARDSITE_SEARCH_WORKERS", "many"),
        ("CARDSITE_MAIL_FROM", "nobody"),
        ("CARDSITE_DATABASE_URL", "postgres://mei:hunter2@db.example/cards"),
        ("DATABASE_URL", "mysql://mei:hunter2@db.example/cards"),
        ("DATABASE_URL", "postgres://mei:hunter2@db.example"),
        ("DATABASE_URL", "postgres://mei:hunter2/x@db.example/cards"),
        ("DATABASE_URL", "postgres://mei:hunter2@a.example:5432,b.example:port/cards"),
        ("REDIS_URL", "redis://:hunter2@redis.example"),
        ("EMAIL_URL", "mei:hunter2@mail.example"),
    ],
)
def test_a_wrong_setting_is_named_and_not_repeated(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name}") as caught:
        load(**{name: value})
    assert "hunter2" not in str(caught.value)


@pytest.mark.slow
def test_the_command_prints_that_line_alone(tmp_path):
    done = Site(tmp_path, CARDSITE_SIGNUP="maybe").run("serve", check=False)
    assert done.returncode == 1
    assert done.stderr == "cardsite: CARDSITE_SIGNUP must be one of: open, invitation, closed.\n"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Cards.Example.com:443/ ", "https://cards.example.com"),
        ("http://192.168.1.9:8000", "http://192.168.1.9:8000"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://cards.中国", "https://cards.xn--fiqs8s"),
    ],
)
def test_the_public_address_is_written_as_browsers_write_it(load, typed, origin):
    assert load(CARDSITE_URL=typed)["CARDSITE_URL"] == origin


@pytest.mark.parametrize(
    "typed", ["cards.example.com", " HTTPS://Cards.Example.com/", "ｃａｒｄｓ。example.com."]
)
def test_a_domain_is_read_as_people_type_it(monkeypatch, typed):
    monkeypatch.setenv("CARDSITE_URL", "")
    environment.take_domain(["serve", "--port", "8001", "--domain", typed])
    assert os.environ["CARDSITE_URL"] == "https://cards.example.com"


@pytest.mark.parametrize("typed", ["a.example {", "a.example/play", "*.example", "mei@a.example"])
def test_a_domain_is_only_a_name(typed):
    with pytest.raises(ImproperlyConfigured, match=r"^--domain must look like"):
        environment.take_domain(["serve", "--domain", typed])


@pytest.mark.parametrize(
    ("hosts", "host", "port"),
    [
        ("a.example:5432,b.example:6432", "a.example,b.example", "5432,6432"),
        ("a.example,b.example:6432", "a.example,b.example", ",6432"),
        ("[2001:db8::1]:5432,b.example:5432", "2001:db8::1,b.example", "5432,5432"),
    ],
)
def test_postgresql_may_have_several_hosts(load, hosts, host, port):
    url = f"postgres://mei:one,two@{hosts}/cards?sslmode=require"
    config = load(DATABASE_URL=url)["DATABASES"]["default"]
    assert (config["HOST"], config["PORT"], config["PASSWORD"]) == (host, port, "one,two")
    assert config["OPTIONS"]["target_session_attrs"] == "read-write"
    assert config["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize("zone", ["Asia/Calcutta", "Europe/Kiev"])
def test_the_old_zone_names_that_browsers_report_need_nothing_of_the_system(zone):
    zoneinfo.reset_tzpath([])
    try:
        assert zoneinfo.ZoneInfo.no_cache(zone).key == zone
    finally:
        zoneinfo.reset_tzpath()


def test_the_variables_that_kubernetes_adds_are_not_taken_for_misspellings(load):
    assert load(CARDSITE_PORT="tcp://10.0.0.1:80", CARDSITE_SERVICE_HOST="10.0.0.1")


def test_the_guide_lists_every_setting():
    sources = [ROOT / "cardsite/settings.py", ROOT / "cardsite/hosting/environment.py"]
    code = "".join(path.read_text() for path in sources)
    read = set(re.findall(r'\(\s*"(CARDSITE_\w+|[A-Z]+_URL)"', code))
    read |= {setting.variable for setting in SETTINGS.values()}
    listed = re.findall(
        r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting-reference.md").read_text(), re.M
    )
    assert read == set(listed)


@pytest.mark.slow
def test_the_deployment_check_is_clean_with_https(tmp_path):
    site = Site(tmp_path, CARDSITE_URL="https://cards.example.com")
    assert "no issues (2 silenced)" in site.run("check", "--deploy").stdout
