"""The programs in the docs play a deal."""

import os
import re
import subprocess
import sys

from tests.harness.site import ROOT


def plays_a_deal(program, *arguments):
    command = [sys.executable, ROOT / "docs" / program, *arguments]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=180)
    assert done.stderr == ""
    assert re.fullmatch(r"Score: -?[1-9]\d*\n", done.stdout)


def test_the_example_plays_a_deal_with_no_refusal(site, new_player):
    plays_a_deal("bot.py", site.url, new_player().token)


def test_the_arenas_bot_plays_in_a_room_that_it_is_given(site, new_player):
    player = new_player()
    code = site.api(player, "POST", "rooms", {"game": "doudizhu"}).json()["code"]
    for number in "12":
        site.api(player, "POST", f"rooms/{code}/actions", {"id": number, "type": "add_bot"})
    plays_a_deal("live_bot.py", site.url, player.token, code)
