"""Reviews: a player's turns are judged one at a time, after any bot that is waiting to move."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from cards_core import Refusal
from cards_core.doudizhu import bots
from cards_core.doudizhu import review as core
from cards_core.doudizhu.deal import high_to_low, pick, ranks_of
from cards_core.doudizhu.review import Judgement
from cardsite.lib import sql
from cardsite.live import compute, database
from doudizhu.models import Part, Review

# How long a process may take over one turn before another takes the review up.
_CLAIM = timedelta(seconds=30)


def request(part: Part) -> Review:
    """Asking again gives the same review."""
    if not part.result.can_be_reviewed:
        raise Refusal("no_review")
    reviews = Review.objects.select_related("part__result")
    defaults = {"turns": len(_indexes(part)), "due_at": timezone.now()}
    return (
        reviews.filter(part=part).first()
        or database.write_from_thread(reviews.get_or_create, part=part, defaults=defaults)[0]
    )


def forget_if_outdated(part: Part) -> None:
    """A review by the first release has only its marks, and is kept until its player asks."""
    for review in Review.objects.filter(part=part):
        if len(review.judged) < review.turns_done:
            review.delete()


def view(review: Review) -> dict[str, Any]:
    turns = {row["index"]: Judgement(**row["judgement"]) for row in review.judged}
    return {
        "turns": review.turns,
        "turns_done": review.turns_done,
        "complete": review.due_at is None,
        "marks": review.marks,
        "judged": [_turn_view(review.part, index, turn) for index, turn in turns.items()],
        "accuracy": core.accuracy(turns.values()) if len(turns) == review.turns else None,
        "costliest": core.costliest(turns),
        "best_find": core.best_find(turns),
        "bid": _bid_view(review.part),
    }


async def work() -> None:
    """Takes one turn at a time from the review that has waited longest."""
    while await database.read(_is_any_due) and (review := await database.write(_claim)):
        for index in _indexes(review.part)[review.turns_done :][:1]:
            _note(review, index, await _judge(review.part, index))
        await database.write(_save_turn, review)


def _question(part: Part, index: int) -> tuple[list[str], str, list[str], str]:
    """What ``judge_turn`` takes, for the turn at ``index`` of the history."""
    record = part.result.record
    seats = [(record["landlord"] + step) % 3 for step in range(3)]
    *history, played = map(ranks_of, record["history"][: index + 1])
    hands = [ranks_of(_hand(part, seat, 0)) for seat in seats]
    return hands, ranks_of(record["kitty"]), history, played


def _note(review: Review, index: int, turn: Judgement) -> None:
    """A turn that the player did not choose gives the graph its point, and nothing more."""
    if not _is_own(review.part, index):
        turn = Judgement(turn.played_chance, has_choice=False)
    review.judged.append({"index": index, "judgement": turn._asdict()})
    if core.grade(turn):
        shown = _turn_view(review.part, index, turn)
        names = "index", "better", "better_chance", "played_chance"
        review.marks.append({name: shown[name] for name in names})


async def _judge(part: Part, index: int) -> Judgement:
    """Its player is waiting, so it goes to the bots' own workers once they are ready."""
    lane = compute.live if compute.is_warm(bots.warm_up) else compute.background
    job = partial(core.judge_turn, *_question(part, index), seed=index)
    return await asyncio.wrap_future(lane.schedule(job, can_wait=True))


def _indexes(part: Part) -> range:
    """Of the part's turns in the history."""
    record = part.result.record
    return range((part.seat - record["landlord"]) % 3, len(record["history"]), 3)


def _is_own(part: Part, index: int) -> bool:
    return len(part.result.record["bids"]) + index not in part.result.auto_turns


def _hand(part: Part, seat: int, index: int) -> Sequence[str]:
    """A seat's cards before the turn at ``index``."""
    record = part.result.record
    held = record["hands"][seat] + (record["kitty"] if seat == record["landlord"] else [])
    played = {card for cards in record["history"][:index] for card in cards}
    return high_to_low(card for card in held if card not in played)


def _turn_view(part: Part, index: int, turn: Judgement) -> dict[str, Any]:
    hand = _hand(part, part.seat, index)
    return turn._asdict() | {
        "index": index,
        "is_own": _is_own(part, index),
        "grade": core.grade(turn),
        "better": None if turn.better is None else pick(hand, turn.better),
        "missed_win": None if turn.missed_win is None else pick(hand, turn.missed_win),
    }


def _bid_view(part: Part) -> dict[str, Any] | None:
    """The odds of a hand are known only for a full shuffle."""
    result, bids = part.result, part.result.record["bids"]
    if result.variant != "classic":
        return None
    chosen = [index for index in range(len(bids)) if index not in result.auto_turns]
    own = [index for index in chosen if bids[index]["seat"] == part.seat]
    verdict = core.judge_bid(ranks_of(result.record["hands"][part.seat]), bids, own)
    return verdict._asdict() if verdict else None


def _is_any_due() -> bool:
    return bool(sql.rows("SELECT 1 FROM doudizhu_review WHERE due_at <= %s LIMIT 1", sql.now()))


def _claim() -> Review | None:
    due = Review.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    review = due.select_related("part__result").first()
    # Of several processes that found it, the one whose UPDATE matches has it.
    if review and due.filter(pk=review.pk).update(due_at=timezone.now() + _CLAIM):
        return review
    return None


def _save_turn(review: Review) -> None:
    done = min(review.turns_done + 1, review.turns)
    Review.objects.filter(pk=review.pk, turns_done=review.turns_done).update(
        turns_done=done,
        marks=review.marks,
        judged=review.judged,
        due_at=timezone.now() if done < review.turns else None,
    )
