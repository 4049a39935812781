"""Rounds that the first release stored, which dealt to both hands of a split at once."""

from cardsite.lobby.play import store
from cardsite.lobby.play.changes import change
from tests.blackjack.seats import stack


def ranks(game):
    return ["".join(card[0] for card in hand["cards"]) for hand in game["hands"]]


def test_a_round_that_was_split_by_the_first_release_plays_on_and_replays(mei):
    stack(mei.start(), "44", dealer="T7", then="4356")
    mei.do("bet", amount=10)
    change(mei.code, "split", lambda table: table.step(0, {"type": "split"}))
    assert ranks(mei.game) == ["44", "43"]
    assert ranks(mei.do("split")) == ["45", "4", "43"]
    assert ranks(mei.finish()) == ["45", "46", "43"]
    table = store.load(mei.code).table
    assert store.replay(table) == table.state
