"""Programs that were written against a release still run."""

import json
import pkgutil
import re
import subprocess
import sys

import pytest

from tests.harness.site import ROOT
from tests.releases import interface

# What the first release's docs said to run with `python -m`, and the flags that they gave.
MODULES = {
    "cards_core.doudizhu.bots.training.networks": "--deals --out --rate --seed --start",
    "cards_core.doudizhu.bots.training.odds": "",
    "cards_core.solitaire.rival.train": "",
    "tests.benchmarks.backup": "",
    "tests.benchmarks.games.blackjack_coach": "",
    "tests.benchmarks.games.blackjack_house_edge": "",
    "tests.benchmarks.blackjack_pages": "",
    "tests.benchmarks.doudizhu.advice": "",
    "tests.benchmarks.doudizhu.legal_plays": "",
    "tests.benchmarks.doudizhu.ratings": "",
    "tests.benchmarks.doudizhu.strength": "",
    "tests.benchmarks.faults": "",
    "tests.benchmarks.server.__main__": "",
    "tests.benchmarks.server.neighbours": "",
    "tests.benchmarks.server_memory": "",
    "tests.benchmarks.site_pages": "",
    "tests.benchmarks.solitaire_pages": "",
    "tests.benchmarks.games.solitaire_rival": "--deals",
}


@pytest.fixture(scope="module")
def promised(release):
    return json.loads((release / "interface.json").read_text())


def python(*arguments, **options):
    command = [sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def broken_calls(old, new):
    positions = [name for name, by_position, *_ in new if by_position]
    keywords = {name for name, _, by_name, _ in new if by_name}
    required = {name for name, *_, is_required in new if is_required}
    for index, (name, by_position, by_name, is_required) in enumerate(old):
        now = positions[index] if by_position and index < len(positions) else name
        if by_position and now not in positions:
            yield f"{name} is not taken by position"
        if by_name and (name not in keywords or now != name):
            yield f"{name} is not taken by name"
        if is_required:
            required.discard(now)
    yield from (f"{name} is now required" for name in required)


def test_every_name_is_where_it_was_and_takes_the_same_calls(promised):
    faults = []
    for name, old in promised["names"].items():
        try:
            new = interface.parameters(pkgutil.resolve_name(name))
        except (ImportError, AttributeError):
            faults.append(f"{name} has gone")
        else:
            faults += [f"{name}: {fault}" for fault in broken_calls(old or [], new or []) if old]
    assert not faults, "\n".join(faults)


def test_every_route_command_and_flag_is_still_there(promised):
    assert set(promised["routes"]) - set(interface.routes()) == set()
    commands = dict(interface.commands())
    for command, flags in promised["commands"].items():
        assert set(flags) <= set(commands[command]), command


def test_every_setting_and_make_target_in_its_docs_is_still_there(release):
    def settings_in(root):
        return set(re.findall(r"^\| `([A-Z_]+)` \|", (root / "docs/hosting.md").read_text(), re.M))

    assert set() != settings_in(release) <= settings_in(ROOT)
    targets = re.findall(r"^([a-z]+):", (release / "Makefile").read_text(), re.M)
    assert set(targets) <= set(re.findall(r"^([a-z]+):", (ROOT / "Makefile").read_text(), re.M))


@pytest.mark.slow
def test_the_modules_that_its_docs_run_still_load_and_take_their_flags(make_site):
    site = make_site()
    for module, flags in MODULES.items():
        load = f"import sys, runpy; sys.argv[1:] = ['--help']; runpy.run_module({module!r}"
        # Most take no arguments, and would run for minutes.
        usage = site.script(load + (", run_name='__main__')" if flags else ")"))
        assert [flag for flag in flags.split() if flag not in usage] == [], module
    strength = "from tests.benchmarks.doudizhu.strength import main; import sys; sys.argv[1:] = "
    assert "easy" in site.script(strength + "'simple --against easy --deals 2'.split(); main()")


@pytest.mark.slow
def test_the_examples_in_its_docs_run(release):
    pages = "".join(page.read_text() for page in sorted(release.glob("docs/*.md")))
    examples = re.findall(r"^```python\n(from cards_core.*?)^```", pages, re.M | re.S)
    assert len(examples) >= 3
    for example in examples:
        exec(example, {})


def test_its_example_bot_plays_a_deal(release, site, new_player):
    said = python(release / "docs/bot.py", site.url, new_player().token)
    assert re.fullmatch(r"Score: -?[1-9]\d*\n", said)


def test_its_console_client_plays_a_round(release, site, new_player):
    player = new_player()
    client = "import sys, blackjack.console as c; assert sys.argv[1] in c.__file__; c.main([])"
    environment = {"CARDSITE_URL": site.url, "CARDSITE_TOKEN": player.token}
    said = python("-c", client, release, cwd=release, env=environment, input="10\nnssq")
    chips = site.api(player, "GET", "blackjack/wallet").json()["chips"]
    assert re.search(rf"Your chips: {chips:,}\n$", said)
    assert "Dealer" in said
