"""Asks the coach, in another process: on request, and afterwards about every decision made."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from typing import Any

from django.db import transaction
from django.db.models import F

from blackjack.models import Decision
from cards_core import Refusal
from cards_core.blackjack import TENTHS, State
from cards_core.blackjack.coach import Advice, Question, advise, question_for
from cards_core.blackjack.legality import PLAYS
from cardsite.lib.limits import Limit
from cardsite.live import compute, database
from cardsite.wallet.models import Wallet

GRADING_PAUSE_SECONDS = 1
_GRADED_AT_ONCE = 20
_NEGLIGIBLE = 1e-9  # Rounding must not turn an equally good choice into a mistake.
_QUESTIONS = Limit("blackjack-coach", times=300, seconds=60)


def ask(user_id: int, question: Question) -> Advice:
    _QUESTIONS.spend(user_id)
    return compute.coach.ask(user_id, advise, question)


def note(room_code: str, user_id: int, state: State, seat: int, action: Mapping[str, Any]) -> None:
    """Keeps a player's choice for grading. ``state`` is the one that they chose from."""
    choice = action["type"]
    if choice == "insurance":
        choice = "insure" if action["take"] else "decline"
    elif choice not in PLAYS:
        return
    question = question_for(state, seat)
    if choice in question.choices and len(question.choices) > 1:
        hand = state.hands_of(seat)[0] if state.active is None else state.hands[state.active]
        Decision.objects.create(
            wallet_id=user_id,
            room_code=room_code,
            turn=state.turn,
            question=question.dump(),
            choice=choice,
            bet=hand.bet,
        )


def review(user_id: int, room_code: str) -> dict[str, Any]:
    """What the coach makes of a player's latest decision, if that was at this table."""
    decision = Decision.objects.filter(wallet_id=user_id).order_by("-id").first()
    if decision is None or decision.room_code != room_code:
        raise Refusal("nothing_to_review")
    question = Question.load(decision.question)
    advice = ask(user_id, question)
    return {
        **advice._asdict(),
        "turn": decision.turn,
        "cards": question.cards,
        "upcard": question.upcard,
        "choice": decision.choice,
        "cost": _cost(decision, advice) / TENTHS,
    }


async def grade_decisions() -> None:
    """Grades all that wait. They are rows, so a restart loses none.

    They go into the coach's lane one at a time, so that nobody waits for more than one of them.
    """
    while waiting := await database.read(_ungraded):
        for decision in waiting:
            try:
                job = compute.coach.submit(advise, Question.load(decision.question))
                advice = await asyncio.wrap_future(job)
            except (Refusal, BrokenExecutor):  # The lane is full, or stopping. They will keep.
                return
            await database.write(grade, decision, advice)


@transaction.atomic
def grade(decision: Decision, advice: Advice) -> None:
    cost = _cost(decision, advice)
    # Another process may be grading the same decision: only the first one counts it.
    if Decision.objects.filter(pk=decision.pk, cost=None).update(cost=cost):
        Wallet.objects.filter(pk=decision.wallet_id).update(
            decisions=F("decisions") + 1,
            mistakes=F("mistakes") + int(cost > 0),
            cost_of_mistakes=F("cost_of_mistakes") + cost,
        )


def _ungraded() -> list[Decision]:
    return list(Decision.objects.filter(cost=None).order_by("id")[:_GRADED_AT_ONCE])


def _cost(decision: Decision, advice: Advice) -> float:
    """The tenths that this choice gives up, on average, against the best one."""
    shortfall = advice.values[advice.best] - advice.values[decision.choice]
    return shortfall * decision.bet if shortfall > _NEGLIGIBLE else 0.0
