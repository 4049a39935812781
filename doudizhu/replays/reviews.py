"""Reviews: a player's turns are judged one at a time, after any bot that is waiting to move."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from cards_core import Refusal
from cards_core.doudizhu import review as core
from cards_core.doudizhu.deal import high_to_low, pick, ranks_of
from cards_core.doudizhu.review import Judgement
from cardsite.lib import sql
from cardsite.live import compute, database
from doudizhu.models import Part, Review

# For one user.
MOST_WAITING = 200
# After this another process takes the review up. If the first is alive, a turn is judged twice.
_CLAIM = timedelta(seconds=3)
_RETRY_SECONDS = 0.1


def request(part: Part) -> Review:
    """Asking again gives the same review."""
    if not part.result.can_be_reviewed:
        raise Refusal("no_review")
    reviews = Review.objects.select_related("part__result")
    if review := reviews.filter(part=part).first():
        return review
    if Review.objects.filter(part__user=part.user_id, due_at__isnull=False).count() >= MOST_WAITING:
        raise Refusal("too_fast")
    defaults = {"turns": len(_indexes(part)), "due_at": timezone.now()}
    return database.write_from_thread(reviews.get_or_create, part=part, defaults=defaults)[0]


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
    """Judges one turn for each user in turn, however many reviews each has asked for."""
    user_id = 0
    while await database.read(_is_any_due) and (review := await database.read(_next_due, user_id)):
        user_id = review.part.user_id or 0
        if not await database.write(_claim, review):
            continue
        try:
            for index in _indexes(review.part)[review.turns_done :][:1]:
                _note(review, index, await _judge(review.part, index))
        except (BrokenExecutor, Refusal):  # Its worker died, or the lane is full or stopping.
            unclaim = Review.objects.filter(pk=review.pk, turns_done=review.turns_done).update
            await database.write(unclaim, due_at=timezone.now())
            await asyncio.sleep(_RETRY_SECONDS)
        else:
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
    """Its player is waiting, so it goes to the bots' own workers."""
    job = partial(core.judge_turn, *_question(part, index), seed=index)
    return await asyncio.wrap_future(compute.live.schedule(job, can_wait=True))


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


def _next_due(after_user: int) -> Review | None:
    """The newest review of the next user, in the order of their ids and round again."""
    due = Review.objects.filter(due_at__lte=timezone.now()).select_related("part__result")
    due = due.order_by("part__user_id", "-pk")
    return due.filter(part__user_id__gt=after_user).first() or due.first()


def _claim(review: Review) -> bool:
    """Of several processes that found it, the one whose UPDATE matches has it."""
    as_read = Review.objects.filter(pk=review.pk, due_at=review.due_at)
    return bool(as_read.update(due_at=timezone.now() + _CLAIM))


def _save_turn(review: Review) -> None:
    done = min(review.turns_done + 1, review.turns)
    Review.objects.filter(pk=review.pk, turns_done=review.turns_done).update(
        turns_done=done,
        marks=review.marks,
        judged=review.judged,
        due_at=timezone.now() if done < review.turns else None,
    )
