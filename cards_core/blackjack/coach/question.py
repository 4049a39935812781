"""A decision as its player sees it, which is all that the coach is ever told."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from cards_core.blackjack.legality import PLAYS, allowed_actions, can_pay
from cards_core.blackjack.rules import Rules
from cards_core.blackjack.state import State
from cards_core.refusal import Refusal

FORMAT = 1
INSURANCE_ANSWERS = ("decline", "insure")


@dataclass(frozen=True, slots=True)
class Question:
    """What to do with ``cards`` against ``upcard``. Cards may be bare ranks."""

    rules: Rules
    cards: tuple[str, ...]
    upcard: str
    choices: tuple[str, ...]  # Some of PLAYS, or INSURANCE_ANSWERS.
    others: tuple[str, ...] = ()  # Every other card that is face up.
    hands: int = 1  # How many the player holds, which limits splitting.

    def dump(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def load(cls, data: dict[str, Any]) -> "Question":
        return cls(
            Rules(**data["rules"]),
            tuple(data["cards"]),
            data["upcard"],
            tuple(data["choices"]),
            tuple(data["others"]),
            data["hands"],
        )


class Advice(NamedTuple):
    best: str
    values: dict[str, float]  # For each choice, in bets, when the rest of the hand is played best.


def question_for(state: State, seat: int) -> Question:
    """The decision that a seat faces now, among the actions that it can pay for."""
    allowed = allowed_actions(state, seat)
    if "insurance" in allowed:
        index = [hand.seat for hand in state.hands].index(seat)
        affordable = can_pay(state, seat, state.hands[index].bet // 2)
        choices: tuple[str, ...] = INSURANCE_ANSWERS if affordable else ("decline",)
    elif state.active is not None and state.to_act == seat:
        index = state.active
        choices = tuple(kind for kind in allowed if kind in PLAYS)
    else:
        raise Refusal("nothing_to_decide")
    others = state.hands[:index] + state.hands[index + 1 :]
    return Question(
        rules=state.rules,
        cards=state.hands[index].cards,
        upcard=state.dealer_face_up[0],
        choices=choices,
        others=tuple(card for hand in others for card in hand.cards),
        hands=len(state.hands_of(seat)),
    )
