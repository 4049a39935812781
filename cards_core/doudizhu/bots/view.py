"""All that a bot knows on its turn, in any variant: its hand, and what is public."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from cards_core.doudizhu import visibility
from cards_core.doudizhu.deal import Cards, high_to_low, ranks_of
from cards_core.doudizhu.plays import RANKS, Play, classify, count_ranks, spell
from cards_core.doudizhu.position import LANDLORD, ImpossiblePosition, Position, without
from cards_core.doudizhu.variants import CLASSIC, Variant

#: A turn's play, as it is read, or None for a pass.
Move = Play | None

#: A lead with more wild cards than this is a waste, unless it is a bomb or the whole hand.
_MOST_WILDS = 2

# Every move of a deal reads the same history again.
_classify = lru_cache(maxsize=2048)(classify)


@dataclass(frozen=True)
class View:
    """One seat's knowledge. Seats count from the landlord's, in order of play."""

    variant: Variant
    hand: str
    unseen: str  # neither in the hand nor played
    kitty: str  # as much of it as fits the other facts
    landlord_holds: str  # what a farmer knows of that hand: the unplayed kitty, or all if open
    history: tuple[Move, ...]
    spent: tuple[str, ...]  # each turn's cards, which wild ones make differ from its play
    left: tuple[int, ...]  # cards, by seat
    to_beat: Move
    owner: int | None  # the seat that played ``to_beat``
    allowance: int = 0
    #: By seat: 0 had no say, 1 passed, 2 passed over a bid, and 3 to 5 bid low to high.
    keenness: tuple[int, ...] = ()
    #: The kitty's very cards that are yet to be played, where suits are known.
    kitty_kept: str | None = None

    @property
    def seat(self) -> int:
        return len(self.history) % self.variant.seats

    @property
    def next_seat(self) -> int:
        return (self.seat + 1) % self.variant.seats

    @property
    def partner(self) -> int | None:
        """The farmer who plays next, or else the one who played last."""
        return None if self.seat == LANDLORD else self.next_seat or self.seat - 1 or None

    @property
    def follows_partner(self) -> bool:
        return self.seat != LANDLORD and self.owner not in (None, LANDLORD)

    @property
    def is_whole(self) -> bool:
        """Whether every card is accounted for, as in a real deal."""
        variant = self.variant
        undealt = len(variant.deck) * variant.decks - sum(_dealt(variant))
        return len(self.hand) + len(self.unseen) == sum(self.left) + undealt

    @property
    def may_keep(self) -> int:
        """The cards that this seat may have left, and still win."""
        return 0 if self.seat == LANDLORD else self.allowance

    @property
    def rivals_left(self) -> tuple[int, ...]:
        """How many cards each player on the other side holds."""
        return self.left[1:] if self.seat == LANDLORD else self.left[:1]

    @property
    def rivals_to_go(self) -> list[int]:
        """How many each of them must still play."""
        return [left - self.allowance + self.may_keep for left in self.rivals_left]

    @property
    def played(self) -> list[str]:
        """By seat, the cards that it has played."""
        return ["".join(self.spent[seat :: len(self.left)]) for seat in range(len(self.left))]

    @property
    def hidden(self) -> str:
        """The unseen cards whose holder is not known."""
        return without(self.unseen, self.landlord_holds)

    @property
    def unknown(self) -> list[int]:
        """By seat, how many of the hidden cards it holds."""
        counts = list(self.left)
        counts[LANDLORD] -= len(self.landlord_holds)
        counts[self.seat] = 0
        return counts

    @cached_property
    def plays(self) -> list[Play]:
        """The legal plays that waste no wild card. There is one whenever the rules allow any."""
        return self.plays_over(self.to_beat)

    def plays_over(self, to_beat: Move) -> list[Play]:
        selections, wild = self.variant.selections(self.hand, to_beat), self.variant.wild
        if not wild or wild not in self.hand:
            return list(selections.values())
        fewest: dict[tuple[str, int, int], int] = {}
        plays = []
        for cards, play in sorted(selections.items(), key=lambda each: each[0].count(wild)):
            wilds, body = cards.count(wild), (play.kind, play.low, len(cards))
            is_needed = to_beat or play.kind == "bomb" or len(cards) in (wilds, len(self.hand))
            if wilds > fewest.get(body, wilds if is_needed else _MOST_WILDS):
                continue
            if self.cards_of(play).count(wild) == wilds:
                fewest[body] = wilds
                plays.append(play)
        return plays

    def cards_of(self, move: Move) -> str:
        """The cards that make a move, ascending: wild ones only for what the hand lacks."""
        if move is None:
            return ""
        if not self.variant.wild:
            return move.ranks
        lacking = without(move.ranks, self.hand)
        cards = without(move.ranks, lacking) + self.variant.wild * len(lacking)
        return "".join(sorted(cards, key=RANKS.index))

    def after(self, move: Move) -> str:
        """The hand that a move leaves."""
        return without(self.hand, self.cards_of(move))

    def goes_out(self, move: Move) -> bool:
        return move is not None and len(self.hand) - len(move.ranks) <= self.may_keep

    def with_hands(self, hands: Sequence[str]) -> Position:
        """The position, if the seats hold those cards."""
        seats = self.variant.seats
        passes = 0 if self.owner is None else (self.seat - self.owner - 1) % seats
        held = tuple(hands[:seats])
        return Position(held, self.seat, self.to_beat, passes, self.variant, self.allowance)


def view_of(seen: Mapping[str, Any]) -> View:
    """The view in a seat's snapshot, on its turn to play."""
    variant, landlord = visibility.variant_in(seen), seen["landlord"]
    seats = [(landlord + place) % variant.seats for place in range(variant.seats)]
    spent = [ranks_of(cards) for cards in seen["history"]]
    read_as = [each and each["as"] for each in seen["readings"]] if seen["readings"] else spent
    moves = [
        variant.play_of(*turn) if turn[0] else None for turn in zip(spent, read_as, strict=True)
    ]
    left = [seen["counts"][seat] for seat in seats]
    view = _view(variant, ranks_of(seen["hand"]), ranks_of(seen["kitty"]), moves, spent, left)
    if seen["open_hand"] and view.seat != LANDLORD:
        view = replace(view, landlord_holds=ranks_of(seen["open_hand"]))
    keenness = _keenness(seen["bids"])
    return replace(
        view,
        allowance=seen["allowance"] or 0,
        keenness=tuple(keenness.get(seat, 0) for seat in seats),
        kitty_kept=ranks_of(_unplayed_kitty(seen)),
    )


