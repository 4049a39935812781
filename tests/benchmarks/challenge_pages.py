"""The CPU that today's page and a finished deal cost with 1,000 players and with 10,000, on SQLite.

python -m tests.benchmarks.challenge_pages [--toy]
"""

import os
import statistics
import sys
import time
from collections import Counter

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import transaction  # noqa: E402

from accounts import friends  # noqa: E402
from accounts.models import User  # noqa: E402
from cards_core.competition import solo  # noqa: E402
from cardsite.hosting import startup  # noqa: E402
from doudizhu.challenges import attempts, closing, opening  # noqa: E402
from doudizhu.challenges.models import Attempt, Entry  # noqa: E402
from tests.benchmarks.copies import copy  # noqa: E402
from tests.doudizhu.challenges.players import Player, quick_bot_action, work_out_par  # noqa: E402

IS_TOY = "--toy" in sys.argv
SIZES = (150, 300) if IS_TOY else (1000, 10_000)
REPEATS = 1 if IS_TOY else 25
DEALS = opening.DAILY_DEALS


@transaction.atomic
def fill(challenge, players):
    """Copies of the first player, each with six scores of their own. That player stays last."""
    copy(User, players, username="n", name_key="n")
    copy(Entry, players, user_id="n")
    scores = "3 * (abs(random()) % 9 + abs(random()) % 9 - 7)"
    entry, deal = f"(n - 1) / {DEALS} + 1", f"(n - 1) % {DEALS} + 1"
    copy(Attempt, players * DEALS, entry_id=entry, deal_id=deal, score=scores, room_id="NULL")
    Attempt.objects.filter(entry=1).update(score=-99)
    for each in challenge.deals.all():
        each.counts = Counter(map(str, each.attempts.values_list("score", flat=True)))
        each.save()


def finish_again():
    """All that a challenge adds to the transaction of a deal's last move."""
    with transaction.atomic():
        attempt = Attempt.objects.select_related("entry", "deal__challenge", "result").get(pk=1)
        attempts.end(attempt, attempt.result)
        transaction.set_rollback(True)


def milliseconds(work, repeats=REPEATS):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        response = work()
        times.append(1000 * (time.process_time() - start))
        assert response is None or response.status_code == 200
    return statistics.median(times)


def main():
    startup.migrate()
    # Who the bots are makes no difference to the pages, and the easy one needs no compiling.
    solo.bot_action = quick_bot_action
    player, challenge = Player(User.objects.create_user("regular")), opening.today()
    for _ in range(DEALS):
        player.play("daily")
    work_out_par()
    deal = f"{challenge.get_absolute_url()}1/"
    jobs = {
        "today's page": lambda: player.client.get("/doudizhu/today/"),
        "the API": lambda: player.get("doudizhu/challenges/daily"),
        "finishing a deal": finish_again,
        "its result panel": lambda: player.client.get(f"{deal}result/"),
        "its comparison": lambda: player.client.get(deal),
    }
    costs = []
    for players in SIZES:
        fill(challenge, players)
        for friend in User.objects.order_by("-pk")[:5]:
            friends.ask(friend, player.user)
            friends.accept(player.user, friend)
        ranking = milliseconds(lambda: closing.rank(challenge), repeats=1)
        print(f"ranking {players:,} players in the background: {ranking:.0f} ms")
        costs.append({name: milliseconds(job) for name, job in jobs.items()})
    for name in jobs:
        small, large = (each[name] for each in costs)
        print(f"{name}: {small:.1f} ms, then {large:.1f} ms ({large / small:.2f}×)")


if __name__ == "__main__":
    main()
