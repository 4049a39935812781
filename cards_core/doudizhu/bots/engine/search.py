"""The search of every variant: guess the hidden hands, and play the best moves out in them."""

import numpy as np

from cards_core.doudizhu.bots.engine.beliefs import Belief, Guesser, Worlds
from cards_core.doudizhu.bots.engine.endgames import corrected, prove
from cards_core.doudizhu.bots.engine.layout import weights_file
from cards_core.doudizhu.bots.engine.network import load_networks
from cards_core.doudizhu.bots.engine.playouts import play_out, weigh
from cards_core.doudizhu.bots.engine.race import Race
from cards_core.doudizhu.bots.engine.reading import packed
from cards_core.doudizhu.bots.engine.table import DOUBLING_WORTH
from cards_core.doudizhu.bots.engine.tells import Floats, Integers
from cards_core.doudizhu.bots.view import Move, View
from cards_core.doudizhu.position import LANDLORD

#: The policy's favourites. It is often too sure of itself, so even its long shots get a look.
CANDIDATES = 10
#: Guesses at the hidden hands, and rounds of play-outs in them. Most turns are settled by the first
#: pass, which leaves the time for the close ones.
PASSES = (1500, 3), (8000, 12)
#: The moves that are still in the race share a round's play-outs.
ROUND_SIZE = 120
#: No round starts once the play-outs have made this many choices.
MOST_CHOICES = 10_000
#: Payoff given for each factor of e in the policy's chance, down to a long shot's, so that noise
#: doesn't overrule it.
TRUST, LONG_SHOT = 0.005, 1e-4

#: A move is compared with others in these guesses, whose chances are raised to this power: no
#: person reads the other players as closely as the engine does.
REVIEW_GUESSES, REVIEW_INSIGHT = 4000, 0.3


class Search:
    """The search of one turn. It starts from a view, so it cannot see a hidden card."""

    def __init__(self, view: View, seed: int) -> None:
        self._rng = np.random.default_rng(seed % 2**64)
        self._networks = load_networks(weights_file(view.variant))
        self._view = view
        self._guesser = Guesser(view, self._networks[0], self._rng)
        self._workspaces = self._guesser.workspaces

    def belief(self, guesses: int) -> Belief:
        """Guesses at the hidden hands, with the chance of each."""
        return self._guesser.belief(guesses)

    def policy(self, moves: list[Move]) -> Floats:
        """The policy's chance of each move; next to none for one that the engine does not list."""
        weigh(self._networks[0], self._workspaces, self._guesser.any_world())
        evaluation = self._workspaces[0]["evaluation"]
        listed, count = evaluation["moves"], evaluation["moves"]["count"]
        keys = zip(listed["cards"][:count].tolist(), listed["codes"][:count].tolist(), strict=True)
        chances = dict(zip(keys, evaluation["scores"], strict=False))
        return np.array([chances.get(packed(self._view, move), 0) + 1e-30 for move in moves])

    def best(self, moves: list[Move]) -> Move:
        """The move that does best over many guesses at the hidden hands."""
        chances = self.policy(moves)
        candidates = np.argsort(-chances, kind="stable")[:CANDIDATES]
        firsts = np.array([packed(self._view, moves[index]) for index in candidates])
        race = Race(TRUST * np.log(chances[candidates] + LONG_SHOT))
        for guesses, rounds in PASSES:
            if self._goes_on(race):
                self._run(race, firsts, guesses, rounds)
        return moves[int(candidates[race.leader])]

    def _goes_on(self, race: Race) -> bool:
        return len(race.moves) > 1 and self._workspaces["choices"][0] < MOST_CHOICES

    def _run(self, race: Race, firsts: Integers, guesses: int, rounds: int) -> None:
        """Guess the hidden hands afresh, and play up to so many rounds in them."""
        belief = self.belief(guesses)
        proofs = np.zeros((len(firsts), len(belief.chances)))
        proofs[race.moves] = prove(self._view, firsts[race.moves], belief)
        drawn = belief.draw(rounds * ROUND_SIZE, self._rng)
        while rounds and self._goes_on(race):
            batch, drawn = np.split(drawn, [ROUND_SIZE // len(race.moves)])
            _, payoffs = self._play_out(firsts[race.moves], belief.worlds[batch], to_the_end=False)
            payoffs = corrected(payoffs, proofs[race.moves][:, batch], belief.chances[batch])
            race.add(payoffs, guesses)
            rounds -= 1

    def win_chances(self, moves: list[tuple[str, Move]], worlds: int) -> list[tuple[float, float]]:
        """Each move's share of wins, and the standard error of its gap from the first move's.

        A move comes with its cards. All are played out to the end, in the same worlds.
        """
        belief = self.belief(REVIEW_GUESSES)
        flattened = belief.chances**REVIEW_INSIGHT
        drawn = belief._replace(chances=flattened / flattened.sum()).draw(worlds, self._rng)
        firsts = np.array([packed(self._view, move, cards) for cards, move in moves])
        belief.worlds["insight"] = 0
        ends = self._play_out(firsts, belief.worlds[drawn], to_the_end=True)[0]
        wins = 1.0 * ((ends["seat"] == LANDLORD) == (self._view.seat == LANDLORD))
        # A world that was drawn many times is still only one guess at the hands.
        by_world = [np.bincount(drawn, gaps - gaps.mean()) for gaps in wins - wins[0]]
        errors = np.linalg.norm(by_world, axis=1) / worlds
        return list(zip(wins.mean(axis=1).tolist(), errors.tolist(), strict=True))

    def _play_out(
        self, firsts: Integers, worlds: Worlds, *, to_the_end: bool
    ) -> tuple[Worlds, Floats]:
        """By move and world: where play stopped, and its worth to its maker; a win is 0.9."""
        ends, payoffs = np.tile(worlds, (len(firsts), 1)), np.empty((len(firsts), len(worlds)))
        self._workspaces["rng"]["state"] = self._rng.integers(2**63)
        for (cards, code), tables, row in zip(firsts.tolist(), ends, payoffs, strict=True):
            play_out(self._networks, self._workspaces, tables, (cards, code), to_the_end, row)
        return ends, payoffs / DOUBLING_WORTH ** worlds["bombs"]