def _unplayed_kitty(seen: Mapping[str, Any]) -> Cards:
    """The kitty's cards that everybody knows the landlord to hold, high to low."""
    played = Counter(card for cards in seen["history"][:: len(seen["counts"])] for card in cards)
    return high_to_low((Counter(seen["kitty"]) - played).elements())


def read_view(hand: str, kitty: str, history: Iterable[str]) -> View:
    """Check a position of the classic game, given as ranks, and work out what follows from it.

    A hand may be shorter than the history implies, and a kitty may be missing or not quite fit,
    so that a position can be set up by naming only the cards that matter.
    """
    if isinstance(history, str):
        raise TypeError("history is a list of each turn's ranks, not one string.")
    moves = [_classify(ranks) if ranks.strip() else None for ranks in history]
    spent, left = [move.ranks if move else "" for move in moves], _dealt(CLASSIC)
    for turn, move in enumerate(moves):
        top = next(filter(None, reversed(moves[max(turn - 2, 0) : turn])), None)
        left[turn % 3] -= len(spent[turn])
        if not (move or top):
            raise ImpossiblePosition("leader_passed", turn=turn)
        if move and top and not move.beats(top):
            raise ImpossiblePosition("play_does_not_beat", turn=turn)
        if left[turn % 3] <= 0:
            raise ImpossiblePosition("deal_is_over", turn=turn)
    hand, kitty, seat = spell(count_ranks(hand)), spell(count_ranks(kitty)), len(moves) % 3
    if not hand:
        raise ImpossiblePosition("empty_hand")
    if len(hand) > left[seat]:
        raise ImpossiblePosition("hand_too_large", cards=len(hand), most=left[seat])
    if len(kitty) > CLASSIC.kitty_size:
        raise ImpossiblePosition("kitty_too_large", cards=len(kitty))
    if extra := without(hand + "".join(spent), _pack_of(CLASSIC)):
        raise ImpossiblePosition("too_many_of_rank", rank=extra[0])
    left[seat] = len(hand)
    return _view(CLASSIC, hand, kitty, moves, spent, left)


def _view(
    variant: Variant, hand: str, kitty: str, moves: list[Move], spent: list[str], left: list[int]
) -> View:
    seats = variant.seats
    is_landlord = len(moves) % seats == LANDLORD
    unseen = without(_pack_of(variant), hand + "".join(spent))
    unplayed = without(kitty, "".join(spent[::seats]))
    misplaced = without(unplayed, hand if is_landlord else unseen)
    held = without(unplayed, misplaced)[: left[LANDLORD]]
    last = [turn for turn, move in enumerate(moves) if move and turn > len(moves) - seats]
    return View(
        variant=variant,
        hand=hand,
        unseen=unseen,
        kitty=without(kitty, without(unplayed, held)),
        landlord_holds="" if is_landlord else held,
        history=tuple(moves),
        spent=tuple(spent),
        left=tuple(left),
        to_beat=moves[last[-1]] if last else None,
        owner=last[-1] % seats if last else None,
    )


def _dealt(variant: Variant) -> list[int]:
    return [variant.hand_size + variant.kitty_size] + [variant.hand_size] * (variant.seats - 1)


@lru_cache
def _pack_of(variant: Variant) -> str:
    return spell(count_ranks([card[0] for card in variant.deck] * variant.decks, variant.decks))


def _keenness(bids: Sequence[Mapping[str, Any]]) -> dict[int, int]:
    said: dict[int, int] = {}
    for bid in bids:
        if bid["type"] != "pass":
            said[bid["seat"]] = 2 + bid.get("points", 2 if bid["type"] == "call" else 3)
        elif bid["seat"] in said:
            said[bid["seat"]] -= 1  # It gave way to a rob.
        else:
            said[bid["seat"]] = 2 if max(said.values(), default=0) > 2 else 1
    return said
