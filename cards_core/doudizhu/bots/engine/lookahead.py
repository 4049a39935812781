"""How good players choose: by the policy, and by what they have worked out about the other hands.

By the middle of a classic deal, the turns so far leave few ways for the cards to lie. The policy
does not reason so. Its chances are therefore tilted towards the moves that the critic, which sees
every hand, likes best. Such play foretells the strong bots' results better than the policy's own.
"""

import numpy as np

from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import draw
from cards_core.doudizhu.bots.engine.network import Network, judge
from cards_core.doudizhu.bots.engine.table import move_to_next_choice, payoff, stake_worth
from cards_core.doudizhu.position import LANDLORD

#: The critic judges every move with this share of the favourite's chance, and rarer ones by lot.
ALWAYS_JUDGED = 0.06


@compiled
def look_ahead(
    critic: Network, table: Record, weighed: Record, ahead: Record, rng: Record
) -> float:
    """Judge the moves that the policy has ``weighed``; returns what the landlord can expect."""
    moves, after = weighed.moves, ahead.evaluation
    insight = (1 if table.seat == LANDLORD else -1) * table.insight / stake_worth(table)
    likeliest = total = expected = 0.0
    for move in range(moves.count):
        likeliest = max(likeliest, weighed.scores[move])
    for move in range(moves.count):
        ahead.weights[move] = ahead.values[move] = ahead.chances[move] = 0
        if draw(rng) * ALWAYS_JUDGED * likeliest < weighed.scores[move]:
            ahead.trial[0] = table
            trial = ahead.trial[0]
            over = move_to_next_choice(trial, after.moves, moves.cards[move], moves.codes[move])
            ahead.values[move] = payoff(trial) if over else judge(critic, trial, after)
            ahead.weights[move] = max(weighed.scores[move], ALWAYS_JUDGED * likeliest)
            ahead.chances[move] = ahead.weights[move] * np.exp(insight * ahead.values[move])
            total += ahead.chances[move]
    for move in range(moves.count):
        ahead.chances[move] /= total
        expected += ahead.chances[move] * ahead.values[move]
    return expected
