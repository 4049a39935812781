"""Weighing the moves of one turn, knowing only what its player knew."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from cards_core.doudizhu.bots.certainty import sure_wins
from cards_core.doudizhu.bots.playing import advised_moves
from cards_core.doudizhu.bots.view import Move, View, read_view, view_of
from cards_core.doudizhu.endgame import Solver, TooLarge
from cards_core.doudizhu.plays import RANKS
from cards_core.doudizhu.position import LANDLORD, without

WORLDS = 400
#: The solver is asked if the hidden cards can lie in no more ways than this, and given this work.
PROOF_WORLDS, PROOF_WORK = 150, 20_000
#: A better play must add this much to the chance of winning, after taking off the sampling noise.
CLEAR_GAIN, STANDARD_ERRORS = 0.06, 2.5
#: How many moves the one played is compared with.
RIVALS = 4

Proof = Literal["win", "loss"] | None


class Chance(NamedTuple):
    """How a move does for its player's side."""

    chance: float
    #: The standard error of its gap from the first move that was asked about.
    error: float
    #: The result with best play, if it is the same wherever the unseen cards lie.
    proof: Proof


@dataclass(frozen=True)
class Advice:
    """A clearly better play ("" for a pass), and the side's chance of winning after each."""

    better: str
    better_chance: float
    played_chance: float


def win_chances(
    seen: Mapping[str, Any],
    actions: Iterable[Mapping[str, Any]],
    seed: int = 0,
    worlds: int = WORLDS,
) -> list[Chance]:
    """The chance of winning after each of some plays or a pass, on a seat's turn in any variant."""
    view = view_of(seen)
    moves = [
        _checked(view, "".join(card[0] for card in action.get("cards", ())), action.get("as"))
        for action in actions
    ]
    return _chances(view, moves, seed, worlds)


def review_turn(
    hand: str, kitty: str, history: Iterable[str], played: str, *, seed: int | None = None
) -> Advice | None:
    """Advice on ``played``, given the hand and history before it; None if it was good enough."""
    view = read_view(hand, kitty, history)
    move, rng = _checked(view, played), random.Random(seed)
    rivals = [(view.cards_of(each), each) for each in advised_moves(view)[:RIVALS]]
    if move == rivals[0]:
        return None
    # The best rival is measured again in fresh deals, so that picking it biases nothing.
    tried = [each.chance for each in _chances(view, rivals, rng.getrandbits(64), WORLDS)]
    rival = rivals[tried.index(max(tried))]
    own, better = _chances(view, [move, rival], rng.getrandbits(64), 2 * WORLDS)
    if better.chance - own.chance - STANDARD_ERRORS * better.error < CLEAR_GAIN:
        return None
    return Advice(rival[0], better.chance, own.chance)


def _checked(view: View, ranks: str, read_as: str | None = None) -> tuple[str, Move]:
    """A move's cards and play. Raises IllegalPlay or ImpossiblePosition if it can't be made."""
    after = view.with_hands([view.hand] * len(view.left)).after(ranks, read_as)
    cards = without(view.hand, after.hands[view.seat])
    return cards, after.to_beat if cards else None


def _chances(view: View, moves: list[tuple[str, Move]], seed: int, worlds: int) -> list[Chance]:
    from cards_core.doudizhu.bots.engine.search import Search

    sampled, proofs = Search(view, seed).win_chances(moves, worlds), _proofs(view, moves)
    return [
        Chance(
            float(proof == "win") if proof else chance, 0 if proof and proofs[0] else error, proof
        )
        for (chance, error), proof in zip(sampled, proofs, strict=True)
    ]


def _proofs(view: View, moves: list[tuple[str, Move]]) -> list[Proof]:
    sure, solver = sure_wins(view, view.plays), Solver(PROOF_WORK)
    positions = []
    for hands in islice(_ways_to_lie(view.hidden, view.unknown), PROOF_WORLDS + 1):
        hands[view.seat] = view.hand
        hands[LANDLORD] = "".join(sorted(hands[LANDLORD] + view.landlord_holds, key=RANKS.index))
        positions.append(view.with_hands(hands))

    def proof(cards: str, move: Move) -> Proof:
        if move and (view.goes_out(move) or (move in sure and cards == view.cards_of(move))):
            return "win"
        if len(positions) > PROOF_WORLDS:
            return None
        results = (solver.landlord_wins(each.after_legal(cards, move)) for each in positions)
        try:
            landlord_wins = next(results)
            if any(result != landlord_wins for result in results):
                return None
        except TooLarge:
            return None
        return "win" if landlord_wins == (view.seat == LANDLORD) else "loss"

    return [proof(*move) for move in moves]


def _ways_to_lie(cards: str, counts: Sequence[int]) -> Iterator[list[str]]:
    """Each way to give hands of those sizes out of ``cards``, once."""
    if not counts:
        yield []
        return
    for hand in _parts(cards, counts[0]):
        for others in _ways_to_lie(without(cards, hand), counts[1:]):
            yield [hand, *others]


def _parts(cards: str, count: int) -> Iterator[str]:
    """Each different set of ``count`` of these ascending cards."""
    if not count:
        yield ""
    elif count <= len(cards):
        rest = cards.lstrip(cards[0])
        for taken in range(min(count, len(cards) - len(rest)) + 1):
            for part in _parts(rest, count - taken):
                yield cards[:taken] + part
