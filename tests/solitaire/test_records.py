"""Personal bests, the chart and the data download."""

import json

from accounts.data import export
from solitaire import records
from tests.solitaire.playing import scored, send, start


def test_bests_and_the_chart_leave_out_hinted_games(host):
    played = [scored(host, 10), scored(host, 99, hinted=True), scored(host, 30), scored(host, 20)]
    scored(host, 120, scoring="american")
    classic = records.summaries(host)["classic"]
    assert (classic.games, classic.best, classic.mean) == (4, 30, 20)
    assert records.charted_scores(host, "classic") == [10, 30, 20]
    assert [records.is_personal_best(host, game) for game in played] == [
        False,
        False,
        True,
        False,
    ]


def test_the_download_holds_no_card_that_is_still_to_come(mei, host):
    game = start(mei)
    send(mei, game, "place", turn=0, square=2)
    download = json.dumps(list(export.everything_about(host)["solitaire"]))
    cards = game.deal.cards.split()
    assert [card for card in cards if f'"{card}"' in download] == cards[:1]
