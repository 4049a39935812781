"""Chips: entries, refills, and what holds on real databases under races and crashes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psycopg
import pytest
from django.db import IntegrityError, transaction

from cardsite.wallet import ledger
from cardsite.wallet.models import Entry, Wallet
from tests.blackjack.seats import Seat, accepted, refusal, stack
from tests.harness.waiting import wait_until


def refill(player, key=None):
    return player.send("POST", "blackjack/wallet/refill", None, key and {"Idempotency-Key": key})


def test_each_change_is_an_entry(mei):
    stack(mei.start(), "88", dealer="A6", then="3TT")
    mei.do("bet", amount=10)
    for route in ("insurance", "split", "double", "stand", "dealer-play"):
        mei.do(route, take=True)
    assert list(Entry.objects.order_by("id").values_list("kind", "amount")) == [
        ("welcome", 10_000),
        ("bet", -100),
        ("insurance", -50),
        ("split", -100),
        ("double", -100),
        ("payout", 600),
    ]


def test_the_database_itself_refuses_a_debt(mei):
    mei.start()
    with pytest.raises(IntegrityError), transaction.atomic():
        Wallet.objects.update(balance=-1)


def test_a_refill_is_for_one_who_is_broke_with_no_open_stake(
    mei, django_capture_on_commit_callbacks
):
    stack(mei.start(max_bet=1000), "T6", dealer="TT")
    assert refusal(refill(mei)) == "not_broke"
    mei.do("bet", amount=1000)
    assert refusal(refill(mei)) == refusal(mei.act("refill")) == "stake_open"
    assert mei.code in accepted(mei.send("GET", "wallet"))["open_bet_at"]
    assert mei.finish()["actions"] == []
    with django_capture_on_commit_callbacks(execute=True):
        assert accepted(refill(mei, "once")) == accepted(refill(mei, "once"))
    assert (mei.chips, mei.game["actions"]) == (1000, ["bet"])
    assert Wallet.objects.get().winnings == -10_000


def test_a_fraction_of_a_chip_is_as_good_as_broke(mei):
    ledger.adjust(mei.user_id, -9995, "test")
    wallet = accepted(mei.send("GET", "blackjack/wallet"))
    assert (wallet["chips"], wallet["can_refill"]) == (0.5, True)
    assert accepted(refill(mei))["chips"] == 1000


@pytest.fixture(scope="module")
def postgres_site(make_site, postgres):
    site = make_site(DATABASE_URL=postgres.new_database()).start()
    site.accounts = iter(site.players(*"abcde"))
    yield site
    site.stop()
    assert "Traceback" not in site.log, site.log


def assert_books_balance(site):
    """Each balance is its ledger's sum, and chips are either held, staked or lost."""
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        wallets = database.execute("""
            SELECT w.balance, w.winnings, sum(e.amount), min(e.balance),
                   coalesce(sum(e.amount) FILTER (WHERE r.id IS NOT NULL AND r.net IS NULL), 0)
            FROM blackjack_wallet w
            JOIN blackjack_entry e ON e.wallet_id = w.user_id
            LEFT JOIN blackjack_round r
              ON (r.wallet_id, r.room_code, r.number) = (w.user_id, e.room_code, e.round_number)
            GROUP BY w.user_id
        """).fetchall()
    assert wallets
    for balance, winnings, total, lowest, open_stakes in wallets:
        assert balance == total == ledger.FIRST_CHIPS + winnings + open_stakes
        assert lowest >= 0


def at_once(*jobs):
    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(lambda job: job(), jobs))


def test_one_wallet_cannot_be_spent_at_two_tables_at_once(postgres_site):
    player, slow = next(postgres_site.accounts), next(postgres_site.accounts)
    tables = [Seat.on_site(postgres_site, player) for _ in range(2)]
    for table in tables:  # With a neighbour who never bets, so that no round pays out.
        table.start(Seat.on_site(postgres_site, slow), max_bet=1000, turn_seconds=None)
    url = postgres_site.environment["DATABASE_URL"]
    with psycopg.connect(url) as holder, psycopg.connect(url, autocommit=True) as watcher:
        # Holding the wallet until both bets wait for it makes the race certain.
        holder.execute("SELECT FROM blackjack_wallet WHERE user_id = %s FOR UPDATE", [player.id])
        waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        with ThreadPoolExecutor(2) as threads:
            bets = [threads.submit(table.post, "bet", amount=600) for table in tables]
            try:
                wait_until(lambda: watcher.execute(waiting).fetchone() == (2,), what="both bets")
            finally:
                holder.commit()
    replies = sorted((bet.result() for bet in bets), key=lambda reply: reply.status_code)
    assert (replies[0].status_code, refusal(replies[1])) == (200, "not_enough_chips")
    assert tables[0].chips == 400
    assert_books_balance(postgres_site)


def play_rounds(players, rounds):
    for _ in range(rounds):
        for player in players:
            game = player.do("bet", amount=1)
        while game["phase"] in ("insurance", "playing"):
            if game["phase"] == "playing":
                game = players[game["to_act"]].do("stand")
            else:
                game = [player.do("insurance", take=True) for player in players][-1]
        players[0].do("dealer-play")


def test_two_tables_with_the_same_players_in_opposite_seats_never_deadlock(postgres_site):
    people = [next(postgres_site.accounts), next(postgres_site.accounts)]
    tables = [[Seat.on_site(postgres_site, each) for each in people[::way]] for way in (1, -1)]
    for first, second in tables:
        first.start(second)
    at_once(*(lambda players=players: play_rounds(players, 6) for players in tables))
    assert_books_balance(postgres_site)


def test_killing_the_server_in_mid_round_loses_no_chip_and_no_card(postgres_site):
    player = next(postgres_site.accounts)
    paused, busy = Seat.on_site(postgres_site, player), Seat.on_site(postgres_site, player)
    paused.start()
    while (before := paused.do("bet", amount=10))["phase"] != "playing":
        paused.finish()
    busy.start()

    def play_until_the_crash():
        with suppress(httpx.TransportError):
            play_rounds([busy], 1000)

    def crash():
        try:
            wait_until(lambda: busy.game["round"] > 2)
        finally:
            postgres_site.kill()

    at_once(play_until_the_crash, crash)
    assert_books_balance(postgres_site)
    postgres_site.start()
    assert (paused.game["hands"], paused.game["dealer"]) == (before["hands"], before["dealer"])
    assert paused.finish()["phase"] == busy.finish()["phase"] == "finished"
    assert_books_balance(postgres_site)
