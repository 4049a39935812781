"""The questions that can be asked of an endgame: who wins, by which moves, and how soon."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from cards_core.doudizhu.endgame.any_variant import VariantSearch
from cards_core.doudizhu.endgame.hands import pack
from cards_core.doudizhu.endgame.search import LIMIT, Budget, Search, TooLarge
from cards_core.doudizhu.position import LANDLORD, ImpossiblePosition, Position

#: The work that ``best_move`` may add to rank moves that have the same result.
RANKING_WORK = 60_000


def solve(hands: Iterable[str], *, limit: int = LIMIT) -> str | None:
    """A winning lead for the landlord, who holds the first of ``hands``; None if there is none.

    Raises TooLarge past ``limit``, and IllegalPlay or ImpossiblePosition for bad hands.
    """
    return Solver(limit).winning_move(Position.start(hands))


class Solver:
    """Answers questions exactly, or raises TooLarge once they have taken ``limit`` work in all.

    It keeps what it learns, so more questions about one deal cost little. Use one for each deal,
    from one thread.
    """

    def __init__(self, limit: int = LIMIT) -> None:
        self._budget = Budget(limit)
        self._search = Search(self._budget)
        self._variant_search = VariantSearch(self._budget)

    @property
    def work(self) -> int:
        """How much of the limit is spent."""
        return self._budget.spent

    def landlord_wins(self, position: Position) -> bool:
        """Only this, ``wins`` and ``winning_moves`` also take a variant with other plays."""
        if position.is_over:
            return position.seat == LANDLORD
        if not position.variant.has_classic_plays:
            return self._variant_search.landlord_wins(position)
        return self._search.landlord_wins(self._search.read(position))

    def wins(self, position: Position) -> bool:
        """Whether the side of the seat to move wins."""
        return self.landlord_wins(position) == (position.seat == LANDLORD)

    def winning_moves(self, position: Position) -> list[str]:
        """Every move that keeps a forced win for the side to move, with "" for a pass."""
        side = position.seat == LANDLORD
        return [m for m in position.moves() if self.landlord_wins(position.after(m)) == side]

    def winning_move(self, position: Position) -> str | None:
        """One of ``winning_moves``, for less work; None if there is none."""
        if position.is_over or not self.wins(position):
            return None
        cards = self._search.winning_cards(self._search.read(position))
        return next(move for move in position.moves() if pack(move) == cards)

    def turns_left(self, position: Position) -> int:
        """The turns still to come, passes too, if the winners hurry and the losers resist."""
        landlord = self.landlord_wins(position)
        return next(turns for turns in count() if self._ends_within(position, landlord, turns))

    def best_move(self, position: Position) -> str:
        """The quickest win, or else the longest resistance.

        Of defences that last as long, it takes the one that leaves the fewest winning answers.
        It never gives up a win. If ranking the moves takes over RANKING_WORK, it returns one of
        those that were best as far as it got.
        """
        if position.is_over:
            raise ImpossiblePosition("deal_is_over")
        winners = self.winning_moves(position)
        # Of equals, a play comes before a pass, and low cards before high ones.
        moves = winners or position.moves()
        landlord = self.landlord_wins(position)
        with self._budget.at_most(RANKING_WORK), suppress(TooLarge):
            for turns in count():
                if len(moves) == 1:
                    break
                ended = [m for m in moves if self._ends_within(position.after(m), landlord, turns)]
                if winners and ended:
                    return ended[0]
                if ended == moves:
                    break
                moves = [move for move in moves if move not in ended]
        if not winners and len(moves) > 1:
            with self._budget.at_most(RANKING_WORK), suppress(TooLarge):
                return min(moves, key=lambda move: self._ease(position.after(move), landlord))
        return moves[0]

    def line(self, position: Position) -> list[str]:
        """The turns to the end of the deal, when every seat makes its best move."""
        moves = []
        while not position.is_over:
            moves.append(self.best_move(position))
            position = position.after(moves[-1])
        return moves

    def _ends_within(self, position: Position, landlord: bool, turns: int) -> bool:
        """Whether the side that wins can do so in that many turns."""
        if position.is_over:
            return True
        return self._search.wins_within(self._search.read(position), landlord, turns)

    def _ease(self, position: Position, landlord: bool) -> float:
        """The share of the next seat's moves that win, if it is on the winning side."""
        if (position.seat == LANDLORD) != landlord:
            return 1
        return len(self.winning_moves(position)) / len(position.moves())
