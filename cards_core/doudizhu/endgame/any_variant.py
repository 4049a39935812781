"""Solving a small ending of any variant, by asking the variant for its plays."""

from collections.abc import Iterator

from cards_core.doudizhu.endgame.search import Budget
from cards_core.doudizhu.position import LANDLORD, Position

#: What listing a hand's plays, and making one of them, takes of the budget.
_LISTING_WORK, _WILD_LISTING_WORK, _MOVE_WORK = 8, 80, 4


class VariantSearch:
    """Depth-first search that keeps every result."""

    def __init__(self, budget: Budget) -> None:
        self._spend = budget.spend
        self._known: dict[Position, bool] = {}

    def landlord_wins(self, position: Position) -> bool:
        is_landlord = position.seat == LANDLORD
        if position.is_over:
            return is_landlord
        if position not in self._known:
            wins = any(self.landlord_wins(after) == is_landlord for after in self._next(position))
            self._known[position] = wins == is_landlord
        return self._known[position]

    def _next(self, position: Position) -> Iterator[Position]:
        """What each move leads to: the longest plays first, and every reading of wild cards."""
        variant, hand, to_beat = position.variant, position.hands[position.seat], position.to_beat
        self._spend(_WILD_LISTING_WORK if variant.wild and variant.wild in hand else _LISTING_WORK)
        selections = variant.selections(hand, to_beat)
        for cards in sorted(selections, key=len, reverse=True):
            plays = [selections[cards]]
            if variant.wild and variant.wild in cards:
                self._spend(_WILD_LISTING_WORK)
                readings = variant.judge(cards, to_beat)
                plays = list({(play.kind, play.low): play for play in readings}.values())
            for play in plays:
                self._spend(_MOVE_WORK)
                yield position.after_legal(cards, play)
        if to_beat:
            yield position.after_legal("", None)
