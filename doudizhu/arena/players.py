"""Finding a bot by its name: a built-in one, or MODULE:FUNCTION."""

import inspect
import random
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from cards_core.doudizhu import Variant, bots, variant_bots, visibility
from cards_core.doudizhu.deal import pick, ranks_of
from cards_core.doudizhu.referee import Foul, Player, RanksBot, View

BUILT_IN = (*bots.LEVELS, "simple", "random")


class UnknownBot(Exception):
    """A name that leads to no function that can play."""


def load(name: str, variant: Variant) -> Player:
    """The bot of that name. Built-in bots draw from ``random``, which the arena seeds."""
    if name == "simple":
        return variant_bots.simple_action
    if name == "random":
        return _random_action
    if name in bots.LEVELS:
        if name == "strong":
            bots.warm_up()
        return lambda seen: variant_bots.choose_action(seen, name, random.getrandbits(64))
    folder, module, function = _parts(name)
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        found = import_module(module)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise UnknownBot(f"importing {module} failed: {error}") from error
        raise UnknownBot(f"there is no module {module!r}, here or installed") from None
    except (Exception, SystemExit) as error:
        raise UnknownBot(f"importing {module} raised {error!r}") from error
    bot: Callable[..., Any] | None = getattr(found, function, None)
    if not callable(bot):
        raise UnknownBot(f"{found.__file__ or module} has no function {function!r}")
    if _takes(bot, 3) and variant.has_classic_plays:
        return RanksBot(bot, getattr(found, "bid", None), getattr(found, "double", None))
    if _takes(bot, 1):
        return bot
    if variant.has_classic_plays:
        raise UnknownBot(f"{function} must take three arguments: hand, kitty, history")
    raise UnknownBot(f"{function} must take one argument in this variant: the game")


def _takes(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    return True


def tidy(name: str) -> str:
    """A name as typed, without its spaces; a built-in one in any case."""
    name = name.strip()
    return name.lower() if name.lower() in BUILT_IN else name


def as_code(name: str, foul: Foul) -> str:
    """Python that asks the bot the same again."""
    arguments = ", ".join(map(repr, foul.arguments.values()))
    if name in BUILT_IN:
        level = f", {name!r}" if name in bots.LEVELS else ""
        name, arguments = (
            f"{variant_bots.__name__}:{'choose' if level else 'simple'}_action",
            arguments + level,
        )
    folder, module, function = _parts(name)
    function = function if foul.question == "play" else foul.question
    path = "" if folder == Path.cwd() else f"import sys; sys.path.insert(0, {str(folder)!r})\n"
    return f"{path}from {module} import {function}\n{function}({arguments})"


def _parts(name: str) -> tuple[Path, str, str]:
    """The folder to import from, the module and the function."""
    module, _, function = name.rpartition(":")
    if not (module and function):
        raise UnknownBot(f"{name!r} is neither MODULE:FUNCTION nor one of {', '.join(BUILT_IN)}")
    path = Path(module)
    if path.suffix == ".py" or len(path.parts) > 1:
        return path.resolve().parent, path.stem, function
    return Path.cwd(), module, function


def _random_action(seen: View) -> dict[str, Any]:
    """It bids as usual, or no deal would have a stake worth comparing."""
    if seen["phase"] != "playing":
        return variant_bots.simple_action(seen)
    to_beat = visibility.to_beat_in(seen)
    plays = visibility.variant_in(seen).selections(ranks_of(seen["hand"]), to_beat)
    ranks = random.choice([*plays, ""] if to_beat else [*plays])
    if not ranks:
        return {"type": "pass"}
    return {"type": "play", "cards": pick(seen["hand"], ranks), "as": plays[ranks].ranks}
