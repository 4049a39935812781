"""Card play with every hand known, by ranks alone."""

from collections.abc import Iterable
from typing import NamedTuple

from cards_core.doudizhu.plays import LARGEST_HAND, Play, count_ranks, spell
from cards_core.doudizhu.variants import CLASSIC, Variant
from cards_core.refusal import Refusal

LANDLORD = 0


class ImpossiblePosition(Refusal, ValueError):
    """Hands or turns that no deal can lead to; the code says why."""


class Position(NamedTuple):
    """The hands, the landlord's first. A move is its ranks, or "" for a pass."""

    hands: tuple[str, ...]
    seat: int = LANDLORD  # whose turn it is; when the deal is over, who went out
    to_beat: Play | None = None
    passes: int = 0  # since ``to_beat`` was played
    variant: Variant = CLASSIC
    allowance: int = 0  # the cards that a farmer may have left, and still win

    @classmethod
    def start(cls, hands: Iterable[str], history: Iterable[str] = ()) -> "Position":
        """Two or three classic ``hands``, after the turns of ``history`` from the first lead."""
        if isinstance(hands, str) or isinstance(history, str):
            raise TypeError("hands and history are lists of ranks, not one string.")
        held = tuple(spell(count_ranks(hand)) for hand in hands)
        if len(held) not in (2, 3):
            raise ImpossiblePosition("two_or_three_hands", hands=len(held))
        if not all(held):
            raise ImpossiblePosition("empty_hand")
        if (cards := max(map(len, held))) > LARGEST_HAND:
            raise ImpossiblePosition("hand_too_large", cards=cards, most=LARGEST_HAND)
        count_ranks("".join(held))  # Refuses more of a rank than one deck holds.
        position = cls(held)
        for move in history:
            position = position.after(move)
        return position

    @property
    def is_over(self) -> bool:
        return len(self.hands[self.seat]) <= (0 if self.seat == LANDLORD else self.allowance)

    def moves(self) -> list[str]:
        """Every legal move, with the pass last."""
        if self.is_over:
            return []
        plays = list(self.variant.selections(self.hands[self.seat], self.to_beat))
        return [*plays, ""] if self.to_beat else plays

    def after(self, move: str, read_as: str | None = None) -> "Position":
        """The position that ``move`` leads to. Raises IllegalPlay or ImpossiblePosition.

        Wild cards are read as ``read_as``, or else in the strongest way.
        """
        if self.is_over:
            raise ImpossiblePosition("deal_is_over")
        if not move.strip():
            if self.to_beat is None:
                raise ImpossiblePosition("leader_passed")
            return self.after_legal("", None)
        cards = spell(count_ranks(move, self.variant.decks))
        plays = self.variant.judge(cards, None, read_as)
        if without(cards, self.hands[self.seat]):
            raise ImpossiblePosition("cards_not_held")
        plays = [play for play in plays if not self.to_beat or play.beats(self.to_beat)]
        if not plays:
            raise ImpossiblePosition("play_does_not_beat")
        return self.after_legal(cards, plays[-1])

    def after_legal(self, cards: str, play: Play | None) -> "Position":
        """The same for a play or a pass that is known to be legal."""
        hands, seat = self.hands, self.seat
        following = (seat + 1) % len(hands)
        if play is None and self.passes + 2 == len(hands):
            return self._replace(seat=following, to_beat=None, passes=0)
        if play is None:
            return self._replace(seat=following, passes=self.passes + 1)
        hands = (*hands[:seat], without(hands[seat], cards), *hands[seat + 1 :])
        played = self._replace(hands=hands, to_beat=play, passes=0)
        return played if played.is_over else played._replace(seat=following)


def without(ranks: str, removed: str) -> str:
    """``ranks``, less whichever cards of ``removed`` it holds."""
    for rank in removed:
        ranks = ranks.replace(rank, "", 1)
    return ranks
