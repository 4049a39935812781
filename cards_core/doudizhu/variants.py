"""The forms of the game. Each states here how it differs, and the other rules ask it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from cards_core.cards import JOKERS, STANDARD_CARDS
from cards_core.doudizhu.legal import legal_plays
from cards_core.doudizhu.plays import (
    PACKS,
    SMALLEST_BOMB,
    IllegalPlay,
    Play,
    Shape,
    classify,
    count_ranks,
    spell,
)
from cards_core.doudizhu.wild import as_made, readings
from cards_core.doudizhu.wild_legal import wild_selections
from cards_core.refusal import Refusal

VariantName = Literal["classic", "wild", "no_shuffle", "four", "two"]


@dataclass(frozen=True, slots=True)
class Variant:
    name: VariantName
    seats: int = 3
    decks: int = 1
    hand_size: int = 17
    kitty_size: int = 3
    #: Ranks that are taken out of the deck.
    ranks_out: str = ""
    #: Two players rob by turns, and the farmer wins with as many cards left as there were bids.
    has_allowance: bool = False
    #: The fewest cards of a bomb that doubles the stake.
    doubling_bomb: int = SMALLEST_BOMB
    deals_clumps: bool = False
    has_wild: bool = False
    #: The wild rank, once a deal has drawn it.
    wild: str | None = None

    @property
    def deck(self) -> list[str]:
        """The cards of one deck. Those that go to no hand and not to the kitty are never seen."""
        return [card for card in STANDARD_CARDS + JOKERS if card[0] not in self.ranks_out]

    @property
    def shapes(self) -> Mapping[str, Shape]:
        return PACKS[self.decks].shapes

    @property
    def rocket(self) -> Play:
        return PACKS[self.decks].rocket

    @property
    def has_classic_plays(self) -> bool:
        """Whether, once the cards are dealt, the game is the classic one."""
        return self.seats == 3 and not self.has_wild

    def play_of(self, ranks: str, read_as: str) -> Play:
        """The play that was made with ``ranks``, given a reading that is known to be theirs."""
        play = classify(read_as, self.decks)
        return as_made(play, ranks.count(self.wild)) if self.wild else play

    def judge(
        self, ranks: str, to_beat: Play | None, read_as: Iterable[str] | None = None
    ) -> list[Play]:
        """The readings of ``ranks`` that can be played, or a refusal that says why none can.

        ``read_as`` narrows them to the one with those ranks.
        """
        # Where no reading is legal, the cards taken as themselves show which rule is broken.
        plays = (self.wild and readings(ranks, self.wild)) or [classify(ranks, self.decks)]
        if read_as:
            meant = self._ascending(read_as)
            plays = [play for play in plays if play.ranks == meant]
            if not plays:
                raise Refusal("not_a_reading")
        if to_beat is None:
            return plays
        if winners := [play for play in plays if play.beats(to_beat)]:
            return winners
        is_comparable = to_beat.kind in ("bomb", "rocket") or any(map(to_beat.same_shape, plays))
        raise Refusal("too_low" if is_comparable else "wrong_shape")

    def selections(self, hand: str, to_beat: Play | None = None) -> dict[str, Play]:
        """All ranks that can be played from ``hand``, each with its strongest reading.

        The ranks ascend, but for wild cards, which come last.
        """
        if self.wild:
            return wild_selections(hand, self.wild, to_beat)
        return {play.ranks: play for play in legal_plays(hand, to_beat, self.decks)}

    def _ascending(self, ranks: Iterable[str]) -> str:
        try:
            return spell(count_ranks(ranks, self.decks))
        except IllegalPlay:
            raise Refusal("not_a_reading") from None


CLASSIC = Variant("classic")
WILD = Variant("wild", has_wild=True)
NO_SHUFFLE = Variant("no_shuffle", deals_clumps=True)
FOUR = Variant("four", seats=4, decks=2, hand_size=25, kitty_size=8, doubling_bomb=6)
TWO = Variant("two", seats=2, ranks_out="34", has_allowance=True)

VARIANTS: dict[str, Variant] = {
    variant.name: variant for variant in (CLASSIC, WILD, NO_SHUFFLE, FOUR, TWO)
}
