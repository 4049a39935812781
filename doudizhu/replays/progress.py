"""A stored review, as its player and the web API see it."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import Any

from django.core.cache import cache

from cards_core.doudizhu import bots, records, turns
from cards_core.doudizhu import review as core
from cards_core.doudizhu.deal import Deal, high_to_low, pick, ranks_of
from cards_core.doudizhu.review import BidVerdict, Judgement
from doudizhu.models import Part, Review
from doudizhu.replays import wording

_KEEP_SECONDS = 24 * 3600


def view(review: Review) -> dict[str, Any]:
    part, judged, bid = review.part, judgements(review), bid_verdict(review.part)
    is_whole, has_won = len(judged) == review.turns, part.score > 0
    made_for_player = sum(not is_own(part, index) for index in judged)
    shown = [turn_view(part, index, turn) for index, turn in judged.items()]
    summary = wording.sum_up(judged.values(), made_for_player, has_won=has_won)
    return {
        "turns": review.turns,
        "turns_done": review.turns_done,
        "complete": review.due_at is None,
        "is_outdated": is_outdated(review),
        # 0.1.0 stored these, and nothing else.
        "marks": review.marks or [_mark(turn) for turn in shown if turn["grade"]],
        "judged": shown,
        "accuracy": core.accuracy(judged.values()) if is_whole else None,
        "summary": summary if is_whole else None,
        "costliest": core.costliest(judged),
        "losing_turn": None if has_won else core.losing_turn(judged),
        "best_find": core.best_find(judged),
        "bid": bid and bid._asdict() | {"why": wording.explain_bid(bid)},
    }


def _mark(turn: dict[str, Any]) -> dict[str, Any]:
    chances = {"better_chance": turn["better_chance"] or turn["played_chance"]}
    return {name: turn[name] for name in ("index", "better", "played_chance")} | chances


def judgements(review: Review) -> dict[int, Judgement]:
    return core.with_put_offs(
        {row["index"]: Judgement(**row["judgement"]) for row in review.judged}
    )


def is_outdated(review: Review) -> bool:
    """0.1.0 stored only marks, and 0.2.0 no facts."""
    return sum("facts" in row["judgement"] for row in review.judged) < review.turns_done


def turn_view(part: Part, index: int, turn: Judgement) -> dict[str, Any]:
    record = part.result.record
    held = record["hands"][part.seat] + (record["kitty"] if part.is_landlord else [])
    for cards in record["history"][:index][index % len(record["hands"]) :: len(record["hands"])]:
        held = [card for card in held if card not in cards]
    hand, played = high_to_low(held), ranks_of(record["history"][index])
    return turn._asdict() | {
        "index": index,
        "is_own": is_own(part, index),
        "grade": core.grade(turn),
        "better": None if turn.better is None else pick(hand, turn.better),
        "better_as": turn.facts.get("better") or None,
        "missed_win": None if turn.missed_win is None else pick(hand, turn.missed_win),
        "why": wording.explain(turn, played, is_landlord=part.is_landlord),
    }


def bid_verdict(part: Part) -> BidVerdict | None:
    """It takes milliseconds, and each poll of a review asks for it."""
    key = f"bid-verdict:{bots.VERSION}:{part.result.slug}:{part.seat}"
    return cache.get_or_set(key, partial(_judge_bids, part), _KEEP_SECONDS)


def _judge_bids(part: Part) -> BidVerdict | None:
    bids = takewhile(lambda each: each[0].phase == "bidding", choices(part))
    return core.judge_bid(
        (deal, action)
        for deal, action in bids
        if turns.waiting_for(deal) == [part.seat] and len(deal.bids) not in part.result.auto_turns
    )


def choices(part: Part) -> Iterator[tuple[Deal, turns.Action]]:
    """Every seat's actions, each with the deal before it."""
    record = part.result.record
    before = next(records.replay(record))
    for _seat, action, after in records.steps(record):
        yield before, action
        before = after


def turn_at(part: Part, index: int) -> tuple[Deal, turns.Action]:
    """The play or pass at ``index`` of the history, and the deal before it."""
    return next(
        (deal, action)
        for deal, action in choices(part)
        if deal.phase == "playing" and len(deal.history) == index and action["type"] != "open_hand"
    )


def is_own(part: Part, index: int) -> bool:
    """False for a turn that the clock or auto-play made."""
    return len(part.result.record["bids"]) + index not in part.result.auto_turns
