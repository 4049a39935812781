"""A player's own record: bests, history, the profile's panel and the data download."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Avg, Count, Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from accounts.models import User
from cards_core import solitaire as rules
from solitaire import daily
from solitaire.models import Deal, Game, read_squares
from solitaire.wording import SCORINGS

CHARTED = 100

_UNAIDED = Q(hinted=False, struck=False)


@dataclass(frozen=True)
class Summary:
    """Finished games of one table. The best and the mean leave out hinted and struck games."""

    scoring: str
    name: StrOrPromise
    games: int = 0
    best: int | None = None
    mean: float | None = None


def _finished(player: User | None) -> QuerySet[Game]:
    return Game.objects.of(player).filter(finished__isnull=False)


def summaries(player: User | None) -> dict[str, Summary]:
    rows = (
        _finished(player)
        .values_list("scoring")
        .annotate(
            games=Count("pk"),
            best=Max("score", filter=_UNAIDED),
            mean=Avg("score", filter=_UNAIDED),
        )
    )
    figures = {scoring: rest for scoring, *rest in rows}
    return {key: Summary(key, name, *figures.get(key, ())) for key, name in SCORINGS.items()}


def history(player: User | None) -> QuerySet[Game]:
    """Finished games, the latest first, each with the number who have ``answered`` it."""
    answers = Game.objects.filter(challenger=OuterRef("pk"), finished__isnull=False)
    answered = Subquery(answers.values("challenger").annotate(count=Count("pk")).values("count"))
    return _finished(player).annotate(answered=answered).order_by("-finished")


def unfinished(player: User | None) -> QuerySet[Game]:
    return Game.objects.of(player).filter(finished=None).order_by("-started")


def charted_scores(player: User | None, scoring: str) -> list[int]:
    """The latest scores, oldest first."""
    latest = _finished(player).filter(_UNAIDED, scoring=scoring).order_by("-finished")
    return list(latest.values_list("score", flat=True)[:CHARTED])[::-1]


def is_personal_best(player: User | None, game: Game) -> bool:
    """Whether the game beat every earlier one of its table. A first game beats nothing."""
    earlier = Game.objects.of(player).filter(
        _UNAIDED, scoring=game.scoring, finished__lt=game.finished
    )
    best = earlier.aggregate(best=Max("score"))["best"]
    return best is not None and game.score > best and not game.hinted and not game.struck


def profile_panel(request: HttpRequest, user: User) -> dict[str, Any]:
    tables = list(summaries(user).values())
    favourite = max(tables, key=lambda table: table.games)
    if not favourite.games:
        return {}
    return {
        "summaries": tables,
        "favourite": favourite,
        "scores": charted_scores(user, favourite.scoring),
        "streak": daily.streak(user),
    }


def own_deals(user: User) -> QuerySet[Deal]:
    """The deals that nobody else has played, or could be dealt."""
    others = Game.objects.filter(deal=OuterRef("pk")).exclude(user=user)
    return Deal.objects.filter(~Exists(others), games__user=user, day=None)


def export(user: User) -> Iterator[dict[str, Any]]:
    """Every game, with only the cards that are on its grid."""
    for game in Game.objects.of(user).select_related("deal").order_by("started").iterator(200):
        squares = read_squares(game.squares)
        placed = dict(zip(squares, game.deal.cards.split(), strict=False))
        yield {
            "kind": game.kind,
            "scoring": game.scoring,
            "day": game.deal.day and game.deal.day.isoformat(),
            "started": game.started.isoformat(),
            "finished": game.finished and game.finished.isoformat(),
            "grid": [placed.get(square) for square in range(rules.SQUARES)],
            "squares": squares,
            "score": game.score,
            "hinted": game.hinted,
            "struck": game.struck,
        }
