"""Self-play: deals played by the policy, and the gradients that they give both networks.

At each choice the critic judges all the likely moves, and not only the one made. That takes the
luck of the draw out of the gradients. What the critic got wrong later in the deal, the *surprise*,
then corrects its judgement of the move that was made.
"""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.bits import lowest_bit
from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import draw
from cards_core.doudizhu.bots.engine.intrinsics import (
    add_scaled,
    dot,
    load,
    positive_bits,
    store,
    where_positive,
    zeros,
)
from cards_core.doudizhu.bots.engine.jit import entry_point
from cards_core.doudizhu.bots.engine.layout import (
    BIAS,
    FIRST_FACT,
    FIRST_MATRIX,
    OUTPUT,
    SEAT_ROWS,
    SECOND_MATRIX,
    WIDTH,
)
from cards_core.doudizhu.bots.engine.moves import MOST_MOVES
from cards_core.doudizhu.bots.engine.network import (
    Weights,
    judge,
    pick_move,
    weigh_moves,
)
from cards_core.doudizhu.bots.engine.records import EVALUATION, RNG, TABLE
from cards_core.doudizhu.bots.engine.table import (
    MOST_TURNS,
    list_choices,
    move_to_next_choice,
    payoff,
    stake_worth,
)
from cards_core.doudizhu.position import LANDLORD

#: How far a choice is judged by what followed it (1), or by the critic's next value alone (0).
TRACE = 0.7
#: The critic judges every move that has this chance, and rarer ones in proportion.
ALWAYS_JUDGED = 0.08
#: Smaller gradients are rounded at random to these or to 0, which saves most backward passes.
SMALL_GRADIENT, SMALL_ERROR = 0.003, 0.06
#: A faint pull towards every move, so that none becomes too rare to be tried again.
OPENNESS = 0.0002

CHOICE = np.dtype(
    [
        ("policy", EVALUATION),
        ("critic", EVALUATION),
        ("gains", "f8", MOST_MOVES + 1),  # by move: the critic's value after it, less ``value``
        ("seat", "i8"),
        ("move", "i8"),
        ("value", "f8"),
        ("stake", "f8"),
    ],
)
LOG = np.dtype(
    [
        ("errors", "f4", (2, WIDTH)),
        ("choices", CHOICE, MOST_TURNS),
        ("trial", TABLE, (1,)),
        ("rng", RNG),
        ("entropy_bonus", "f8"),
        ("made", "f8"),
        ("entropy", "f8"),
        ("critic_error", "f8"),
    ]
)


@compiled
def _through_matrix(
    weights: Weights, gradients: Weights, first: int, inputs: Weights, layer: int, errors: Weights
) -> None:
    """Carry ``errors[0]`` back through a matrix and the relu before it, into ``errors[0]``."""
    error = load(errors, 0)
    store(errors, 0, zeros())
    for start in range(0, WIDTH, 64):
        active = positive_bits(load(inputs, layer), start)
        while active:
            unit = start + lowest_bit(active)
            row = first + unit
            errors[0, unit] = dot(error, load(weights, row))
            store(gradients, row, add_scaled(load(gradients, row), inputs[layer, unit], error))
            active &= active - 1


@compiled
def _into_facts(gradients: Weights, facts: Record, errors: Weights) -> None:
    error = load(errors, 0)
    for index in range(facts.count):
        row = FIRST_FACT + facts.rows[index]
        store(gradients, row, add_scaled(load(gradients, row), 1, error))


@compiled
def back_propagate(
    weights: Weights,
    gradients: Weights,
    seat: int,
    evaluation: Record,
    options: int,
    errors: Weights,
) -> None:
    """Add to ``gradients``, given in ``evaluation.scores`` the gradient for each option's score."""
    block, layers = seat * SEAT_ROWS, evaluation.layers
    store(errors, 1, zeros())
    needed = False
    for option in range(options):
        gradient, layer = evaluation.scores[option], 1 + 2 * option
        if gradient == 0:
            continue
        needed = True
        top = load(layers, layer + 1)
        store(gradients, block + OUTPUT, add_scaled(load(gradients, block + OUTPUT), gradient, top))
        error = where_positive(top, add_scaled(zeros(), gradient, load(weights, block + OUTPUT)))
        store(gradients, block + BIAS, add_scaled(load(gradients, block + BIAS), 1, error))
        store(errors, 0, error)
        _through_matrix(weights, gradients, block + SECOND_MATRIX, layers, layer, errors)
        _into_facts(gradients, evaluation.options[option], errors)
        store(errors, 1, add_scaled(load(errors, 1), 1, load(errors, 0)))
    if needed:
        store(errors, 0, load(errors, 1))
        _through_matrix(weights, gradients, block + FIRST_MATRIX, layers, 0, errors)
        _into_facts(gradients, evaluation.situation, errors)


