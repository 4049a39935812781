"""The routes and the commands' flags of the running code, as `make_backup` stores them."""

import re

from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

from tests.releases.documented import ROUTES


def describe():
    return {"routes": sorted(routes()), "commands": dict(commands())}


def routes(resolver=None, prefix="/"):
    """With the names of their variable parts left out."""
    for each in (resolver or get_resolver()).url_patterns:
        route = prefix + re.sub(r"<[^>]*>", "<>", str(each.pattern))
        if hasattr(each, "url_patterns"):
            yield from routes(each, route)
        elif route.startswith(ROUTES):
            yield route


def commands():
    for name, app in get_commands().items():
        if app.startswith("cardsite"):
            usage = load_command_class(app, name).create_parser("cardsite", name).format_help()
            yield name, sorted(set(re.findall(r"(?<= )--[a-z-]+", usage)))
