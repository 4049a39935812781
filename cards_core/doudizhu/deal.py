"""One deal at one moment, hidden cards included."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cards_core.doudizhu import fairness
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.plays import RANKS, Play
from cards_core.doudizhu.variants import CLASSIC, Variant

Cards = Sequence[str]
Phase = Literal["bidding", "doubling", "playing", "finished"]
Bidding = Literal["points", "rob"]


class Deal(NamedTuple):
    seed: Seed
    bidding: Bidding
    doubling: bool
    # How often everybody has passed, and who bids first on these cards.
    redeals: int
    first_bidder: int
    hands: Sequence[Cards]
    kitty: Cards
    turn: int
    phase: Phase = "bidding"
    # In turn from the first bidder: the points bid, 1 for a call or a rob, or 0 for a pass.
    bids: Sequence[int] = ()
    landlord: int | None = None
    # By seat: whether a farmer doubled, or the landlord did in turn. None until they have said.
    doubles: Sequence[bool | None] = (None, None, None)
    # Each turn's cards since the landlord's first lead. A pass has none.
    history: Sequence[Cards] = ()
    variant: Variant = CLASSIC
    # With wild cards: each turn's ranks as its player read them, beside ``history``.
    read_as: Sequence[str] = ()
    # The room's options: the landlord may double though no farmer did, and may show their hand.
    landlord_double: bool = False
    open_hand: bool = False
    is_hand_open: bool = False

    @property
    def farmers(self) -> list[int]:
        return [seat for seat in range(self.variant.seats) if seat != self.landlord]

    @property
    def allowance(self) -> int | None:
        """With two players: the cards that the farmer may have left, and still win."""
        return sum(self.bids) if self.variant.has_allowance and self.landlord is not None else None

    @property
    def is_kitty_shown(self) -> bool:
        return self.phase in ("playing", "finished")

    @property
    def to_beat(self) -> Cards | None:
        return next(filter(None, self.history[: -self.variant.seats : -1]), None)

    @property
    def play_to_beat(self) -> Play | None:
        for back, cards in enumerate(self.history[: -self.variant.seats : -1], start=1):
            if cards:
                return self.play_at(-back)
        return None

    def play_at(self, index: int) -> Play:
        """The play that stands at ``index`` of the history, as it was read."""
        ranks = ranks_of(self.history[index])
        return self.variant.play_of(ranks, self.read_as[index] if self.read_as else ranks)

    def player_of(self, index: int) -> int:
        """The seat whose turn stands at ``index`` of the history."""
        assert self.landlord is not None
        return (self.landlord + index) % self.variant.seats


def new_deal(
    seed: Seed,
    bidding: Bidding,
    doubling: bool,
    first_bidder: int,
    turn: int = 0,
    redeals: int = 0,
    *,
    variant: Variant = CLASSIC,
    landlord_double: bool = False,
    open_hand: bool = False,
) -> Deal:
    hands, kitty = fairness.dealt(seed, redeals, variant)
    return Deal(
        seed=seed,
        bidding="rob" if variant.has_allowance else bidding,
        doubling=doubling,
        redeals=redeals,
        first_bidder=first_bidder,
        hands=tuple(map(high_to_low, hands)),
        kitty=high_to_low(kitty),
        turn=turn,
        doubles=(None,) * variant.seats,
        variant=variant,
        landlord_double=landlord_double,
        open_hand=open_hand,
    )


def high_to_low(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=lambda card: (-RANKS.index(card[0]), "SHCDJ".index(card[1]))))


def ranks_of(cards: Cards) -> str:
    """The ranks of cards that are held high to low, ascending."""
    return "".join([card[0] for card in reversed(cards)])


def pick(hand: Cards, ranks: Iterable[str]) -> list[str]:
    """Cards of those ranks out of a hand, high to low."""
    wanted = list(ranks)
    picked = []
    for card in reversed(hand):
        if card[0] in wanted:
            wanted.remove(card[0])
            picked.append(card)
    return picked[::-1]
