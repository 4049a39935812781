"""Which puzzle a player gets: the day's, or the next of their run."""

import random
from datetime import date
from itertools import islice

from django.db.models import Max

from doudizhu.puzzles import collection, standings
from doudizhu.puzzles.models import Attempt, Difficulty

#: The daily puzzle is one that most players can solve with some thought.
_DAILY_RATINGS = range(1000, 1600)
#: It is among the first so many, so that adding puzzles changes no day's.
_DAILY_POOL = 1000
#: The run draws from this many unseen puzzles, those nearest to the player's rating.
_NEAREST = 12


def of_day(day: date) -> int:
    """None comes again until all have had their day."""
    first = islice(collection.shipped().values(), _DAILY_POOL)
    numbers = [puzzle.number for puzzle in first if puzzle.rating in _DAILY_RATINGS]
    return numbers[day.toordinal() % len(numbers)]


def current(user_id: int, *, daily: bool) -> Attempt | None:
    """The last opened of its kind. A daily puzzle begun before midnight can be finished."""
    attempts = Attempt.objects.filter(user=user_id, day__isnull=not daily)
    return attempts.order_by("day", "turn", "pk").last()


def open_daily(user_id: int) -> Attempt:
    """Call it, and ``open_next``, in a transaction."""
    standings.lock(user_id)
    day = standings.today()
    return Attempt.objects.filter(user=user_id, day=day).first() or put_on_table(
        Attempt(user_id=user_id, puzzle=of_day(day), day=day)
    )


def open_next(user_id: int, theme: str | None = None) -> Attempt:
    """The run moves on only when the first try is over, so that no hard puzzle can be dodged."""
    rating = standings.lock(user_id).rating
    pool = {number for number, each in collection.shipped().items() if theme in (None, each.theme)}
    begun = Attempt.objects.filter(user=user_id, day=None, first_try="").order_by("-turn")
    attempt = next((each for each in begun if each.puzzle in pool), None)
    if attempt and attempt == current(user_id, daily=False):
        return attempt
    return put_on_table(attempt or Attempt(user_id=user_id, puzzle=_suited(user_id, rating, pool)))


def put_on_table(attempt: Attempt) -> Attempt:
    own = Attempt.objects.filter(user=attempt.user_id)
    attempt.turn = own.aggregate(turn=Max("turn", default=-1))["turn"] + 1
    attempt.save()
    return attempt


def _suited(user_id: int, rating: float, pool: set[int]) -> int:
    rated: dict[int, float] = {p.number: p.rating for p in collection.shipped().values()}
    rated |= Difficulty.objects.values_list("puzzle", "rating")
    seen = {
        of_day(standings.today()),
        *Attempt.objects.filter(user=user_id).values_list("puzzle", flat=True),
    }
    if unseen := pool - seen:
        return random.choice(sorted(unseen, key=lambda n: abs(rated[n] - rating))[:_NEAREST])
    return random.choice(list(pool))
