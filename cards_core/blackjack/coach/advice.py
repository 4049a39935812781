"""The expected value of each choice, by working through every card that can come."""

from functools import cache

import numpy as np

from cards_core.blackjack.coach.dealer import (
    NO_CARDS,
    VALUES,
    Counts,
    counted,
    dealer_chances,
    full_shoe,
    total_of,
    with_card,
    without,
)
from cards_core.blackjack.coach.question import INSURANCE_ANSWERS, Advice, Question
from cards_core.blackjack.hands import ACE, POINTS
from cards_core.blackjack.rules import MAX_HANDS, Rules

# The bets that come back from standing on each total, against each of the dealer's endings.
_RETURNS = np.array(
    [[*(1 + np.sign(total - np.arange(17, 22))), 0, 2] for total in range(22)], dtype=float
)


def advise(question: Question) -> Advice:
    """Exact for a full shoe less the face-up cards, but for splits: see ``_split_value``."""
    face_up = counted((*question.cards, question.upcard, *question.others))
    unseen = without(full_shoe(question.rules.decks), face_up)
    if question.choices[0] in INSURANCE_ANSWERS:
        ten = unseen[-1] / sum(unseen)
        worth = {"decline": 0.0, "insure": (2 * ten - (1 - ten)) / 2}
    else:
        worth = _play_values(question, unseen)
    values = {choice: worth[choice] for choice in question.choices}
    return Advice(max(values, key=values.__getitem__), values)


def _play_values(question: Question, unseen: Counts) -> dict[str, float]:
    cards = counted(question.cards)
    hands = _Hands(question.rules, POINTS[question.upcard], cards, unseen)
    weighted = {"stand": hands.stand(cards), "hit": hands.hit(cards), "double": hands.double(cards)}
    if "split" in question.choices:
        weighted["split"] = _split_value(question, unseen)
    survived_peek = hands.no_natural(cards)
    return {kind: value / survived_peek for kind, value in weighted.items()} | {"surrender": -0.5}


def _split_value(question: Question, unseen: Counts) -> float:
    """The value of all the hands that a split leads to, weighted as in ``_Hands``.

    Each hand is played best for its own cards, without regard to what the others draw. Where a
    third card of the pair comes, the chance of a fourth allows for it, but the hands' values don't.
    """
    rules, paired = question.rules, POINTS[question.cards[0]]
    half = with_card(NO_CARDS, paired)
    hands = _Hands(rules, POINTS[question.upcard], half, unseen, one_card=paired == ACE)

    def played(hand: Counts) -> float:
        if paired == ACE:
            return hands.stand(hand)
        value = max(hands.stand(hand), hands.hit(hand))
        may_double = rules.double_after_split and rules.may_double_on(total_of(hand)[0])
        return max(value, hands.double(hand)) if may_double else value

    starts = hands.next_hands[half]
    any_hand = sum(chance * played(hand) for hand, chance in starts.items())
    pair = with_card(half, paired)
    if starts.get(pair, 1) == 1 or (paired == ACE and not rules.resplit_aces):
        return 2 * any_hand
    unpaired_hand = (any_hand - starts[pair] * played(pair)) / (1 - starts[pair])

    @cache
    def resplitting(waiting: int, splits_left: int, pair_cards: int, cards: int) -> float:
        """The value of ``waiting`` one-card hands, with so many cards left of the pair's value."""
        if waiting == 0 or cards == 0:
            return 0.0
        again = pair_cards / cards
        value = unpaired_hand + resplitting(waiting - 1, splits_left, pair_cards, cards - 1)
        if pair_cards == 0:
            return value
        if splits_left:
            paired_value = resplitting(waiting + 1, splits_left - 1, pair_cards - 1, cards - 1)
        else:
            paired_value = played(pair) + resplitting(waiting - 1, 0, pair_cards - 1, cards - 1)
        return again * paired_value + (1 - again) * value

    splits_left = MAX_HANDS - question.hands - 1
    return max(2 * any_hand, resplitting(2, splits_left, unseen[paired - 1], sum(unseen)))


class _Hands:
    """The values of all the hands that can grow out of ``start``.

    The dealer has peeked, which changes the odds of the player's cards too. To allow for that
    exactly, the hole card is thought of as dealt last, and the cases where it makes a natural count
    for nothing. So each value here is an expected value times the chance of no natural.
    """

    def __init__(
        self, rules: Rules, upcard: int, start: Counts, unseen: Counts, *, one_card: bool = False
    ) -> None:
        self._upcard = upcard
        self._shoes = {start: unseen}
        # The hands that one more card can make without busting, and the chance of each.
        self.next_hands: dict[Counts, dict[Counts, float]] = {}
        hands = [start]
        for hand in hands:
            shoe, size = self._shoes[hand], sum(self._shoes[hand])
            total, soft = total_of(hand)
            drawing = hand == start or not (one_card or total == 21)
            self.next_hands[hand] = {}
            for value in VALUES[: 10 if soft else 21 - total] if drawing else ():
                if held := shoe[value - 1]:
                    longer = with_card(hand, value)
                    self.next_hands[hand][longer] = held / size
                    if longer not in self._shoes:
                        self._shoes[longer] = with_card(shoe, value, -1)
                        hands.append(longer)
        # What comes back, and not what is won, so that a bust adds nothing and needs no work.
        chances = dealer_chances(rules, upcard, [self._shoes[hand] for hand in hands])
        returns = (chances * _RETURNS[[total_of(hand)[0] for hand in hands]]).sum(axis=1)
        self._standing: dict[Counts, float] = dict(zip(hands, returns.tolist(), strict=True))
        self._best: dict[Counts, float] = {}
        for hand in reversed(hands):
            self._best[hand] = max(self._standing[hand], self._after_a_card(hand, self._best))

    def no_natural(self, hand: Counts) -> float:
        shoe = self._shoes[hand]
        completing = {ACE: shoe[-1], 10: shoe[0]}.get(self._upcard, 0)
        return 1 - completing / sum(shoe) if completing else 1.0

    def stand(self, hand: Counts) -> float:
        return self._standing[hand] - self.no_natural(hand)

    def hit(self, hand: Counts) -> float:
        return self._after_a_card(hand, self._best) - self.no_natural(hand)

    def double(self, hand: Counts) -> float:
        return 2 * (self._after_a_card(hand, self._standing) - self.no_natural(hand))

    def _after_a_card(self, hand: Counts, returns: dict[Counts, float]) -> float:
        return sum([chance * returns[longer] for longer, chance in self.next_hands[hand].items()])