@compiled
def _judged_share(chance: float) -> float:
    """How often a move is judged: when it is the one made, and otherwise by lot."""
    return chance + (1 - chance) * min(1.0, chance / ALWAYS_JUDGED)


@compiled
def _judge_other_moves(critic: Weights, table: Record, made: int, log: Record) -> None:
    choice, scratch = log.choices[made], log.choices[made + 1].critic
    moves = choice.policy.moves
    for move in range(moves.count):
        choice.gains[move], chance = 0, choice.policy.scores[move]
        if move != choice.move and draw(log.rng) * ALWAYS_JUDGED < chance:
            log.trial[0] = table
            trial = log.trial[0]
            over = move_to_next_choice(trial, scratch.moves, moves.cards[move], moves.codes[move])
            value = payoff(trial) if over else judge(critic, trial, scratch)
            choice.gains[move] = (value - choice.value) / _judged_share(chance)


@compiled
def _play(policies: tuple[Weights, Weights], critic: Weights, table: Record, log: Record) -> int:
    """Play a deal to its end, and return how many choices were noted."""
    made, over = 0, False
    list_choices(log.choices[0].policy.moves, table)
    while not over:
        choice = log.choices[made]
        choice.seat, choice.stake = table.seat, stake_worth(table)
        choice.value = judge(critic, table, choice.critic)
        weigh_moves(policies[min(table.seat, 1)], table, choice.policy, 1.0)
        choice.move = move = pick_move(choice.policy, log.rng)
        _judge_other_moves(critic, table, made, log)
        made += 1
        moves, following = choice.policy.moves, log.choices[made].policy.moves
        over = move_to_next_choice(table, following, moves.cards[move], moves.codes[move])
    return made


@compiled
def _rounded(gradient: float, small: float, rng: Record) -> float:
    if abs(gradient) >= small:
        return gradient
    return float(np.sign(gradient) * small * (draw(rng) * small < abs(gradient)))


@compiled
def _policy_gradients(choice: Record, expected: float, surprise: float, log: Record) -> None:
    """Turn the moves' chances into gradients for their scores."""
    scores, count, entropy = choice.policy.scores, choice.policy.moves.count, 0.0
    side, likeliest, total = (1 if choice.seat == LANDLORD else -1) / choice.stake, 0, 0.0
    for move in range(count):
        entropy -= scores[move] * np.log(scores[move] + 1e-12)
        likeliest = move if scores[move] > scores[likeliest] else likeliest
    log.entropy += entropy
    for move in range(count):
        if move != likeliest:
            chance = scores[move]
            gradient = side * chance * (choice.gains[move] - expected)
            gradient += side * surprise * ((move == choice.move) - chance)
            gradient -= log.entropy_bonus * chance * (np.log(chance + 1e-12) + entropy)
            gradient += OPENNESS * (1 / count - chance)
            scores[move] = _rounded(gradient, SMALL_GRADIENT, log.rng)
            total += scores[move]
    # The gradients must add up to 0, or all scores drift together without limit.
    scores[likeliest] = -total


@entry_point
def self_play(
    policies: tuple[Weights, Weights],
    learns: tuple[bool, bool],
    critic: Weights,
    gradients: tuple[Weights, Weights],
    tables: NDArray[np.void],
    logs: NDArray[np.void],
) -> None:
    """Play the deals on ``tables``, adding to the policy's and the critic's ``gradients``.

    ``policies`` and ``learns`` are the landlord's and the farmers'.
    """
    log = logs[0]
    for index in range(len(tables)):
        table: Record = tables[index]
        made = _play(policies, critic, table, log)
        log.made += made
        next_value, surprise = payoff(table), 0.0
        for step in range(made - 1, -1, -1):
            choice = log.choices[step]
            chances, count = choice.policy.scores, choice.policy.moves.count
            side, share = min(choice.seat, 1), _judged_share(chances[choice.move])
            choice.gains[choice.move] = (next_value - choice.value) / share
            expected = 0.0
            for move in range(count):
                expected += chances[move] * choice.gains[move]
            _policy_gradients(choice, expected, surprise, log)
            if learns[side]:
                policy = policies[side]
                back_propagate(policy, gradients[0], choice.seat, choice.policy, count, log.errors)
            error = (expected + surprise) / choice.stake
            log.critic_error += error * error
            choice.critic.scores[0] = _rounded(error, SMALL_ERROR, log.rng)
            back_propagate(critic, gradients[1], choice.seat, choice.critic, 1, log.errors)
            next_value, surprise = choice.value, TRACE * (expected + surprise)
