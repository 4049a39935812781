"""Guests play, stay off the leaderboard, and bring no chips to an account."""

import pytest

from accounts.data import handover
from accounts.models import User
from blackjack import records
from cardsite.wallet.models import Wallet
from tests.blackjack.seats import stack


@pytest.fixture
def lucky_guest(bo, guest):
    stack(bo.start(), "AK", dealer="97")
    bo.do("bet", amount=500)
    bo.finish()
    stack(bo.code, "T6", dealer="97")
    bo.do("bet", amount=10)
    User.objects.filter(pk=guest.pk).update(is_guest=True)
    return guest


def test_a_guest_is_off_the_leaderboard(lucky_guest):
    assert records.leaders(lucky_guest.pk) == []


def test_a_guests_rounds_join_the_history_and_count_for_nothing(lucky_guest, host, mei, client):
    notes = [str(note) for note in handover.hand_over(lucky_guest, host)]
    assert any("don’t carry over" in note for note in notes)
    assert [played.net for played in records.past_rounds(host.pk)] == [7500]
    assert Wallet.objects.values_list("balance", "winnings", "rounds").get() == (10_000, 0, 0)
    assert records.leaders(host.pk) == []
    client.force_login(host)
    assert "As a guest, not counted" in client.get(host.get_absolute_url()).text


def test_a_guest_who_logs_in_plays_their_hand_on_for_no_chips(lucky_guest, bo, host, mei):
    handover.hand_over(lucky_guest, host)
    mei.code = bo.code
    assert mei.snapshot["seat"] == 0
    mei.finish()
    assert [played.net for played in records.past_rounds(host.pk)] == [-100, 7500]
    assert mei.chips == 1000
    stack(mei.code, "AK", dealer="97")
    mei.do("bet", amount=10)
    mei.finish()
    assert mei.chips == 1015
