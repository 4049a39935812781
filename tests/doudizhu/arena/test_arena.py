"""`cardsite arena` measures a bot fairly and repeatably, and reports a bad one usefully."""

import json
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from doudizhu.arena.command import main

DOCS = Path(__file__).parents[3] / "docs"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return tmp_path


def figures(capsys, *arguments):
    assert main([*arguments, "--json", "--workers", "1"]) == 0
    summary = json.loads(capsys.readouterr().out)
    return {side: summary[side] for side in ("landlord", "farmers", "overall")}


def test_a_bot_against_itself_breaks_exactly_even(capsys):
    sides = figures(capsys, "random", "--against", " Random", "--deals", "20")
    assert sides["overall"] == {
        "win_rate": 0.5,
        "win_rate_error": 0,
        "points": 0,
        "points_error": 0,
    }
    rate = sides["landlord"]["win_rate"]
    assert sides["landlord"]["win_rate_error"] == pytest.approx((rate * (1 - rate) / 19) ** 0.5)
    assert sides["landlord"]["points"] == -sides["farmers"]["points"]


def test_the_first_bot_of_the_docs_beats_a_random_one(folder, capsys):
    overall = figures(capsys, f"{DOCS}/my_bot.py:play", "--against", "random", "--deals", "20")
    assert overall["overall"]["win_rate"] > 0.7
    assert overall["overall"]["points"] > 0


def test_the_table_of_one_deal_has_no_errors(capsys):
    assert main(["simple", "--against", "random", "--deals", "1"]) == 0
    table = capsys.readouterr().out
    assert table.startswith("simple against random: 1 deal both ways, seed 0\n")
    assert "as farmers" in table
    assert "±" not in table


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        ("crasher", "return 1 / 0", "raised ZeroDivisionError"),
        ("quitter", "raise SystemExit", "raised SystemExit"),
        ("passer", "print('thinking'); return ''", "passed when it had to lead"),
    ],
)
def test_a_fault_comes_with_a_call_that_repeats_it(folder, capsys, name, body, said):
    (folder / f"{name}.py").write_text(
        f"calls = []\ndef play(*turn):\n    calls.append(turn)\n    {body}\n"
    )
    assert main([f"{name}:play", "--against", "random", "--workers", "1", "--json"]) == 1
    printed = capsys.readouterr()
    fault = json.loads(printed.out)["fault"]
    assert f"In deal 1, as the landlord, {name}:play {said}" in printed.err
    assert printed.err.endswith(fault["call"] + "\n")
    with suppress(ZeroDivisionError, SystemExit):
        exec(fault["call"])
    assert sys.modules[name].calls == [(fault["hand"], fault["kitty"], [])] * 2


@pytest.mark.parametrize("bidding", ["points", " Rob"])
def test_whole_deals_ask_a_modules_bid_and_double(folder, capsys, bidding):
    (folder / "bold.py").write_text(
        "from cards_core.doudizhu.bots import simple_play as play\n"
        "def bid(hand, bids, bidding): return 3 if bidding == 'points' else 1\n"
        "def double(hand, bids, landlord): return True\n"
    )
    match = "--against", "simple", "--deals", "8", "--bidding", bidding
    assert figures(capsys, "simple", *match)["overall"]["points"] == 0
    assert figures(capsys, "bold:play", *match)["overall"]["points"] < -1


def test_a_module_with_no_bid_is_given_the_sites_and_bots_that_never_bid_still_play(folder, capsys):
    (folder / "shy.py").write_text(
        "from cards_core.doudizhu.bots import simple_play as play\ndef bid(*turn): return 0\n"
    )
    match = "--deals", "1", "--bidding", "points"
    sides = figures(capsys, f"{DOCS}/my_bot.py:play", "--against", "shy:play", *match)
    assert sides["farmers"] is None
    assert figures(capsys, "shy:play", "--against", "shy:play", *match)["overall"]["points"] == 0


def test_a_bid_that_is_not_allowed_is_a_fault(folder, capsys):
    (folder / "greedy.py").write_text("def play(*turn): pass\ndef bid(*turn): return 4\n")
    assert (
        main(["greedy:play", "--against", "greedy:play", "--bidding", "points", "--workers", "1"])
        == 1
    )
    said = capsys.readouterr().err
    assert "as a bidder, greedy:play returned 4 from bid, not one of [0, 1, 2, 3]" in said
    assert "from greedy import bid\nbid('" in said


@pytest.mark.parametrize("variant", ["wild", "four", "two"])
def test_a_function_of_the_game_plays_any_variant(capsys, variant):
    bot = "cards_core.doudizhu.variant_bots:simple_action"
    sides = figures(capsys, bot, "--against", "random", "--variant", variant, "--deals", "4")
    assert sides["overall"]["win_rate"] > 0.5


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([f"{DOCS}/my_bot.py:play", "--variant", "four"], "must take one argument"),
        (["hard"], "neither MODULE:FUNCTION nor one of easy"),
        (["nowhere:play"], "no module 'nowhere'"),
        (["json:play"], "has no function 'play'"),
        (["operator:add"], "must take three arguments"),
        (["broken:play"], "importing broken failed: No module named 'absent'"),
        (["easy", "--deals", "0"], "must be from 1 to 1,000,000"),
    ],
)
def test_a_wrong_argument_is_named(folder, capsys, arguments, said):
    (folder / "broken.py").write_text("import absent")
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert said in capsys.readouterr().err


def cardsite(folder, *arguments):
    script = "from cardsite.cli import main; main()"
    environment = {"PYTHONPATH": str(DOCS.parent), "HOME": str(folder)}
    command = [sys.executable, "-B", "-c", script, "arena", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_several_processes_give_the_figures_of_one_and_need_no_site(folder, capsys):
    shutil.copy(DOCS / "rlcard_bot.py", folder)
    match = "rlcard_bot:play", "--against", "easy", "--deals", "4", "--seed", "7"
    done = cardsite(folder, *match, "--workers", "2", "--json")
    assert figures(capsys, *match).items() <= json.loads(done.stdout).items()
    assert {path.name for path in folder.iterdir()} - {"__pycache__"} == {"rlcard_bot.py"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "said"), [("os._exit(3)", "ended its process"), ("os.nothing", "To see it again")]
)
def test_a_fault_in_another_process_is_reported(folder, body, said):
    (folder / "dying.py").write_text(f"import os\ndef play(*turn): {body}")
    done = cardsite(folder, "dying:play", "--against", "random", "--workers", "2")
    assert done.returncode == 1
    assert said in done.stderr
