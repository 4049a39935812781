"""What a player's attempts add up to: their rating and their streak."""

from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest

from accounts.models import User
from cards_core.doudizhu.puzzles import ratings
from cardsite.lib.site_settings import site
from doudizhu.puzzles import collection
from doudizhu.puzzles.models import Attempt, Difficulty, Standing

_DAY = timedelta(days=1)
_CHART_TRIES = 200


def today() -> date:
    """In the site's time zone, so that all its players have the same puzzle."""
    return site.today()


def of(user_id: int | None) -> Standing:
    return Standing.objects.filter(user=user_id).first() or Standing()


def lock(user_id: int) -> Standing:
    return Standing.objects.select_for_update().get_or_create(user_id=user_id)[0]


def rating_of_puzzle(number: int) -> float:
    moved = Difficulty.objects.filter(puzzle=number).first()
    return (moved or collection.shipped()[number]).rating


def rate(standing: Standing, attempt: Attempt) -> None:
    """Rates a first try that has just ended, unless the player has met the puzzle before."""
    met = Attempt.objects.filter(user=attempt.user_id, puzzle=attempt.puzzle).exclude(first_try="")
    if met.exists():
        return
    solved = attempt.first_try == Attempt.FirstTry.SOLVED
    puzzle_rating = rating_of_puzzle(attempt.puzzle)
    surprise = ratings.surprise(standing.rating, puzzle_rating, solved=solved)
    # In whole points, and never none: the change that is shown is the change that is made.
    size = max(1, round(abs(surprise) * ratings.player_step(standing.tries)))
    attempt.rating_change = size if solved else -size
    attempt.rating = standing.rating + attempt.rating_change
    _count(standing, attempt.rating_change, solved=solved)
    # Anybody can be a new guest again and again, so guests move no puzzle.
    if not attempt.user.is_guest:
        rows = Difficulty.objects.select_for_update()
        puzzle = rows.get_or_create(puzzle=attempt.puzzle, defaults={"rating": puzzle_rating})[0]
        _count(puzzle, -surprise * ratings.puzzle_step(puzzle.tries), solved=solved)


def _count(row: Standing | Difficulty, change: float, *, solved: bool) -> None:
    row.rating += change
    row.tries += 1
    row.solves += solved
    row.save()


def streak(user_id: int | None) -> int:
    """Days in a row whose puzzle was won, at any try. Today's being unsolved does not break it."""
    won = Attempt.objects.filter(user=user_id, day__isnull=False, was_solved=True)
    days = set(won.values_list("day", flat=True))
    last = today() if today() in days else today() - _DAY
    length = 0
    while last - length * _DAY in days:
        length += 1
    return length


def panel(request: HttpRequest, user: User) -> dict[str, Any]:
    if not of(user.pk).tries:
        return {}
    rated = Attempt.objects.filter(user=user, rating__isnull=False).order_by("-pk")
    return {
        "standing": of(user.pk),
        "streak": streak(user.pk),
        "ratings": list(rated.values_list("rating", flat=True)[:_CHART_TRIES])[::-1],
    }
