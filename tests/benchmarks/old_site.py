"""Fills a site with copies of real rows, and times its pages. ``site_pages`` runs it."""

import os
import statistics
import time

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import presence
from accounts.logins import Caller
from accounts.models import User
from blackjack.models import Round
from cardsite.hosting import assets
from cardsite.lobby.models import Membership, Room
from cardsite.lobby.play import clock, rooms, snapshots, store
from cardsite.wallet.models import Wallet
from doudizhu.models import Part, Result, Standing
from solitaire import models as solitaire
from tests.benchmarks.copies import copy
from tests.harness.moves import next_action

_SCALE = 1000 if "TOY" in os.environ else 1
USERS, ROOMS, DEALS = 100_000 // _SCALE, 200_000 // _SCALE, 1_000_000 // _SCALE
# Whose the n-th row is. The first user, the regular, has one in every hundred.
OWNER = f"CASE WHEN n % 100 = 0 THEN 1 ELSE 4 + n % {USERS - 3} END"
REPEATS = 11


def play_one(game, callers, is_over):
    code = rooms.open_room(callers[0], game, {"public": True}).code
    for caller in callers:
        presence.touch_http(caller.user_id, code)
        table = rooms.perform(code, caller, {"type": "join"}).table
    while not is_over():
        if game == "blackjack" and table.state.phase == "dealer":
            rooms.perform(code, callers[0], {"type": "dealer-play"})
        for caller in callers:
            table = store.load(code).table
            if not is_over() and (action := next_action(snapshots.for_user(table, caller.user_id))):
                table = rooms.perform(code, caller, action).table


@transaction.atomic
def fill():
    users = [User.objects.create_user(name) for name in ("mei", "bo", "lin")]
    callers = [Caller.of(user) for user in users]
    play_one("doudizhu", callers, Result.objects.exists)
    play_one("blackjack", callers, Round.objects.exclude(net=None).exists)
    finished = {"user": users[0], "scoring": "classic", "score": 20, "finished": timezone.now()}
    deal = solitaire.Deal.objects.create(scoring="classic")
    squares = solitaire.write_squares(range(25))
    solitaire.Game.objects.create(deal=deal, kind="solo", squares=squares, ranked=True, **finished)
    solitaire.Best.objects.create(**finished)

    copy(User, USERS, username="'p' || n", name_key="'p' || n")
    # One room in twenty is open, and half of those are in the lobby.
    copy(Room, ROOMS, code="'R' || n", is_listed="n % 40 = 0", wake_at="NULL")
    copy(
        Membership,
        3 * (ROOMS - 2),
        room_id="2 + n / 3",
        user_id=OWNER,
        is_seated="(2 + n / 3) % 20 = 0",
    )
    copy(Standing, USERS, user_id="n", rating="1000 + n * 7919 % 1000", rated_deals="10")
    # No list reads a deal's record, and a million of them would fill over a gigabyte.
    copy(
        Result,
        DEALS,
        record="'{}'",
        slug="'d' || n",
        room_id=f"3 + n % {ROOMS - 3}",
        number="n",
        is_open="n % 7 = 0",
    )
    copy(
        Part,
        3 * DEALS,
        result_id="(n + 2) / 3",
        seat="n % 3",
        user_id=OWNER,
        rating="CASE WHEN n % 7 = 0 THEN 1500 END",
    )
    copy(Wallet, USERS, winnings="n * 7919 % 50000")
    copy(Round, DEALS, wallet_id=OWNER, number="n")
    copy(solitaire.Deal, DEALS)
    copy(solitaire.Game, DEALS, code="'g' || n", deal_id="n", user_id=OWNER, score="n % 60")
    copy(solitaire.Best, USERS, user_id="n", score="n * 7919 % 80")
    return users[0]


def measure(name, work):
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        with CaptureQueriesContext(connection) as queries:
            work()
        times.append(1000 * (time.process_time() - began))
    print(f"| {name} | {len(queries)} | {statistics.median(times):.0f} |", flush=True)


def main():
    assets.collect()
    # Filling needs no safety, and would write everything twice.
    connection.cursor().execute("PRAGMA journal_mode=MEMORY").execute("PRAGMA cache_size=-1000000")
    connection.cursor().execute("PRAGMA synchronous=OFF")
    regular = fill()
    connection.close()
    own, other = Client(), Client()
    own.force_login(regular)
    other.force_login(User.objects.get(pk=USERS))
    print("| page | queries | CPU ms |\n| --- | --- | --- |")
    for name, client, url in (
        ("Home", own, "/"),
        ("Friends", own, "/friends/"),
        ("Own profile", own, "/players/1/"),
        ("Another's profile", other, "/players/1/"),
        ("Dou Dizhu leaderboard", own, "/doudizhu/leaderboard/"),
        ("Dou Dizhu history", own, "/doudizhu/players/1/"),
        ("Dou Dizhu history, oldest page", other, "/doudizhu/players/1/?before=30000"),
        ("Blackjack leaderboard", own, "/blackjack/leaderboard/"),
        ("Blackjack history", own, "/blackjack/players/1/"),
        ("Solitaire leaderboard", own, "/solitaire/leaderboard/"),
        ("Solitaire history", own, "/solitaire/history/"),
    ):
        assert client.get(url).status_code == 200, url
        measure(name, lambda client=client, url=url: client.get(url))
    measure("The clock's sweep", clock.due_rooms)
