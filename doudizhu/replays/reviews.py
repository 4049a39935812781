"""Reviews: a player's turns are judged one at a time, after any bot that is waiting to move."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from datetime import timedelta
from functools import partial

from django.utils import timezone

from cards_core import Refusal
from cards_core.doudizhu import review as core
from cards_core.doudizhu.deal import ranks_of
from cards_core.doudizhu.plays import RANKS
from cards_core.doudizhu.review import Judgement
from cardsite.lib import sql
from cardsite.live import compute, database
from cardsite.lobby.models import Room
from doudizhu.models import Part, Review
from doudizhu.replays import progress
from doudizhu.replays.models import Hint

# For one user.
MOST_WAITING = 200
# After this another process takes the review up. If the first is alive, a turn is judged twice.
_CLAIM = timedelta(seconds=3)
_RETRY_SECONDS = 0.1


def request(part: Part) -> Review:
    """Asking again gives the same review."""
    reviews = Review.objects.select_related("part__result")
    if review := reviews.filter(part=part).first():
        return review
    if Review.objects.filter(part__user=part.user_id, due_at__isnull=False).count() >= MOST_WAITING:
        raise Refusal("too_fast")
    defaults = {"turns": len(_indexes(part)), "due_at": timezone.now()}
    return database.write_from_thread(reviews.get_or_create, part=part, defaults=defaults)[0]


def forget_if_outdated(part: Part) -> None:
    """An earlier release's review is kept until its player asks for a new one."""
    for review in filter(progress.is_outdated, Review.objects.filter(part=part)):
        review.delete()


def note_hint(code: str, deal: int, index: int, offered: Sequence[str]) -> None:
    room = Room.objects.only("pk").get(code=code)
    moves = ["".join(sorted(ranks, key=RANKS.index)) for ranks in offered]

    def save() -> None:
        turn = {"room": room, "deal": deal, "index": index}
        hint, _is_new = Hint.objects.get_or_create(**turn, defaults={"moves": moves})
        if len(moves) > len(hint.moves):
            Hint.objects.filter(**turn).update(moves=moves)

    database.write_from_thread(save)


async def work() -> None:
    """Judges one turn for each user in turn, however many reviews each has asked for."""
    user_id = 0
    while await database.read(_is_any_due) and (review := await database.read(_next_due, user_id)):
        user_id = review.part.user_id or 0
        if not await database.write(_claim, review):
            continue
        try:
            for index in _indexes(review.part)[review.turns_done :][:1]:
                is_hinted = await database.read(_is_hinted, review.part, index)
                _note(review, index, await _judge(review.part, index), is_hinted=is_hinted)
        except (BrokenExecutor, Refusal):  # Its worker died, or the lane is full or stopping.
            unclaim = Review.objects.filter(pk=review.pk, turns_done=review.turns_done).update
            await database.write(unclaim, due_at=timezone.now())
            await asyncio.sleep(_RETRY_SECONDS)
        else:
            await database.write(_save_turn, review)


def _note(review: Review, index: int, turn: Judgement, *, is_hinted: bool) -> None:
    """A turn that the player did not choose gives the graph its point, and nothing more.

    Hint offers worse moves as it is tapped again, and picking one of those is still a mistake.
    """
    if not progress.is_own(review.part, index):
        turn = Judgement(turn.played_chance, has_choice=False)
    elif is_hinted and turn.has_choice and not core.grade(turn):
        turn = Judgement(turn.played_chance, is_hinted=True)
    review.judged.append({"index": index, "judgement": turn._asdict()})


def _is_hinted(part: Part, index: int) -> bool:
    result = part.result
    played = ranks_of(result.record["history"][index])
    hints = Hint.objects.filter(room=result.room_id, deal=result.number, index=index)
    return progress.is_own(part, index) and any(played in hint.moves for hint in hints)


async def _judge(part: Part, index: int) -> Judgement:
    """Its player is waiting, so it goes to the bots' own workers."""
    job = partial(core.judge, *progress.turn_at(part, index), seed=index)
    return await asyncio.wrap_future(compute.live.schedule(job, can_wait=True))


def _indexes(part: Part) -> range:
    """Of the part's turns in the history."""
    record, seats = part.result.record, len(part.result.record["hands"])
    return range((part.seat - record["landlord"]) % seats, len(record["history"]), seats)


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
        judged=review.judged,
        due_at=timezone.now() if done < review.turns else None,
    )
