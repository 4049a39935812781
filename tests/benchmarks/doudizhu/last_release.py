"""Release 0.2.0's bots, taken whole from git and imported as ``last_release``."""

import random
import subprocess
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

from cards_core.doudizhu.bots.bidding import bid_action
from cards_core.doudizhu.deal import pick, ranks_of
from tests.harness.environment import NUMBA_CACHE

COMMIT = "cf5c46f"
FOLDER = Path(NUMBA_CACHE) / COMMIT


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=Path(__file__).parents[3])


def _unpack():
    for name in _git("ls-tree", "-r", "--name-only", COMMIT, "cards_core").decode().split():
        path, content = (
            FOLDER / name.replace("cards_core", "last_release"),
            _git("show", f"{COMMIT}:{name}"),
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        is_code = path.suffix == ".py"
        path.write_bytes(content.replace(b"cards_core", b"last_release") if is_code else content)


if not FOLDER.exists():
    _unpack()
sys.path.append(str(FOLDER))
_bots, _variant_bots = (
    import_module(f"last_release.doudizhu.{n}") for n in ("bots", "variant_bots")
)
_bots.warm_up()


def _action(level, seen):
    """As that release's table asked its bots."""
    hand, seed, offer = ranks_of(seen["hand"]), random.getrandbits(64), seen["actions"][0]
    if offer == "play" and seen["variant"] in ("classic", "no_shuffle"):
        known = hand, ranks_of(seen["kitty"]), [ranks_of(cards) for cards in seen["history"]]
        cards = pick(seen["hand"], _bots.choose_play(*known, level=level, seed=seed))
        return {"type": "play", "cards": cards} if cards else {"type": "pass"}
    if seen["variant"] != "classic":
        return _variant_bots.choose_action(seen, level, seed)
    if offer == "bid":
        return bid_action(seen, _bots.choose_bid(hand, seen["stake"]))
    if offer in ("call", "rob"):
        robs = seen["doubled_by"].count("rob") if offer == "rob" else None
        return bid_action(seen, _bots.wants_landlord(hand, robs=robs))
    return bid_action(seen, _bots.wants_double(hand, landlord=offer == "redouble"))


easy, normal, strong = (partial(_action, level) for level in _bots.LEVELS)
