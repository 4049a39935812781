"""Has the three bots play each deal that somebody opens, while they play it."""

import asyncio
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, cast

from django.db.models import Q
from django.utils import timezone

from cards_core import Refusal
from cards_core.competition import solo
from cards_core.doudizhu import records
from cards_core.levels import LEVELS, Level
from cardsite.lib import sql
from cardsite.live import compute, database
from doudizhu.challenges import ratings, standings
from doudizhu.challenges.models import BotPlay, Challenge, Deal

# How long a process may take over one before another takes it up.
_CLAIM = timedelta(seconds=20)


def request(deal: Deal) -> None:
    missing = [level for level in LEVELS if level not in deal.bot_scores]
    plays = [BotPlay(deal=deal, level=level, due_at=timezone.now()) for level in missing]
    BotPlay.objects.bulk_create(plays, ignore_conflicts=True)


async def work() -> None:
    with suppress(Refusal, BrokenExecutor):  # The lane is full or stopping. The claim runs out.
        while await database.read(_is_any_due) and (play := await database.write(claim)):
            await database.write(save, play, await record_of(play))


async def record_of(play: BotPlay) -> dict[str, Any]:
    """A move at a time, after any bot that is waiting at a table.

    The background lane would get no CPU on a busy machine, and par would come too late.
    """
    challenge = play.deal.challenge
    deal, level = solo.dealt(play.deal.given, challenge.options), cast(Level, play.level)
    while deal.phase != "finished":
        move = partial(solo.after_turn, deal, challenge.seat, level)
        deal = await asyncio.wrap_future(compute.live.schedule(move, can_wait=True))
    return records.record_of(deal)


def claim() -> BotPlay | None:
    """Every par comes before the other bots, and the newest first: its player is at the table."""
    due = BotPlay.objects.filter(due_at__lte=timezone.now())
    urgent_first = due.alias(is_par=Q(level=solo.PAR)).order_by("-is_par", "-pk")
    play = urgent_first.select_related("deal__challenge").first()
    # Of several processes that found it, the one whose UPDATE matches has it.
    if play and due.filter(pk=play.pk).update(due_at=timezone.now() + _CLAIM):
        return play
    return None


def save(play: BotPlay, record: dict[str, Any]) -> None:
    challenge = play.deal.challenge
    deal = challenge.deals.select_for_update().filter(pk=play.deal_id).first()
    if deal is None or play.level in deal.bot_scores:  # Withdrawn, or another process was first.
        return
    BotPlay.objects.filter(pk=play.pk).update(record=record, due_at=None)
    deal.bot_scores[play.level] = record["scores"][challenge.seat]
    deal.save(update_fields=["bot_scores"])
    if play.level == solo.PAR:
        waiting = deal.attempts.filter(is_rated=True, score__isnull=False, rating=None)
        for attempt in waiting.select_related("entry").order_by("entry__user"):
            ratings.rate_if_known(attempt)
    if challenge.kind != Challenge.Kind.RATED:
        standings.note_change(challenge)


def _is_any_due() -> bool:
    return bool(sql.rows("SELECT 1 FROM challenges_botplay WHERE due_at <= %s LIMIT 1", sql.now()))
