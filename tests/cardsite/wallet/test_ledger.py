"""The wallet as any game uses it."""

from contextlib import suppress

import pytest
from django.db import transaction

from accounts.data.export import everything_about
from cards_core import Refusal
from cardsite.wallet import ledger, registry
from cardsite.wallet.models import Wallet
from tests.blackjack.seats import accepted, refusal, stack


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def flip_coin(monkeypatch):
    """Another game that is played for chips."""
    monkeypatch.setitem(registry.entry_kinds, "coin", "Coin")

    @transaction.atomic
    def flip(user_id, amount):
        return ledger.post(ledger.lock([user_id])[user_id], "coin", amount)

    return flip


def test_another_games_entries_have_its_label_and_leave_blackjacks_totals(mei, host, flip_coin):
    assert flip_coin(host.pk, 55).get_kind_display() == "Coin"
    assert accepted(mei.send("GET", "wallet")) == {
        "chips": 1005.5,
        "can_refill": False,
        "open_bet_at": None,
    }
    assert Wallet.objects.values_list("winnings", "rounds").get() == (0, 0)
    data = everything_about(host)
    assert [entry["kind"] for entry in data["wallet"]["ledger"]] == ["welcome", "coin"]
    assert [entry["kind"] for entry in data["blackjack"]["ledger"]] == ["welcome"]


def test_an_open_bet_in_any_game_rules_out_a_refill(mei, flip_coin, monkeypatch):
    flip_coin(mei.user_id, -ledger.FIRST_CHIPS)
    betting = {mei.user_id}
    monkeypatch.setattr(registry, "open_stakes", [lambda pk: "K7QM2X" if pk in betting else ""])
    assert refusal(mei.send("POST", "wallet/refill")) == "stake_open"
    betting.clear()
    assert accepted(mei.send("POST", "wallet/refill"))["chips"] == 1000


def test_a_change_of_balance_reaches_each_open_table(mei, flip_coin, committed):
    first = mei.start()
    stack(mei.start(), "AK", dealer="97")
    with committed():
        mei.do("bet", amount=10)
        mei.finish()
        flip_coin(mei.user_id, -50)
    assert mei.game["chips"][0] == 1010
    mei.code = first
    assert mei.game["chips"][0] == 1010


def test_a_change_that_is_undone_is_announced_to_nobody(mei, flip_coin, committed):
    with committed() as announcements, suppress(Refusal), transaction.atomic():
        flip_coin(mei.user_id, -50)
        flip_coin(mei.user_id, -ledger.FIRST_CHIPS)
    assert (announcements, mei.chips) == ([], 1000)
