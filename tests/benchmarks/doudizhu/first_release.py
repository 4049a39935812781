"""The first release's strong bot, taken whole from git and imported as ``first_release``."""

import random
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from tests.harness.environment import NUMBA_CACHE

COMMIT = "d06d687"
FOLDER = Path(NUMBA_CACHE) / COMMIT


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=Path(__file__).parents[3])


def _unpack():
    for name in _git("ls-tree", "-r", "--name-only", COMMIT, "cards_core").decode().split():
        path, content = (
            FOLDER / name.replace("cards_core", "first_release"),
            _git("show", f"{COMMIT}:{name}"),
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        is_code = path.suffix == ".py"
        path.write_bytes(content.replace(b"cards_core", b"first_release") if is_code else content)


if not FOLDER.exists():
    _unpack()
sys.path.append(str(FOLDER))
_bots = import_module("first_release.doudizhu.bots")
_bots.warm_up()


def play(hand, kitty, history):
    return _bots.choose_play(hand, kitty, history, level="strong", seed=random.getrandbits(64))
