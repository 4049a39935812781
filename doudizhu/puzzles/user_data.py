"""What a login, a deletion and a download do with a player's puzzles."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.relations import Erased, LeftOut, Section, declare
from doudizhu.puzzles import choosing, standings
from doudizhu.puzzles.models import Attempt, Standing


def _export(user: User) -> dict[str, Any]:
    attempts = Attempt.objects.filter(user=user).order_by("pk")
    shown = ("puzzle", "day", "started", "history", "first_try", "was_solved", "rating")
    return {
        "standing": Standing.objects.filter(user=user).values("rating", "tries", "solves").first(),
        "attempts": attempts.values(*shown, "rating_change").iterator(),
    }


def _move_attempts(guest: User, member: User) -> list[StrOrPromise]:
    """Moves the guest's attempts, and their rating if the member has none."""
    if not (theirs := Standing.objects.filter(user=guest).first()):
        return []
    own = standings.lock(member.pk)
    moving = Attempt.objects.filter(user=guest).exclude(first_try="")
    days = Attempt.objects.filter(user=member, day__isnull=False)
    # A day keeps one attempt: the member's, unless only the guest's first try has ended.
    days.filter(first_try="", day__in=list(moving.values_list("day", flat=True))).delete()
    won = list(moving.filter(was_solved=True).values_list("day", flat=True))
    days.filter(day__in=won).update(was_solved=True)
    moving = moving.exclude(day__in=list(days.values_list("day", flat=True)))
    on_table = choosing.current(member.pk, daily=False)
    moving.update(user=member, **({"rating": None, "rating_change": None} if own.tries else {}))
    if on_table:
        choosing.put_on_table(on_table)
    if own.tries:
        return [_("This account keeps its own puzzle rating.")] if theirs.tries else []
    own.rating, own.tries, own.solves = theirs.rating, theirs.tries, theirs.solves
    own.save()
    return []


_PUZZLES = Section("puzzles", _export)

declare(Attempt, "user", login=_move_attempts, deletion=Erased(), download=_PUZZLES)
declare(
    Standing,
    "user",
    login=LeftOut("The rating moves with the attempts."),
    deletion=Erased(),
    download=_PUZZLES,
)
