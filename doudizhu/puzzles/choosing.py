"""Which puzzle a player gets: the day's, or the next of their run."""

import random
from datetime import date

from django.db.models import Max, Q

from doudizhu.puzzles import collection, standings
from doudizhu.puzzles.models import Attempt, Difficulty

#: The daily puzzle is one that most players can solve with some thought.
_DAILY_RATINGS = range(1000, 1600)
#: The run draws from this many unseen puzzles, those nearest to the player's rating.
_NEAREST = 12


def of_day(day: date) -> int:
    """None comes again until all have had their day."""
    numbers = [p.number for p in collection.shipped().values() if p.rating in _DAILY_RATINGS]
    return numbers[day.toordinal() % len(numbers)]


def current(user_id: int, *, daily: bool) -> Attempt | None:
    """The latest of its kind. A daily puzzle that was begun before midnight can be finished.

    One whose first try goes on comes before any that a guest's login has brought in since.
    """
    attempts = Attempt.objects.filter(user=user_id, day__isnull=not daily)
    return attempts.alias(is_open=Q(first_try="")).order_by("day", "is_open", "pk").last()


def open_daily(user_id: int) -> Attempt:
    """Call it, and ``open_next``, in a transaction."""
    standings.lock(user_id)
    day = standings.today()
    return Attempt.objects.filter(user=user_id, day=day).first() or _begin(
        user_id, of_day(day), day
    )


def open_next(user_id: int) -> Attempt:
    """The run moves on only when the first try is over, so that no hard puzzle can be dodged."""
    rating = standings.lock(user_id).rating
    last = current(user_id, daily=False)
    return last if last and not last.first_try else _begin(user_id, _suited(user_id, rating), None)


def _suited(user_id: int, rating: float) -> int:
    rated: dict[int, float] = {p.number: p.rating for p in collection.shipped().values()}
    rated |= Difficulty.objects.values_list("puzzle", "rating")
    seen = {
        of_day(standings.today()),
        *Attempt.objects.filter(user=user_id).values_list("puzzle", flat=True),
    }
    if unseen := rated.keys() - seen:
        return random.choice(sorted(unseen, key=lambda n: abs(rated[n] - rating))[:_NEAREST])
    return random.choice(list(rated))


def _begin(user_id: int, puzzle: int, day: date | None) -> Attempt:
    last_turn = Attempt.objects.filter(user=user_id).aggregate(turn=Max("turn", default=-1))["turn"]
    return Attempt.objects.create(user_id=user_id, puzzle=puzzle, day=day, turn=last_turn + 1)
