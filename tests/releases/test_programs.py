"""Programs that were written against a release still run."""

import inspect
import json
import pkgutil
import re
import subprocess
import sys

import pytest

from tests.harness.site import ROOT
from tests.releases import documented, interface


@pytest.fixture(scope="module")
def promised(release):
    return json.loads((release / "interface.json").read_text())


def python(*arguments, **options):
    command = [sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("module", documented.NAMES)
def test_every_documented_name_is_where_it_was_and_takes_the_same_arguments(module):
    for name, arguments in documented.NAMES[module].items():
        thing = pkgutil.resolve_name(f"{module}:{name}")
        if shown := arguments.split():
            assert list(inspect.signature(thing).parameters)[: len(shown)] == shown, name


def test_every_route_command_and_flag_is_still_there(promised):
    routes = {route for route in promised["routes"] if route.startswith(documented.ROUTES)}
    assert routes - set(interface.routes()) == set()
    commands = dict(interface.commands())
    for command, flags in promised["commands"].items():
        assert set(flags) <= set(commands[command]), command


def test_every_setting_and_make_target_in_its_docs_is_still_there(release):
    def settings_in(root):
        pages = "".join(page.read_text() for page in root.glob("docs/hosting*.md"))
        return set(re.findall(r"^\|.*?`([A-Z_]+)` \|", pages, re.M))

    assert set() != settings_in(release) <= settings_in(ROOT)
    targets = re.findall(r"^([a-z]+):", (release / "Makefile").read_text(), re.M)
    assert set(targets) <= set(re.findall(r"^([a-z]+):", (ROOT / "Makefile").read_text(), re.M))


@pytest.mark.slow
@pytest.mark.parametrize(("module", "flags"), documented.MODULES.items())
def test_the_documented_modules_run_and_take_their_flags(module, flags):
    usage = python("-m", module, "--help", cwd=ROOT)
    assert [flag for flag in ["usage", *flags.split()] if flag not in usage] == []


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
