"""A player's own mistakes, which come back as positions until they get them right."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cards_core.doudizhu import review as core
from cards_core.doudizhu import turns, visibility
from cards_core.doudizhu.deal import ranks_of
from cards_core.doudizhu.review import Judgement
from cardsite.live import compute, database
from doudizhu.learn.models import Retry
from doudizhu.models import Part, Review
from doudizhu.replays import progress

# Mistakes come back from this many of the latest reviewed deals.
DEALS = 50


class Mistake(NamedTuple):
    part: Part
    place: int  # in the deal's history
    turn: Judgement


def latest_reviews(user_id: int) -> list[Review]:
    finished = Review.objects.filter(part__user=user_id, due_at=None)
    return list(finished.select_related("part__result").order_by("-pk")[:DEALS])


def waiting(reviews: Sequence[Review]) -> list[Mistake]:
    """Those never tried, the latest deal first; then those got wrong, the longest ago first."""
    retries = Retry.objects.filter(part__in=[review.pk for review in reviews])
    tried = {(each.part_id, each.index): each for each in retries.order_by("tried_at")}
    found = {
        (review.pk, index): Mistake(review.part, index, turn)
        for review in reviews
        for index, turn in progress.judgements(review).items()
        if turn.loss >= core.GRADES["mistake"]
    }
    again = [key for key, retry in tried.items() if not retry.is_right and key in found]
    return [found[key] for key in [*(key for key in found if key not in tried), *again]]


def position(mistake: Mistake) -> dict[str, Any]:
    """As its player saw it."""
    deal, _action = progress.turn_at(mistake.part, mistake.place)
    return visibility.view(deal._replace(open_hand=False), mistake.part.seat)


def answer(user_id: int, mistake: Mistake, action: turns.Action) -> dict[str, Any]:
    """Any move is right that is not the old one, and that the review would not call a mistake."""
    part, place, turn = mistake
    deal, _action = progress.turn_at(part, place)
    tried = ranks_of(turns.apply(deal, part.seat, action).history[-1])
    is_right = tried == turn.better
    if tried not in (turn.better, ranks_of(part.result.record["history"][place])):
        judged = compute.live.ask(user_id, core.judge, deal, action, seed=place)
        is_right = judged.loss < core.GRADES["slip"]
    database.write_from_thread(
        Retry.objects.update_or_create, part=part, index=place, defaults={"is_right": is_right}
    )
    shown = progress.turn_view(part, place, turn)
    return {"is_right": is_right, "better": shown["better"], "why": shown["why"]}
