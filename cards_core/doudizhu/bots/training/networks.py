"""Learn the policy and the critic by self-play, and write them to engine/weights/.

python -m cards_core.doudizhu.bots.training.networks [--variant NAME] [--deals N] [--seed N]
    [--out FILE] [--start FILE] [--rate R] [--folder FOLDER]

FOLDER keeps a checkpoint and the earlier selves, so the same command goes on where it stopped.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.features import CRITIC_FACTS, POLICY_FACTS
from cards_core.doudizhu.bots.engine.layout import (
    BIAS,
    FIRST_FACT,
    SEAT_ROWS,
    SEATS,
    WIDTH,
    weights_file,
)
from cards_core.doudizhu.bots.engine.network import (
    Network,
    Weights,
    in_integers,
    load_weights,
    save_weights,
)
from cards_core.doudizhu.bots.engine.records import aligned_zeros
from cards_core.doudizhu.bots.training.deals import deal_tables
from cards_core.doudizhu.bots.training.gradients import LOG, self_play
from cards_core.doudizhu.variants import VARIANTS, Variant

DEALS = 35_000_000
LEARNING_RATE = 0.005  # at the start; it falls evenly to 0
BATCH = 512
#: The share of a batch in which an earlier self plays one of the sides.
POOL_SHARE = 1 / 8
#: The reward for keeping the policy's options open, at the start and at the end.
ENTROPY_BONUS = (0.005, 0.002)
WEIGHT_DECAY = 0.02
STEPS_A_CHECKPOINT = 400


def _matrices(weights: Weights) -> Weights:
    """A view of each seat's two square matrices."""
    return (
        weights[:FIRST_FACT]
        .reshape(SEATS, SEAT_ROWS, WIDTH)[:, :BIAS]
        .reshape(SEATS, 2, WIDTH, WIDTH)
    )


def _orthogonalise(matrices: Weights) -> Weights:
    """Bring all singular values near 1, by the Newton-Schulz steps of Keller Jordan's Muon."""
    result: Weights = matrices / (np.linalg.norm(matrices, axis=(-2, -1), keepdims=True) + 1e-9)
    for _ in range(5):
        gram = result @ result.swapaxes(-2, -1)
        result = 3.4445 * result + (-4.775 * gram + 2.0315 * (gram @ gram)) @ result
    return result


class Learner:
    """A network and its optimiser: Muon for the square matrices, Adam for the other rows."""

    def __init__(self, facts: int, rng: np.random.Generator) -> None:
        shape = (FIRST_FACT + facts, WIDTH)
        self.weights: Weights = aligned_zeros(shape, np.float32)
        self.weights[:] = rng.normal(0, 0.05, shape)
        _matrices(self.weights)[:] *= 2
        self.gradients: Weights = aligned_zeros(shape, np.float32)
        self.mean, self.square = np.zeros(shape, np.float32), np.zeros(shape, np.float32)

    def step(self, rate: float, steps: int) -> None:
        """Go uphill by the gradients that have been gathered, and clear them."""
        # The small constants keep rows that are seldom used from decaying to slow subnormals.
        self.mean += 0.1 * (self.gradients + 1e-15 - self.mean)
        self.square += 0.01 * (self.gradients**2 + 1e-15 - self.square)
        change = self.mean / (np.sqrt(self.square / (1 - 0.99**steps)) + 1e-3)
        _matrices(change)[:] = _orthogonalise(_matrices(self.mean))
        self.weights += rate * min(1, steps / 20) * (change - WEIGHT_DECAY * self.weights)
        self.gradients[:] = 0


def train(
    variant: Variant,
    folder: Path,
    deals: int,
    *,
    seed: int = 0,
    start: Path | None = None,
    rate: float = LEARNING_RATE,
    out: Path | None = None,
) -> None:
    """Play until ``deals`` deals have been played, with a checkpoint and a line now and then."""
    rng, steps = np.random.default_rng(seed), np.zeros((), np.int64)
    policy, critic = Learner(POLICY_FACTS, rng), Learner(CRITIC_FACTS, rng)
    state = [steps, *(each for net in (policy, critic) for each in vars(net).values())]
    checkpoint = folder / "checkpoint.npz"
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            for array, name in zip(state, saved, strict=True):
                array[...] = saved[name]
    elif start:
        policy.weights[:], critic.weights[:] = load_weights(start)
    folder.mkdir(parents=True, exist_ok=True)
    last_step = -(-deals // BATCH)
    while steps < last_step:
        save_weights(folder / f"self-{steps * BATCH:09}.npz", policy.weights, critic.weights)
        selves = sorted(folder.glob("self-*.npz"))[-20:]
        pool = [in_integers(load_weights(path)[0]) for path in selves]
        rng, logs = np.random.default_rng([seed, int(steps)]), aligned_zeros((1,), LOG)
        logs["rng"]["state"] = rng.integers(2**63)
        for _ in range(min(STEPS_A_CHECKPOINT, last_step - int(steps))):
            progress = float(steps / last_step)
            logs["entropy_bonus"] = np.interp(progress, (0, 1), ENTROPY_BONUS)
            tables = deal_tables(variant, BATCH, rng)
            _play_batch(policy, critic, pool[rng.integers(len(pool))], tables, logs)
            steps += 1
            for learner in policy, critic:
                learner.step(rate * (1 - progress), int(steps))
        np.savez(folder / "unfinished.npz", *state)
        (folder / "unfinished.npz").replace(checkpoint)
        entropy, error = (logs[name][0] / logs["made"][0] for name in ("entropy", "critic_error"))
        print(f"{steps * BATCH:>9} deals: entropy {entropy:.3f}, error {error:.4f}", flush=True)
    save_weights(out or weights_file(variant), policy.weights, critic.weights)


def _play_batch(
    policy: Learner,
    critic: Learner,
    earlier: Network,
    tables: NDArray[np.void],
    logs: NDArray[np.void],
) -> None:
    each = int(len(tables) * POOL_SHARE / 2)
    weights, gradients = (policy.weights, critic.weights), (policy.gradients, critic.gradients)
    now, judge = map(in_integers, weights)
    sides = (earlier, now), (now, earlier), (now, now)
    for policies, part in zip(sides, np.split(tables, [each, 2 * each]), strict=True):
        learns = policies[0] is now, policies[1] is now
        self_play(policies, learns, judge, weights, gradients, part, logs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS, default="classic")
    parser.add_argument("--folder", type=Path, help="default: training/VARIANT")
    parser.add_argument("--deals", type=int, default=DEALS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to begin with; default: random ones")
    parser.add_argument("--rate", type=float, default=LEARNING_RATE)
    parser.add_argument("--out", type=Path)
    asked = vars(parser.parse_args())
    name, folder = asked.pop("variant"), asked.pop("folder")
    train(VARIANTS[name], folder or Path("training", name), **asked)


if __name__ == "__main__":
    main()
