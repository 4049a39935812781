"""The leaderboard, the profile's panel, past rounds and the player's own data."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Invitation, User
from blackjack import records
from blackjack.models import Round
from cardsite.lib import json_stream, leaderboards, paging
from cardsite.wallet import ledger
from cardsite.wallet.models import Wallet
from tests.blackjack.seats import stack


def play(player, hand, dealer="T9", amount=10):
    stack(player.code or player.start(), hand, dealer=dealer)
    player.do("bet", amount=amount)
    player.finish()


def add_leaders(count):
    users = User.objects.bulk_create(User(username=n, name_key=n) for n in map(str, range(count)))
    Wallet.objects.bulk_create(Wallet(user=user, rounds=1, winnings=9000) for user in users)


def add_rounds(count):
    played = Round.objects.values("wallet_id", "seat", "net", "balance", "result").first()
    Round.objects.bulk_create(Round(number=number, **played) for number in range(count))


def test_playing_alone_takes_one_click_and_returns_to_the_same_table(client, host):
    client.force_login(host)
    first = client.post("/blackjack/play/")
    assert client.post("/blackjack/play/").url == first.url
    assert "Dealer stands on soft 17" in client.get(first.url).text


def test_playing_alone_never_leads_to_a_table_that_is_for_friends(client, host, mei):
    client.force_login(host)
    for_friends = mei.start()
    solo = client.post("/blackjack/play/").url.split("/")[-2]
    assert solo != for_friends
    tomorrow = timezone.now() + timedelta(days=1)
    Invitation.objects.create(kind="room", target=solo, sender=host, expires_at=tomorrow)
    assert client.post("/blackjack/play/").url.split("/")[-2] not in (solo, for_friends)


def test_a_stranger_plays_alone_as_a_guest(client, db):
    assert "Play Blackjack" in client.get("/blackjack/rules/").text
    assert "Blackjack pays 3 to 2" in client.post("/blackjack/play/", follow=True).text
    assert User.objects.get().is_guest


def test_past_rounds_show_the_bet_a_double_and_insurance(mei, host, client):
    stack(mei.start(), "65", dealer="A7", then="T")
    mei.do("bet", amount=5)
    mei.do("insurance", take=True)
    mei.do("double")
    mei.finish()
    play(mei, "T8", amount=25)
    page = client.get(f"/blackjack/players/{host.pk}/").text
    assert all(text in page for text in ("Doubled to 10", "Insurance 2.5", "Bet 25"))


@pytest.mark.parametrize("page", ["rules", "leaderboard"])
def test_visitors_may_read_the_rules_and_the_leaderboard(client, db, page):
    assert client.get(f"/blackjack/{page}/").status_code == 200


def test_the_leaderboard_ranks_net_winnings_and_ignores_gifts(mei, bo, lin, client):
    play(mei, "T8")
    play(bo, "AK", amount=5)
    ledger.adjust(mei.user_id, 50_000, "a gift")
    lin.start()
    response = client.get("/blackjack/leaderboard/")
    lines = [(line.place, str(line.user)) for line in response.context["lines"]]
    assert lines == [(1, "bo"), (2, "mei")]
    assert "+7.5" in response.text


def test_a_player_far_down_still_sees_their_place(client, host):
    Wallet.objects.create(user=host, rounds=1, winnings=-10)
    add_leaders(leaderboards.LENGTH + 11)
    User.objects.filter(username="0").update(is_active=False)
    client.force_login(host)
    places = [line.place for line in client.get("/blackjack/leaderboard/").context["lines"]]
    assert places == [1] * leaderboards.LENGTH + [leaderboards.LENGTH + 11]


def test_the_profile_shows_winnings_a_chart_and_past_rounds(mei, host, client):
    client.force_login(host)
    assert "blackjack-panel" not in client.get(host.get_absolute_url()).text
    play(mei, "AK", amount=5)
    play(mei, "T8")
    assert records.profile_panel(None, host)["winnings"] == [0, 7.5, -2.5]
    page = client.get(host.get_absolute_url()).text
    assert all(text in page for text in ("997.5", "−2.5", "Blackjack!", "Dealer wins", "<polyline"))


def test_past_rounds_come_a_page_at_a_time(mei, host, client):
    play(mei, "T8")
    add_rounds(paging.PAGE_SIZE)
    client.force_login(host)
    url = f"/blackjack/players/{host.pk}/"
    last = client.get(url, {"before": client.get(url).context["older"]}).context
    assert (len(last["rounds"]), last["older"]) == (1, None)
    assert client.get(url, {"before": "x"}).status_code == 404
    assert client.get(url, {"before": "9" * 30}).status_code == 200


@pytest.mark.parametrize(
    "url", ["/blackjack/leaderboard/", "/blackjack/players/%d/", "/players/%d/"]
)
def test_more_players_and_rounds_take_no_more_queries(mei, bo, guest, client, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url.replace("%d", str(mei.user_id))).status_code == 200
        return len(captured)

    play(mei, "T8")
    client.force_login(guest)
    few = queries()
    add_rounds(100)
    add_leaders(100)
    assert queries() == few
    Wallet.objects.filter(entries=None).delete()  # The made-up ones have no ledger to check.


def test_a_players_data_holds_their_ledger_and_no_hidden_card(mei, host):
    play(mei, "T8")
    stack(mei.code, "22", dealer="5Q", then="3")
    mei.do("bet", amount=10)
    mei.do("hit")
    data = json.loads("".join(json_stream.pieces(records.export(host))))
    assert [entry["amount"] for entry in data["ledger"]] == [1000, -10, -10]
    assert [len(data["rounds"]), len(data["decisions"])] == [1, 2]
    assert '"QS"' not in json.dumps(data)
