"""A player's own mistakes, which come back as positions until they get them right."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cards_core.doudizhu import review as core
from cards_core.doudizhu import turns, visibility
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
        for index, turn in _worth_retrying(progress.judgements(review))
    }
    again = [key for key, retry in tried.items() if not retry.is_right and key in found]
    return [found[key] for key in [*(key for key in found if key not in tried), *again]]


def _worth_retrying(turns: Mapping[int, Judgement]) -> list[tuple[int, Judgement]]:
    """Of a deal's put-off plays, one stands for all."""
    marked = [each for each in turns.items() if core.grade(each[1]) in ("mistake", "blunder")]
    put_offs = [each for each in marked if each[1].reason == "kept_passing"]
    return [each for each in marked if each not in put_offs[1:]]


def position(mistake: Mistake) -> dict[str, Any]:
    """As its player saw it."""
    deal, _action = progress.turn_at(mistake.part, mistake.place)
    return visibility.view(deal._replace(open_hand=False), mistake.part.seat)


def answer(user_id: int, mistake: Mistake, action: turns.Action) -> dict[str, Any]:
    """Any move is right that is not the old one, and that the review would not call a mistake."""
    part, place, turn = mistake
    deal, old_action = progress.turn_at(part, place)
    tried, old = (core.choice_of(deal, each) for each in (action, old_action))
    reading = tried.play.ranks if tried.play else ""
    is_right = tried.cards == turn.better and turn.facts.get("better", reading) == reading
    if not is_right and tried != old:
        judged = compute.live.ask(user_id, core.judge, deal, action, seed=place)
        is_right = judged.loss < core.GRADES["slip"]
    database.write_from_thread(
        Retry.objects.update_or_create, part=part, index=place, defaults={"is_right": is_right}
    )
    shown = progress.turn_view(part, place, turn)
    return {"is_right": is_right, "better": shown["better"], "why": shown["why"]}
