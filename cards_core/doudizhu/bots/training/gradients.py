"""Self-play: deals played as ``lookahead`` says, and the gradients that they give both networks.

At each choice the critic judges all the likely moves, and not only the one made. That takes the
luck of the draw out of the gradients. What the critic got wrong later in the deal, the *surprise*,
then corrects its judgement of the move that was made.
"""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.bits import lowest_bit
from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import draw, draw_index
from cards_core.doudizhu.bots.engine.intrinsics import (
    add_scaled,
    as_floats,
    dot,
    filled,
    load,
    positive_bits,
    store,
    where_positive,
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
from cards_core.doudizhu.bots.engine.lookahead import look_ahead
from cards_core.doudizhu.bots.engine.moves import MOST_MOVES
from cards_core.doudizhu.bots.engine.network import LAYER_UNIT, Network, Weights, judge
from cards_core.doudizhu.bots.engine.records import EVALUATION, LOOKAHEAD, RNG
from cards_core.doudizhu.bots.engine.table import (
    MOST_TURNS,
    list_choices,
    move_to_next_choice,
    stake_worth,
)
from cards_core.doudizhu.position import LANDLORD

#: How far a choice is judged by what followed it (1), or by the critic's next value alone (0).
TRACE = 0.7
#: A move that was made against the odds counts for no more than this many.
MOST_SHARE = 2.0
#: Smaller gradients are rounded at random to these or to 0, which saves most backward passes.
SMALL_GRADIENT, SMALL_ERROR = 0.003, 0.06
#: A faint pull towards every move, so that none becomes too rare to be tried again.
OPENNESS = 0.0002

CHOICE = np.dtype(
    [
        ("policy", EVALUATION),
        ("critic", EVALUATION),
        ("gains", "f8", MOST_MOVES + 1),  # by move: its weight, times what it adds to ``expected``
        ("seat", "i8"),
        ("move", "i8"),
        ("value", "f8"),  # by the critic, before the move
        ("expected", "f8"),  # by looking ahead
        ("share", "f8"),  # the policy's chance of the move made, over the chance that it had
        ("stake", "f8"),
    ],
)
LOG = np.dtype(
    [
        ("errors", "f4", (2, WIDTH)),
        ("choices", CHOICE, MOST_TURNS),
        ("ahead", LOOKAHEAD),
        ("rng", RNG),
        ("entropy_bonus", "f8"),
        ("made", "f8"),
        ("entropy", "f8"),
        ("critic_error", "f8"),
    ]
)


@compiled
def _through_matrix(
    weights: Weights, gradients: Weights, first: int, inputs: Record, layer: int, errors: Weights
) -> None:
    """Carry ``errors[0]`` back through a matrix and the relu before it, into ``errors[0]``."""
    error = load(errors, 0)
    store(errors, 0, filled(0.0))
    for start in range(0, WIDTH, 64):
        active = positive_bits(load(inputs, layer), start)
        while active:
            unit = start + lowest_bit(active)
            row = first + unit
            errors[0, unit] = dot(error, load(weights, row))
            value = inputs[layer, unit] / LAYER_UNIT
            store(gradients, row, add_scaled(load(gradients, row), value, error))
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
    store(errors, 1, filled(0.0))
    needed = False
    for option in range(options):
        gradient, layer = evaluation.scores[option], 1 + 2 * option
        if gradient == 0:
            continue
        needed = True
        top, output = as_floats(load(layers, layer + 1)), block + OUTPUT
        store(gradients, output, add_scaled(load(gradients, output), gradient / LAYER_UNIT, top))
        error = where_positive(top, add_scaled(filled(0.0), gradient, load(weights, output)))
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
def _play(policies: tuple[Network, Network], critic: Network, table: Record, log: Record) -> int:
    """Play a deal to its end, and return how many choices were noted."""
    made, over, ahead = 0, False, log.ahead
    list_choices(log.choices[0].policy.moves, table)
    while not over:
        choice = log.choices[made]
        choice.seat, choice.stake = table.seat, stake_worth(table)
        choice.value = judge(critic, table, choice.critic)
        networks = policies[min(table.seat, 1)], critic
        choice.expected = look_ahead(networks, table, choice.policy, ahead, log.rng)
        made += 1
        moves, following = choice.policy.moves, log.choices[made].policy.moves
        for move in range(moves.count):
            choice.gains[move] = ahead.weights[move] * (ahead.values[move] - choice.expected)
        choice.move = move = draw_index(log.rng, ahead.chances, moves.count)
        choice.share = min(ahead.weights[move] / ahead.chances[move], MOST_SHARE)
        over = move_to_next_choice(table, following, moves.cards[move], moves.codes[move])
    return made


@compiled
def _rounded(gradient: float, small: float, rng: Record) -> float:
    if abs(gradient) >= small:
        return gradient
    return float(np.sign(gradient) * small * (draw(rng) * small < abs(gradient)))


@compiled
def _policy_gradients(choice: Record, surprise: float, log: Record) -> None:
    """Turn the moves' chances into gradients for their scores."""
    scores, count, entropy = choice.policy.scores, choice.policy.moves.count, 0.0
    side, likeliest, total = (1 if choice.seat == LANDLORD else -1) / choice.stake, 0, 0.0
    gain = 0.0
    for move in range(count):
        gain += choice.gains[move]
        entropy -= scores[move] * np.log(scores[move] + 1e-12)
        likeliest = move if scores[move] > scores[likeliest] else likeliest
    log.entropy += entropy
    for move in range(count):
        if move != likeliest:
            chance = scores[move]
            gradient = side * (choice.gains[move] - chance * gain)
            gradient += side * choice.share * surprise * ((move == choice.move) - chance)
            gradient -= log.entropy_bonus * chance * (np.log(chance + 1e-12) + entropy)
            gradient += OPENNESS * (1 / count - chance)
            scores[move] = _rounded(gradient, SMALL_GRADIENT, log.rng)
            total += scores[move]
    # The gradients must add up to 0, or all scores drift together without limit.
    scores[likeliest] = -total


@entry_point
def self_play(
    policies: tuple[Network, Network],
    learns: tuple[bool, bool],
    critic: Network,
    weights: tuple[Weights, Weights],
    gradients: tuple[Weights, Weights],
    tables: NDArray[np.void],
    logs: NDArray[np.void],
) -> None:
    """Play the deals, adding to ``gradients`` for ``weights``: the policy's and the critic's.

    ``policies`` and ``learns`` are the landlord's and the farmers'.
    """
    log = logs[0]
    for index in range(len(tables)):
        made = _play(policies, critic, tables[index], log)
        log.made += made
        surprise = 0.0
        for step in range(made - 1, -1, -1):
            choice = log.choices[step]
            seat, count = choice.seat, choice.policy.moves.count
            _policy_gradients(choice, surprise, log)
            if learns[min(seat, 1)]:
                back_propagate(weights[0], gradients[0], seat, choice.policy, count, log.errors)
            error = choice.expected + surprise - choice.value
            log.critic_error += (error / choice.stake) ** 2
            choice.critic.scores[0] = _rounded(error / choice.stake, SMALL_ERROR, log.rng)
            back_propagate(weights[1], gradients[1], seat, choice.critic, 1, log.errors)
            surprise = TRACE * error
