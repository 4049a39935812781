"""The `cardsite` command: Django's own commands, ours, and those that need no site."""

import gc
import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured

# These run on a player's computer, so they must not load settings or make a data folder.
STANDALONE = {
    "arena": "doudizhu.arena.command",
    "blackjack": "blackjack.console",
    "verify": "doudizhu.verify",
}

USAGE = """\
usage: cardsite COMMAND [options]

Hosting
  serve            serve the site; --domain NAME makes it public, with HTTPS
  createsuperuser  make an admin
  createplayer     make accounts, and print an API token for each
  resetlink        print a one-use link that sets a player's password
  backup, restore  save all the site's data to a file, or load it
  changekey        replace the secret key, after a leak or a loss

Playing
  blackjack        play Blackjack in this terminal
  verify           check that a downloaded Dou Dizhu deal was fair
  arena            play your own Dou Dizhu bot against another

`cardsite COMMAND --help` explains one; `cardsite help` lists Django's commands too."""


def main() -> None:
    # Python's own thresholds spend a fifth of the start in collections, and later pause rooms.
    gc.set_threshold(20_000)
    command, *arguments = sys.argv[1:] or ["--help"]
    if command in {"-h", "--help"}:
        print(USAGE)
    elif command in STANDALONE:
        sys.exit(import_module(STANDALONE[command]).main(arguments))
    else:
        _run_django_command()


def _run_django_command() -> None:
    from django.conf import settings
    from django.core.management import execute_from_command_line

    from cardsite.hosting import environment

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy starts a thread for each core.
    try:
        environment.take_domain(sys.argv[1:])
        # Loaded here, since Django would bury a wrong setting under a traceback.
        _ = settings.INSTALLED_APPS
    except ImproperlyConfigured as error:
        sys.exit(f"cardsite: {error}")
    execute_from_command_line(sys.argv)
