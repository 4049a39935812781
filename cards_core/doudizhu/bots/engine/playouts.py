"""The compiled work of a search: weighing guesses at the hidden hands, and playing moves out."""

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.engine.compiling import Record, compiled
from cards_core.doudizhu.bots.engine.dealing import deal_out, draw_index
from cards_core.doudizhu.bots.engine.hands import common, held, lowest, one
from cards_core.doudizhu.bots.engine.jit import entry_point
from cards_core.doudizhu.bots.engine.layout import SEATS
from cards_core.doudizhu.bots.engine.lookahead import look_ahead
from cards_core.doudizhu.bots.engine.moves import list_moves
from cards_core.doudizhu.bots.engine.network import Network, judge, weigh_moves
from cards_core.doudizhu.bots.engine.records import EVALUATION, LOOKAHEAD, RNG, TABLE
from cards_core.doudizhu.bots.engine.table import (
    MOST_TURNS,
    list_choices,
    make_move,
    move_to_next_choice,
    payoff,
    stake_worth,
)
from cards_core.doudizhu.position import LANDLORD

#: Kinds of player, as the shares of their moves that follow the policy, follow a blurred copy of
#: it, and are random.
STYLES = ((0.7, 0.297, 0.003), (0.25, 0.74, 0.01), (0.05, 0.55, 0.4))
#: In a play-out, how much each choice counts beside the one before.
TRACE = 0.94
#: It stops after so many choices, or once the critic gives a side this much: a plain win's payoff.
HORIZON, DECIDED = 20, 0.88

#: One search's input and scratch space.
WORKSPACE = np.dtype(
    [
        ("evaluation", EVALUATION),
        ("ahead", LOOKAHEAD),
        ("rng", RNG),
        ("start", TABLE, (1,)),  # before the first lead, with the cards whose holders are known
        ("unknown", "i8", SEATS),  # how many more each seat holds
        ("hidden", "i8"),  # the cards that those come from
        ("guessed", "i8"),  # the seat whose unknown cards a guess names
        ("salt", "i8"),
        ("choices", "i8"),  # made in all its play-outs so far
        ("history", "i8", (MOST_TURNS, 2)),  # cards and code
    ]
)


@entry_point
def weigh(policy: Network, workspaces: NDArray[np.void], worlds: NDArray[np.void]) -> None:
    """Leave in the workspace the moves of the first world, and the policy's chances of them."""
    evaluation: Record = workspaces[0].evaluation
    list_moves(evaluation.moves, worlds[0])
    weigh_moves(policy, worlds[0], evaluation, 1.0)


@compiled
def _ways_to_pick(table: Record, cards: int) -> float:
    """In how many ways the seat to move can take those ranks from the cards dealt to it."""
    hand, ways = table.hands[table.seat], 1.0
    if table.seat == LANDLORD:
        hand, cards = hand - common(table.kitty, hand), cards - common(table.kitty, cards)
    while cards:
        rank = lowest(cards)
        ways *= held(hand, rank)
        hand, cards = hand - one(rank), cards - one(rank)
    return ways


@compiled
def _fit(
    policy: Network, table: Record, evaluation: Record, cards: int, fits: NDArray[np.float64]
) -> None:
    """Multiply in, for each of the STYLES, the chance that the seat to move plays ``cards``.

    Guesses are counted card by card and the policy picks ranks, so its chance is shared among the
    suits: a seat with three 2s is a third as likely to play that very one.
    """
    moves, ways = evaluation.moves, _ways_to_pick(table, cards)
    for style in range(len(STYLES)):
        fits[style] /= ways
    list_choices(moves, table)
    if moves.count > 1:
        # The policy's own chances go as the cubes of these blurred ones.
        weigh_moves(policy, table, evaluation, 3.0)
        plain = blurred = total = 0.0
        for move in range(moves.count):
            chance = evaluation.scores[move]
            total += chance**3
            if moves.cards[move] == cards:
                plain, blurred = plain + chance**3, blurred + chance
        for style, shares in enumerate(STYLES):
            fits[style] *= shares[0] * plain / total + shares[1] * blurred + shares[2] / moves.count


@entry_point
def replay(
    policy: Network,
    workspaces: NDArray[np.void],
    guesses: NDArray[np.int64],
    worlds: NDArray[np.void],
    weighed: NDArray[np.bool_],
    fits: NDArray[np.float64],
) -> None:
    """Deal each of ``worlds`` as its guess says, and replay as many turns as ``weighed`` has.

    ``fits``, by world, seat and style, is multiplied by the chances of the turns that it marks.
    """
    workspace: Record = workspaces[0]
    for index in range(len(worlds)):
        worlds[index] = workspace.start[0]
        table: Record = worlds[index]
        table.hands[workspace.guessed] += guesses[index]
        table.aside = workspace.hidden - guesses[index]
        # The other cards fall at random, but alike each time that this guess is replayed.
        workspace.rng.state = workspace.salt ^ guesses[index]
        for seat in range(table.seats):
            if seat != workspace.guessed:
                dealt = deal_out(workspace.rng, table.aside, workspace.unknown[seat])
                table.hands[seat] += dealt
                table.aside -= dealt
        for turn in range(len(weighed)):
            cards, code = workspace.history[turn, 0], workspace.history[turn, 1]
            if weighed[turn]:
                _fit(policy, table, workspace.evaluation, cards, fits[index, table.seat])
            make_move(table, cards, code)


@entry_point
def play_out(
    networks: tuple[Network, Network],
    workspaces: NDArray[np.void],
    worlds: NDArray[np.void],
    first: tuple[int, int],
    to_the_end: bool,
    payoffs: NDArray[np.float64],
) -> None:
    """Play ``first`` and the choices after it in each world, and note its worth to its maker.

    That starts as the critic's word. What each look ahead finds that the critic had missed is
    added, the later the less (TD(λ)), so which move is then drawn adds little luck. A world gets
    the same random numbers for every ``first``.
    """
    workspace: Record = workspaces[0]
    evaluation, moves, seed = workspace.evaluation, workspace.evaluation.moves, workspace.rng.state
    for index in range(len(worlds)):
        table: Record = worlds[index]
        workspace.rng.state = seed + np.uint64(index)
        side = 1 if table.seat == LANDLORD else -1
        over = move_to_next_choice(table, moves, first[0], first[1])
        worth = judged = payoff(table) if over else judge(networks[1], table, evaluation)
        choices = 0
        while not over and (to_the_end or choices < HORIZON):
            expected = look_ahead(networks, table, evaluation, workspace.ahead, workspace.rng)
            worth += TRACE**choices * (expected - judged)
            move = draw_index(workspace.rng, workspace.ahead.chances, moves.count)
            judged, choices = workspace.ahead.values[move], choices + 1
            over = move_to_next_choice(table, moves, moves.cards[move], moves.codes[move])
            over |= not to_the_end and abs(judged) >= DECIDED * stake_worth(table)
        payoffs[index] = side * worth
        workspace.choices += choices
    workspace.rng.state = seed
