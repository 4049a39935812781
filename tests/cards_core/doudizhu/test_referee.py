"""The referee scores a deal by the rules, and names each kind of bad move."""

import pickle

import pytest

from cards_core.doudizhu import scoring
from cards_core.doudizhu.deal import high_to_low
from cards_core.doudizhu.referee import Foul, RanksBot, play_out, without_bidding
from tests.doudizhu_deals import dealt


def as_cards(ranks):
    return high_to_low(
        rank + ("J" if rank in "LB" else "SHCD"[ranks[:n].count(rank)])
        for n, rank in enumerate(ranks)
    )


def started(hands, kitty=""):
    deal = without_bidding(dealt("classic", 0))
    return deal._replace(hands=list(map(as_cards, hands)), kitty=as_cards(kitty))


def points_of(players, hands, kitty=""):
    return scoring.scores(play_out(started(hands, kitty), list(map(RanksBot, players))))[0]


def scripted(*turns):
    return [lambda hand, kitty, history: turns[len(history)]] * 3


@pytest.mark.parametrize(
    ("hands", "turns", "points"),
    [
        (["35", "46", "7"], ["3", "4", "", "5"], 2),
        (["35", "46", "7"], ["3", "", "", "5"], 4),  # a spring
        (["35", "46", "7"], ["3", "", "7"], -4),  # an anti-spring
        (["3358", "46", "7"], ["33", "", "", "5", "6", "7"], -2),
        (["3LB", "46666", "7"], ["3", "6666", "", "bl"], 8),
        (["333345", "46", "7"], ["333345"], 4),  # Four with kickers is no bomb.
    ],
)
def test_the_landlords_points(hands, turns, points):
    assert points_of(scripted(*turns), hands) == points


@pytest.mark.parametrize(
    ("turns", "problem"),
    [
        ([""], "passed when it had to lead"),
        (["K"], "played 'K', which it does not hold"),
        (["35"], "played '35', which is no play: illegal_play"),
        (["5", "4"], "played '4', which does not beat '5'"),
        (["5", None], "returned None, not a string of ranks or '' for a pass"),
        (["5"], "raised IndexError('tuple index out of range')"),
    ],
)
def test_a_bad_move_is_a_foul_with_its_turn(turns, problem):
    with pytest.raises(Foul) as raised:
        points_of(scripted(*turns), ["35", "46", "7"], "3")
    foul = pickle.loads(pickle.dumps(raised.value))
    assert foul.problem == problem
    assert tuple(foul.arguments.values()) in [("35", "3", []), ("46", "3", ["5"])]


def test_a_bot_cannot_change_the_history():
    def meddler(hand, kitty, history):
        turn = len(history)
        history.clear()
        return ["3", "4", "", "5"][turn]

    assert points_of([meddler] * 3, ["35", "46", "7"]) == 2


@pytest.mark.parametrize("action", [{"type": "pass"}, {"type": "play", "cards": ["KS"]}, {}, None])
def test_a_refused_action_is_a_foul(action):
    with pytest.raises(Foul, match="which is refused"):
        play_out(started(["35", "46", "7"]), [lambda game: action] * 3)
