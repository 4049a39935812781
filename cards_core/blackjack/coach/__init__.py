"""The coach: what each action is worth, computed from the rules and the face-up cards."""

from cards_core.blackjack.coach.question import Advice, Question, question_for

__all__ = ["Advice", "Question", "advise", "question_for"]


def advise(question: Question) -> Advice:
    # Imported here, so that a server which hands the question to a worker loads no numpy.
    from cards_core.blackjack.coach import advice

    return advice.advise(question)
