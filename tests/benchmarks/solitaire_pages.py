"""Time the leaderboards and histories with 100,000 players and a million games, on SQLite.

python -m tests.benchmarks.solitaire_pages
"""

import os
import statistics
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from accounts.models import User  # noqa: E402
from solitaire.models import Best, Deal, Game, today  # noqa: E402
from tests.benchmarks.copies import copy  # noqa: E402
from tests.solitaire.playing import scored  # noqa: E402

PLAYERS = 100_000
GAMES = 1_000_000
DAILY_GAMES = 20_000
OWN_GAMES = 10_000
REPEATS = 5


@transaction.atomic
def fill():
    """The first deal is today's, and the first user is the regular."""
    copy(User, PLAYERS, username="n", name_key="n")
    copy(Best, PLAYERS, user_id="n", score="1 + n % 300")
    copy(Deal, GAMES, day="NULL")
    is_daily = f"n <= {DAILY_GAMES}"
    is_own = f"n % {GAMES // OWN_GAMES} = 0 AND NOT {is_daily}"
    copy(
        Game,
        GAMES,
        code="printf('%016x', n)",
        deal_id=f"iif({is_daily}, 1, n)",
        user_id=f"iif({is_own}, 1, 2 + n % {PLAYERS - 1})",
        kind=f"iif({is_daily}, 'daily', 'solo')",
        score="1 + n % 300",
        finished="datetime('2026-01-01', n || ' seconds')",
    )


def main():
    call_command("migrate", verbosity=0)
    regular = User.objects.create_user("regular")
    daily_game = scored(regular, 0, day=today())
    scored(regular, 0)
    fill()

    client = Client()
    client.force_login(regular)
    for page in [
        "/solitaire/",
        "/solitaire/leaderboard/",
        "/solitaire/leaderboard/?scoring=classic",
        "/solitaire/history/",
        "/solitaire/history/?page=390",
        f"{daily_game.get_absolute_url()}result/",
        regular.get_absolute_url(),
    ]:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(page).status_code == 200
        count = len(queries)
        seconds = [cpu_seconds(client, page) for _ in range(REPEATS)]
        print(f"{page}: {count} queries, {statistics.median(seconds) * 1000:.0f} ms of CPU")


def cpu_seconds(client, page):
    start = time.process_time()
    client.get(page)
    return time.process_time() - start


if __name__ == "__main__":
    main()
