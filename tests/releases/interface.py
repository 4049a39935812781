"""What programs may rely on: the rules' names and arguments, the routes and the commands' flags.

It imports nothing of the tests, so it can describe any release: run it in that release's checkout.
"""

import inspect
import json
import os
import pkgutil
import re
from importlib import import_module

import django
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

# Besides all that the packages of cards_core export.
DOCUMENTED = {
    "accounts.registry": None,
    "cards_core.poker": None,
    "cards_core.solitaire.bots": ["choose_square"],
    "cardsite.errors": ["register"],
    "cardsite.lobby.play.changes": ["change"],
    "cardsite.lobby.games": ["Game", "Option", "Preset", "register"],
    "cardsite.lobby.play.store": ["replay"],
}


def describe():
    return {"names": dict(_names()), "routes": sorted(routes()), "commands": dict(commands())}


def parameters(thing):
    """Each one's name, whether it can be given by position and by name, and whether it must be."""
    try:
        listed = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [
            each.name,
            each.kind != each.KEYWORD_ONLY,
            each.kind != each.POSITIONAL_ONLY,
            each.default is each.empty,
        ]
        for each in listed
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def _names():
    folders = import_module("cards_core").__path__
    packages = [each.name for each in pkgutil.walk_packages(folders, "cards_core.") if each.ispkg]
    exported = {
        name: getattr(import_module(name), "__all__", []) for name in ["cards_core", *packages]
    }
    for module_name, names in (exported | DOCUMENTED).items():
        module = import_module(module_name)
        for name in _defined_in(module) if names is None else names:
            thing = getattr(module, name)
            yield f"{module_name}:{name}", parameters(thing)
            if inspect.isclass(thing):
                # A program defines the abstract methods, and does not call them.
                given = vars(thing).keys() - getattr(thing, "__abstractmethods__", set())
                for member in sorted(filter(_is_public, given)):
                    yield f"{module_name}:{name}.{member}", parameters(getattr(thing, member))


def _defined_in(module):
    for name, thing in vars(module).items():
        if _is_public(name) and getattr(thing, "__module__", None) == module.__name__:
            yield name


def _is_public(name):
    return not name.startswith("_")


def routes(resolver=None, prefix="/"):
    """With the names of their variable parts left out."""
    for each in (resolver or get_resolver()).url_patterns:
        route = prefix + re.sub(r"<[^>]*>", "<>", str(each.pattern))
        if not route.startswith("/admin/"):
            yield from routes(each, route) if hasattr(each, "url_patterns") else [route]


def commands():
    for name, app in get_commands().items():
        if app.startswith("cardsite"):
            usage = load_command_class(app, name).create_parser("cardsite", name).format_help()
            yield name, sorted(set(re.findall(r"(?<= )--[a-z-]+", usage)))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    django.setup()
    print(json.dumps(describe()))
