"""A win that counting cards calls sure is sure."""

import random
from functools import partial

from cards_core.doudizhu import classify, legal_plays
from cards_core.doudizhu.bots import best_hint, choose_play, simple_play
from cards_core.doudizhu.bots.certainty import free_bombs, sure_wins
from cards_core.doudizhu.bots.view import read_view
from cards_core.doudizhu.position import without
from tests.doudizhu_deals import deal, play_deal, to_beat


def wins(hand, history):
    view = read_view(hand, "", history)
    return [play.ranks for play in sure_wins(view, legal_plays(hand, view.to_beat))]


def test_an_unseen_bomb_or_rocket_makes_nothing_sure():
    assert wins("3B", []) == []
    assert wins("32222", []) == []
    assert wins("342222B", []) == []
    assert wins("2222B", []) == ["2222"]


def test_a_sure_win_counts_the_doublings_on_its_way():
    view = read_view("3AAAA2222", "", ["LB", "", ""])
    doublings = {p.ranks: n for p, n in sure_wins(view, legal_plays(view.hand)).items()}
    assert doublings == {"AAAA": 2, "2222": 2}


def test_bots_and_hints_play_as_many_bombs_as_a_sure_win_allows():
    rng, checked = random.Random(3), 0
    while checked < 25:
        hand = "".join(rng.sample(["2222", "AAAA", "KKKK", "33", "5", "777", "LB"], 3))
        start = [] if "LB" in hand else ["LB", "", ""]
        view = read_view(hand, "", start)
        most = max(sure_wins(view, legal_plays(hand)).values(), default=0)
        checked += most > 0
        for bot in [best_hint, simple_play, partial(choose_play, level="easy")] * (most > 0):
            left, history = hand, start.copy()
            while left:
                history += [bot(left, "", history), "", ""]
                left = without(left, history[-3])
            kinds = [classify(ranks).kind for ranks in history[len(start) :: 3]]
            assert kinds.count("bomb") + kinds.count("rocket") == most


def test_a_bomb_before_feeding_a_partner_is_free_only_if_the_partner_must_go_out():
    history = ["3", "4", "5", "", "", "3456789TJQKA", "", "", "888", "", "JJJ", "", ""]

    def free(hand):
        view = read_view(hand, "", history)
        return [play.ranks for play in free_bombs(view, legal_plays(hand))]

    assert free("39LB") == []  # The partner may hold the last 3.
    assert free("3392222") == []  # The landlord may hold the rocket.
    assert free("339LB") == ["LB"]


def test_once_a_win_is_sure_no_rival_can_play_again():
    rng, claims = random.Random(4), 0
    for _ in range(80):
        sure = set()

        def player(hand, kitty, history, sure=sure):
            seat, top = len(history) % 3, to_beat(history)
            if sure and seat not in sure:
                is_partner = seat != 0 and 0 not in sure
                assert is_partner or not legal_plays(hand, top)
                return ""
            if wins(hand, history):
                sure.add(seat)
                return rng.choice(wins(hand, history))
            return simple_play(hand, kitty, history)

        winner = play_deal([player] * 3, *deal(rng))
        assert sure <= {winner}
        claims += len(sure)
    assert claims > 25
