"""The wheel, installed and run far from the checkout."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import Distribution

import pytest
from packaging.requirements import Requirement

from tests.harness import playing
from tests.harness.site import ROOT, Site
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder that pip installed it in. Its dependencies are those of the tests."""
    built, target = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("installed")
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "--wheel", "--no-isolation", "-o", built, ROOT], check=True)
    install = [*python, "pip", "install", "--no-deps", "--no-index", "--target", target]
    subprocess.run([*install, *built.iterdir()], check=True)
    return target


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_it_declares_what_requirements_txt_lists(installed):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    declared = Distribution.at(next(installed.glob("*.dist-info"))).requires
    assert set(map(Requirement, declared)) == {
        Requirement(line) for line in lines if line and not line.startswith("#")
    }


def test_it_holds_the_unit_file_that_the_guide_copies(installed):
    assert "serve --domain %i" in (installed / "share/cardsite/cardsite@.service").read_text()


def test_it_holds_every_file_of_the_packages(installed):
    packages = {init.parent.name for init in ROOT.glob("*/__init__.py")} - {"tests"}
    missing = [
        path
        for package in packages
        for path in (ROOT / package).rglob("*")
        if path.is_file()
        and not {"__pycache__", ".DS_Store"} & set(path.parts)
        and not (installed / path.relative_to(ROOT)).exists()
    ]
    assert missing == []


def test_it_serves_all_three_games_and_writes_only_to_its_data_folder(installed, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    before = files_in(installed)
    site = Site(
        tmp_path / "data",
        command=[sys.executable, installed / "bin/cardsite"],
        cwd=elsewhere,
        PYTHONPATH=str(installed),
        **dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME"], str(elsewhere)),
    )
    del site.environment["DJANGO_SETTINGS_MODULE"]
    site.environment.pop("NUMBA_CACHE_DIR", None)
    try:
        site.start()
        players = site.players("mei", "bo", "小林")
        code = playing.start_doudizhu(site, players)
        assert sum(playing.finish_doudizhu(site, players, code)) == 0
        table = playing.blackjack_round(site, players[0])
        assert table["game"]["phase"] == "finished"
        solitaire = playing.solitaire_game(site, players[0])

        site.http.cookies["sessionid"] = players[0].session
        pages = ["/lobby/", f"/rooms/{code}/", f"/rooms/{table['code']}/", solitaire]
        html = "".join(site.http.get(page).raise_for_status().text for page in pages)
        for asset in set(re.findall(r'"(/(?:static|bundles)/[^"#]+)', html)):
            site.http.get(asset).raise_for_status()
        chinese = site.http.get("/lobby/", headers={"Accept-Language": "zh"})
        assert "跳到正文" in chinese.text
        wait_until(lambda: any(site.data_dir.glob("numba/*")), 180, "the bots to begin compiling")
    finally:
        site.stop()
    assert "/setup/" in site.log
    assert "Traceback" not in site.log, site.log
    assert files_in(installed) == before
    assert files_in(elsewhere) == {}


@pytest.mark.slow
def test_the_arena_plays_a_bot_in_the_current_folder(installed, tmp_path):
    shutil.copy(ROOT / "docs/my_bot.py", tmp_path)
    match = ["my_bot:play", "--against", "easy", "--deals", "4"]
    printed = subprocess.check_output(
        [sys.executable, "-B", installed / "bin/cardsite", "arena", *match],
        cwd=tmp_path,
        env={"PYTHONPATH": str(installed), "PYTHONDONTWRITEBYTECODE": "1"},
        text=True,
    )
    assert printed.startswith("my_bot:play against easy: 4 deals both ways")
