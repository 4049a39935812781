"""A moment of training already gives a policy that can play, and tells that say something."""

import random

import numpy as np
import pytest

from cards_core.doudizhu.bots.engine import plain_policy
from cards_core.doudizhu.bots.engine.network import load_weights
from cards_core.doudizhu.bots.move_filters import allowed_moves
from cards_core.doudizhu.bots.training import networks, tells
from cards_core.doudizhu.bots.view import read_view
from cards_core.doudizhu.variants import CLASSIC, FOUR
from tests.doudizhu_deals import deal, play_deal

pytestmark = pytest.mark.slow


@pytest.fixture
def train(tmp_path, monkeypatch):
    # The real batches would give a run this short only a few steps.
    monkeypatch.setattr(networks, "BATCH", 48)

    def run(variant, name, deals, **options):
        out = tmp_path / f"{name}.npz"
        networks.train(variant, tmp_path / name, deals, out=out, **options)
        return out

    return run


def test_self_play_learns(train, monkeypatch):
    def bot(path):
        def player(*position):
            monkeypatch.setattr(plain_policy, "weights_file", lambda _: path)
            view = read_view(*position)
            return view.cards_of(next(iter(plain_policy.move_chances(view, allowed_moves(view)))))

        return player

    trained, untrained = bot(train(CLASSIC, "a", 4000)), bot(train(CLASSIC, "b", 1, rate=0))
    rng, wins = random.Random(1), 0
    for _ in range(25):
        hands, kitty = deal(rng)
        wins += play_deal([trained, untrained, untrained], hands, kitty) == 0
        wins += play_deal([untrained, trained, trained], hands, kitty) != 0
    assert wins >= 35


def test_a_run_that_was_stopped_ends_as_if_it_had_not_been(train, monkeypatch):
    def stop(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(networks, "STEPS_A_CHECKPOINT", 1)
    whole = train(FOUR, "whole", 96)
    with monkeypatch.context() as patch:
        patch.setattr("builtins.print", stop)
        with pytest.raises(KeyboardInterrupt):
            train(FOUR, "stopped", 96)
    resumed = train(FOUR, "stopped", 96, start="never read")
    assert all(map(np.array_equal, load_weights(whole), load_weights(resumed)))


def test_tells_learn_to_make_the_true_hands_likelier(tmp_path):
    assert tells.train(600, tmp_path / "tells.npz") > 0.1
