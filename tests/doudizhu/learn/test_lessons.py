"""What the lessons teach is true, by the solver and by the bots' bidding."""

import pytest

from cards_core.doudizhu import bots, visibility
from cards_core.doudizhu.deal import high_to_low, new_deal
from cards_core.doudizhu.endgame import Position, Solver
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.plays import count_ranks
from cards_core.doudizhu.puzzles.playing import with_suits
from doudizhu.learn.lessons import LESSONS, Bid, Play

STEPS = [(name, step) for name, lesson in LESSONS.items() for step in lesson.steps]


@pytest.mark.parametrize(("name", "step"), [each for each in STEPS if isinstance(each[1], Play)])
def test_a_lessons_moves_are_legal_and_win(name, step):
    position = Position.start([*step.hands[step.landlord :], *step.hands[: step.landlord]])
    learner = -step.landlord % 3
    for turn in step.turns:
        assert isinstance(turn, tuple) == (position.seat == learner)
        position = position.after(turn[0] if isinstance(turn, tuple) else turn)
        if name != "basics":
            assert Solver().landlord_wins(position) == (learner == 0)
    assert position.is_over
    assert (position.seat == 0) == (learner == 0)


@pytest.mark.parametrize("bidding", ["points", "rob"])
@pytest.mark.parametrize("step", [step for _, step in STEPS if isinstance(step, Bid)])
def test_a_lessons_bid_is_the_one_that_expects_most(step, bidding):
    assert sum(count_ranks(step.hand)) == 17
    deal = new_deal(Seed("lesson", ("",) * 3), bidding, False, 2 if step.before else 0)
    is_rob = bidding == "rob"
    bids = (1 if is_rob else step.before,) * bool(step.before)
    deal = deal._replace(
        hands=(high_to_low(with_suits([step.hand])[0]), *deal.hands[1:]), bids=bids
    )
    values = bots.bid_values(visibility.view(deal, 0))
    assert max(values, key=values.get) in [min(bid, 1) if is_rob else bid for bid in step.right]


def test_a_stranger_who_finishes_a_lesson_keeps_it_as_a_guest(client, db):
    assert client.get("/doudizhu/learn/counting/").status_code == 200
    assert client.get("/doudizhu/learn/juggling/").status_code == 404
    assert "theme=count" in client.post("/doudizhu/learn/counting/finish/").url
    assert client.get("/doudizhu/learn/").context["finished"] == {"counting"}
