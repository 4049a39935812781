"""Who else has played a deal, and two plays of it side by side."""

from collections.abc import Collection
from itertools import takewhile, zip_longest
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from cards_core import Refusal
from cards_core.doudizhu import records
from cards_core.doudizhu.deal import Cards, ranks_of
from cards_core.doudizhu.records import Record
from cardsite.lobby.bots import LEVELS
from doudizhu.challenges.models import Attempt, Deal
from doudizhu.challenges.standings import shown_name


class Player(NamedTuple):
    """A person or a bot that has finished a deal."""

    # A bot's level, or the id of a person's attempt.
    key: str
    name: str
    score: int
    percent: float | None


class Turn(NamedTuple):
    seat: int
    who: str
    words: str
    cards: Cards
    wild: str | None
    # What two turns share if they are alike, whatever their suits.
    meaning: tuple[object, ...]


class Play(NamedTuple):
    player: Player
    record: Record
    # Empty for a bot, and for the table that the cards came from.
    replay_url: str


def people(deal: Deal, user_id: int | None, friends: Collection[int], most: int) -> list[Player]:
    """Some of the others in the field: the user's friends first, and then the best."""
    of_friends, best = deal.attempts_by(friends), deal.attempts.order_by("-score")
    chosen = [
        attempt
        for attempts in (of_friends, best)
        for attempt in _finished(attempts).filter(is_counted=True)[: most + 1]
    ]
    others = [each for each in dict.fromkeys(chosen) if each.entry.user_id != (user_id or 0)]
    return [_person(attempt, deal) for attempt in others[:most]]


def bots(deal: Deal) -> list[Player]:
    """The strongest first."""
    return [
        Player(level, str(bot.bot_name), score, deal.percent(score, is_counted=True))
        for level, bot in reversed(LEVELS.items())
        if (score := deal.bot_scores.get(level)) is not None
    ]


def find_play(deal: Deal, key: str) -> Play:
    for bot in bots(deal):
        if bot.key == key:
            return Play(bot, deal.bot_plays.get(level=key).record or {}, "")
    is_id = key.isascii() and key.isdecimal() and len(key) < 19
    attempt = _finished(deal.attempts.all()).filter(pk=key).first() if is_id else None
    if attempt is None or attempt.result is None:
        raise Refusal("not_found")
    is_original = attempt.result_id == deal.challenge.source_id
    url = "" if is_original else attempt.result.get_absolute_url()
    return Play(_person(attempt, deal), attempt.result.record, url)


def side_by_side(left: Play, right: Play, seat: int) -> dict[str, Any]:
    """The turns that two plays share, and then each one's from the turn at which they part."""
    pairs = list(zip_longest(_turns(left.record, seat), _turns(right.record, seat)))
    has_same_cards = left.record["redeals"] == right.record["redeals"]
    shared = list(takewhile(_are_alike, pairs)) if has_same_cards else []
    return {
        "plays": [left, right],
        "has_same_cards": has_same_cards,
        "shared": [turn for turn, _same in shared],
        "parted": pairs[len(shared) :],
    }


def hands(record: Record, seat: int) -> list[tuple[str, Cards]]:
    seats = len(record["hands"])
    in_turn = [(seat + step) % seats for step in range(seats)]
    dealt = [(_seat_name(each, seat, seats), record["hands"][each]) for each in in_turn]
    return [*dealt, (_("Kitty"), record["kitty"])]


def _finished(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    return attempts.filter(score__isnull=False).select_related("entry__user")


def _person(attempt: Attempt, deal: Deal) -> Player:
    assert attempt.score is not None
    user = attempt.entry.user
    name = shown_name(
        deal.challenge, attempt.entry.user_id, user.username if user and user.is_active else None
    )
    percent = deal.percent(attempt.score, is_counted=attempt.is_counted)
    return Player(str(attempt.pk), name, attempt.score, percent)


def _are_alike(pair: tuple[Turn | None, Turn | None]) -> bool:
    left, right = pair
    return left is not None and right is not None and left.meaning == right.meaning


def _turns(record: Record, seat: int) -> list[Turn]:
    words = {
        "bid": pgettext("bidding, past", "Bid %(points)s"),
        "call": pgettext("bidding, past", "Called"),
        "rob": pgettext("bidding, past", "Robbed"),
        "double": pgettext("bidding, past", "Doubled"),
        "redouble": pgettext("bidding, past", "Doubled"),
        "open_hand": _("Open hand"),
        "play": "",
    }
    passes = {
        "bidding": pgettext("bidding, past", "Passed"),
        "doubling": _("No double"),
        "playing": pgettext("a turn", "Pass"),
    }
    turns, phase = [], "bidding"
    for actor, action, after in records.steps(record):
        kind, cards = action["type"], action.get("cards", ())
        meaning = actor, kind, action.get("points"), ranks_of(cards), action.get("as")
        who = _seat_name(actor, seat, len(record["hands"]))
        said = passes[phase] if kind == "pass" else words[kind] % action
        turns.append(Turn(actor, who, said, cards, record.get("wild"), meaning))
        phase = after.phase
    return turns


def _seat_name(seat: int, own: int, seats: int) -> str:
    """Play runs anticlockwise, so the next seat is on the right."""
    steps = (seat - own) % seats
    if steps == 0:
        return pgettext("seat", "Player")
    if 2 * steps == seats:
        return pgettext("seat", "Across")
    return pgettext("seat", "Right") if steps == 1 else pgettext("seat", "Left")
