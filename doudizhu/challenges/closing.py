"""Keeps the stored percentages fresh, and closes a challenge's rooms when its time is up."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cards_core import Refusal
from cardsite.lib import sql
from cardsite.live import database, periodic
from doudizhu.challenges import attempts, playing, standings
from doudizhu.challenges.models import Attempt, Challenge

# Longer than ``standings.RANKED_WITHIN``, so that a change meanwhile makes it due again.
_CLAIM = timedelta(seconds=60)
# On SQLite, every move waits for the slice in hand.
_SLICE = 200
_ANY_DUE = "SELECT 1 FROM challenges_challenge WHERE due_at <= %s LIMIT 1"
_STORE = "UPDATE challenges_entry SET percent = %s WHERE id = %s"


async def work() -> None:
    if await database.read(sql.rows, _ANY_DUE, sql.now()):
        await periodic.in_thread(sweep)


def sweep() -> None:
    for challenge in Challenge.objects.filter(due_at__lte=timezone.now()):
        claimed_until = timezone.now() + _CLAIM
        if _move_due(challenge, challenge.due_at, claimed_until):
            is_closed = challenge.is_closed
            if is_closed:
                _close_rooms(challenge)
            rank(challenge)
            _move_due(challenge, claimed_until, None if is_closed else challenge.closes_at)


def rank(challenge: Challenge) -> None:
    stored = list(standings.ranked(challenge).values_list("pk", "percent"))
    for start in range(0, len(stored), _SLICE):
        old = dict(stored[start : start + _SLICE])
        new = {pk: total.percent or 0 for pk, total in standings.totals(challenge, old).items()}
        if changes := [(_STORE, [new[pk], pk]) for pk in new if new[pk] != old[pk]]:
            database.write_from_thread(sql.run, *changes)


def why_not_withdraw(challenge: Challenge, user_id: int | None) -> str | None:
    """A refusal's code. Someone whose own deal it is may take it back at any time."""
    if not user_id or challenge.opener_id != user_id:
        return "not_your_challenge"
    others = Attempt.objects.filter(entry__challenge=challenge).exclude(entry__user=user_id)
    return "challenge_taken_up" if not challenge.source_id and others.exists() else None


def withdraw(challenge: Challenge, user_id: int) -> None:
    if code := why_not_withdraw(challenge, user_id):
        raise Refusal(code)
    tries = Attempt.objects.filter(entry__challenge=challenge)
    for room in tries.filter(room__isnull=False, room__closed_at=None).values_list("room__code"):
        attempts.close_room(room[0], _("The challenge was withdrawn."))
    challenge.delete()


def _close_rooms(challenge: Challenge) -> None:
    cut_off = playing.in_play(challenge).filter(started_at__lt=challenge.closes_at)
    why = _("The challenge closed before you finished this deal.")
    for code in cut_off.values_list("room__code", flat=True):
        database.write_from_thread(attempts.close_room, code, why)


def _move_due(challenge: Challenge, old: datetime | None, new: datetime | None) -> int:
    unchanged = Challenge.objects.filter(pk=challenge.pk, due_at=old)
    return database.write_from_thread(unchanged.update, due_at=new)
