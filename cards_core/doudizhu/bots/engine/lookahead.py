"""How good players choose: by the policy, and by what they have worked out about the other hands.

By the middle of a classic deal, the turns so far leave few ways for the cards to lie. The policy
does not reason so. Its chances are therefore evened out, and tilted towards the moves that the
critic, which sees every hand, likes best. Such play foretells the strong bots' results better than
the policy's own.
"""

import numpy as np

from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import draw
from cards_core.doudizhu.bots.engine.hands import size
from cards_core.doudizhu.bots.engine.network import Network, judge, weigh_moves
from cards_core.doudizhu.bots.engine.table import move_to_next_choice, payoff, stake_worth
from cards_core.doudizhu.position import LANDLORD

#: The critic judges every move with this share of the favourite's odds, and rarer ones by lot.
ALWAYS_JUDGED = 0.015
#: What a move's payoff adds to its log-odds, for each card that has been played.
INSIGHT_A_CARD = 0.5
#: The share of choices that the policy makes alone even with insight. So a search still sets traps
#: in a lost deal, and in a won one prefers the way that is easy for a partner to follow.
BLIND = 0.15


@compiled
def look_ahead(
    networks: tuple[Network, Network], table: Record, weighed: Record, ahead: Record, rng: Record
) -> float:
    """Weigh and judge the moves listed in ``weighed``; returns what the landlord can expect."""
    (policy, critic), moves, after = networks, weighed.moves, ahead.evaluation
    weigh_moves(policy, table, weighed, 1.0)
    played = size(table.played[0] + table.played[1] + table.played[2]) * table.insight
    insight = (1 if table.seat == LANDLORD else -1) * INSIGHT_A_CARD * played / stake_worth(table)
    likeliest = total = weight = expected = 0.0
    for move in range(moves.count):
        likeliest = max(likeliest, weighed.scores[move])
    for move in range(moves.count):
        ahead.weights[move] = ahead.values[move] = ahead.chances[move] = 0
        odds = weighed.scores[move] / likeliest
        odds = np.sqrt(odds) if table.insight else odds
        if draw(rng) * ALWAYS_JUDGED < odds:
            ahead.trial[0] = table
            trial = ahead.trial[0]
            over = move_to_next_choice(trial, after.moves, moves.cards[move], moves.codes[move])
            ahead.values[move] = payoff(trial) if over else judge(critic, trial, after)
            ahead.weights[move] = weighed.scores[move] * max(1, ALWAYS_JUDGED / odds)
            ahead.chances[move] = max(odds, ALWAYS_JUDGED) * np.exp(insight * ahead.values[move])
            total, weight = total + ahead.chances[move], weight + ahead.weights[move]
    for move in range(moves.count):
        ahead.chances[move] *= (1 - BLIND) / total
        ahead.chances[move] += BLIND * ahead.weights[move] / weight
        expected += ahead.chances[move] * ahead.values[move]
    return expected
