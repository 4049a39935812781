"""The slot machine on the site: its API, its ledger entries, its pages and its admin."""

from dataclasses import replace

import pytest

from accounts.data import export
from cards_core import slots
from cardsite.extras.slots import api
from cardsite.extras.slots.models import Spin
from cardsite.wallet import ledger
from cardsite.wallet.models import Entry, Wallet
from tests.blackjack.seats import Seat, accepted, assert_ledger_adds_up, refusal


@pytest.fixture
def mei(host):
    yield Seat.of_user(host)
    assert_ledger_adds_up()


def spin(player, bet, key=None):
    return player.send("POST", "slots/spin", {"bet": bet}, key and {"Idempotency-Key": key})


def test_every_spin_pays_what_the_published_machine_says(mei):
    machine = accepted(mei.send("GET", "slots/machine"))
    assert machine["return"] == 0.967875
    chips = 1000
    for number in range(1, 31):
        result = accepted(spin(mei, 3))
        line = [reel[stop] for reel, stop in zip(machine["reels"], result["stops"], strict=True)]
        times = [
            row["times"]
            for row in machine["pays"]
            if all(each in (None, shown) for each, shown in zip(row["symbols"], line, strict=True))
        ]
        win = 3 * (times[0] if times else 0)
        chips += win - 3
        totals = {"chips": chips, "spins": number, "net": chips - 1000}
        assert result == {"stops": result["stops"], "symbols": line, "bet": 3, "win": win, **totals}
    assert Entry.objects.filter(kind="spin").count() == 30
    assert mei.chips == chips


def test_a_jackpot_is_one_entry_and_no_blackjack_result(mei, monkeypatch):
    monkeypatch.setattr(slots, "spin", lambda: [0, 0, 0])
    assert accepted(spin(mei, 100))["win"] == 30_000
    assert Entry.objects.get(kind="spin").amount == 299_000
    assert Wallet.objects.values_list("winnings", "rounds").get() == (0, 0)


def test_a_retry_gives_the_same_spin_and_only_to_its_player(mei, guest):
    first = accepted(spin(mei, 2, "once"))
    accepted(spin(mei, 2))
    assert accepted(spin(mei, 2, "once")) == first
    assert refusal(spin(mei, 3, "once")) == "id_reused"
    assert accepted(spin(Seat.of_user(guest), 3, "once"))["spins"] == 1
    assert Spin.objects.count() == 3


def test_spins_are_limited_by_user(mei, guest, monkeypatch):
    monkeypatch.setattr(api, "_SPINS", replace(api._SPINS, times=1, seconds=10**9))
    accepted(spin(mei, 1))
    assert refusal(spin(mei, 1)) == "too_fast"
    accepted(spin(Seat.of_user(guest), 1))


def test_a_bet_is_a_whole_number_from_1_to_100(mei):
    for bet in (0, -1, 101, 1.5, "2", True, None, 10**30):
        assert refusal(spin(mei, bet)) == "invalid"
    assert mei.chips == 1000


def test_a_spin_that_would_win_still_needs_its_bet_and_the_broke_get_the_refill(mei, monkeypatch):
    ledger.adjust(mei.user_id, -9995, "test")
    monkeypatch.setattr(slots, "spin", lambda: [0, 0, 0])
    assert refusal(spin(mei, 1)) == "not_enough_chips"
    accepted(mei.send("POST", "wallet/refill"))
    assert accepted(spin(mei, 1))["net"] == 299


def test_the_page_shows_the_odds_and_one_tap_lets_a_stranger_play(client, db):
    for path in ("/slots/", "/slots/rules/"):
        assert "exactly 96.7875%" in client.get(path).text
    assert 'id="spin-form"' in client.post("/slots/play/", follow=True).text
    assert client.post("/api/v1/slots/spin", {"bet": 1}, "application/json").json()["spins"] == 1


def test_spins_are_in_the_download_and_the_admin_and_go_with_the_account(mei, host, admin_client):
    result = accepted(spin(mei, 7))
    [exported] = export.everything_about(host)["slots"]
    assert exported == result | {"time": exported["time"]}
    line, page = " ".join(result["symbols"]), f"/admin/slots/spin/{Spin.objects.get().pk}"
    assert line in admin_client.get("/admin/slots/spin/?q=MEI").text
    assert line in admin_client.get(f"{page}/change/").text
    assert admin_client.post(f"{page}/delete/", {"post": "yes"}).status_code == 403
    admin_client.post(f"/admin/accounts/user/{host.pk}/delete/", {"post": "yes"})
    assert not Spin.objects.exists()
