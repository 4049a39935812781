"""What a player's judged turns add up to. They are given by their place in the history."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Literal

from cards_core.doudizhu.review.judging import Judgement

Grade = Literal["blunder", "mistake", "slip"]

#: The loss of winning chance that earns each mark.
GRADES: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.08, "slip": 0.03}
#: The lead over every other move that makes a play worth praise.
FIND = 0.03
#: From this many passes in a row, those that Hint would not have made are faulted.
PASSES_IN_A_ROW = 3
#: A turn earns nothing if it loses this much chance, or this share of the chance that it had.
_WORST_LOSS, _WORST_SHARE = 0.25, 0.5
#: Added to a turn's chance for that share, so that noise in a hopeless position costs little.
_CUSHION = 0.05
#: The weight of a turn that was obvious, or came when the deal was all but decided.
_EASY_WEIGHT, _DECIDED = 0.2, 0.02


def with_put_offs(turns: Mapping[int, Judgement]) -> dict[int, Judgement]:
    """Faults passes that only put a play off.

    The search finds little wrong with any one of them, since it assumes good play afterwards.
    """
    faulted = dict(turns)
    chances = [index for index, turn in turns.items() if turn.has_choice]
    for is_pass, run in groupby(chances, key=lambda index: turns[index].is_pass):
        indexes = list(run)
        for index in indexes if is_pass and len(indexes) >= PASSES_IN_A_ROW else ():
            turn = turns[index]
            if (play := turn.put_off or turn.better) and turn.loss < GRADES["mistake"]:
                facts = {"to_beat": turn.facts["to_beat"], "count": len(indexes)}
                faulted[index] = turn._replace(better=play, reason="kept_passing", facts=facts)
    return faulted


def grade(turn: Judgement) -> Grade | None:
    if turn.reason == "kept_passing":
        return "mistake"
    return next((name for name, least in GRADES.items() if turn.loss >= least), None)


def accuracy(turns: Iterable[Judgement]) -> int | None:
    """The mean of what the player's own choices earned, from 0 to 100. None with no choice."""
    choices = [turn for turn in turns if turn.has_choice and not turn.is_hinted]
    weight = sum(map(_weight, choices))
    return round(100 * sum(_weight(t) * _credit(t) for t in choices) / weight) if choices else None


def costliest(turns: Mapping[int, Judgement]) -> list[int]:
    """At most three marked turns, the worst first. One put-off stands for them all."""
    marked = sorted((i for i in turns if grade(turns[i])), key=lambda index: -turns[index].loss)
    put_offs = [index for index in marked if turns[index].reason == "kept_passing"]
    return [index for index in marked if index not in put_offs[1:]][:3]


def losing_turn(turns: Mapping[int, Judgement]) -> int | None:
    """Of a lost deal: the last blunder that turned a likely win into a likely loss."""
    turning = (
        index
        for index, turn in turns.items()
        if grade(turn) == "blunder" and turn.played_chance < 0.5 <= turn.played_chance + turn.loss
    )
    return max(turning, default=None)


def best_find(turns: Mapping[int, Judgement]) -> int | None:
    finds = [
        index
        for index, turn in turns.items()
        if turn.gain >= FIND and turn.missed_win is None and not turn.is_hinted
    ]
    return max(finds, key=lambda index: turns[index].gain, default=None)


def _credit(turn: Judgement) -> float:
    if turn.reason == "kept_passing":
        return 0
    share = turn.loss / (turn.played_chance + turn.loss + _CUSHION)
    return max(0, 1 - max(turn.loss / _WORST_LOSS, share / _WORST_SHARE))


def _weight(turn: Judgement) -> float:
    is_easy = turn.is_obvious or not _DECIDED < turn.played_chance < 1 - _DECIDED
    return _EASY_WEIGHT if is_easy and turn.better is None else 1
