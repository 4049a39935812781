"""Time the leaderboard and histories with 100,000 players and a million rounds, on SQLite.

python -m tests.benchmarks.blackjack_pages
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
from blackjack.models import Round  # noqa: E402
from cardsite.wallet.models import Wallet  # noqa: E402
from tests.benchmarks.copies import copy  # noqa: E402
from tests.blackjack.seats import Seat, stack  # noqa: E402

PLAYERS = 100_000
ROUNDS = 1_000_000
REPEATS = 21


@transaction.atomic
def fill():
    """One real round, copied. The player who is returned has a tenth of them, and is last."""
    regular = User.objects.create_user("regular")
    seat = Seat.of_user(regular)
    stack(seat.start(), "T8", dealer="T9")
    seat.do("bet", amount=10)
    seat.finish()
    names = map(str, range(PLAYERS - 1))
    users = User.objects.bulk_create(User(username=name, name_key=name) for name in names)
    Wallet.objects.bulk_create(
        Wallet(user=user, rounds=9, winnings=user.pk * 7919 % 50_000) for user in users
    )
    copy(Round, ROUNDS, wallet_id=f"wallet_id + (n % 10 > 0) * (n % {PLAYERS})", number="n")
    return regular


def main():
    call_command("migrate", verbosity=0)
    regular = fill()
    print(f"{Wallet.objects.count():,} players, {Round.objects.count():,} rounds")
    client = Client()
    client.force_login(regular)
    pages = {
        "leaderboard, seen from last place": "/blackjack/leaderboard/",
        "profile": regular.get_absolute_url(),
        "newest rounds": f"/blackjack/players/{regular.pk}/",
        "oldest rounds": f"/blackjack/players/{regular.pk}/?before=400",
    }
    for name, url in pages.items():
        times = []
        for _ in range(REPEATS):
            start = time.process_time()
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            times.append(1000 * (time.process_time() - start))
        print(f"{name}: {statistics.median(times):.0f} ms of CPU, {len(queries)} queries")


if __name__ == "__main__":
    main()
