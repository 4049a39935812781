"""Going over a finished deal for one player: each turn, the bid, and what they add up to."""

from cards_core.doudizhu.review.bids import BidVerdict, judge_bid
from cards_core.doudizhu.review.judging import Judgement, choice_of, judge, judge_turn
from cards_core.doudizhu.review.summary import (
    GRADES,
    accuracy,
    best_find,
    costliest,
    grade,
    losing_turn,
    with_put_offs,
)

__all__ = [
    "GRADES",
    "BidVerdict",
    "Judgement",
    "accuracy",
    "best_find",
    "choice_of",
    "costliest",
    "grade",
    "judge",
    "judge_bid",
    "judge_turn",
    "losing_turn",
    "with_put_offs",
]
