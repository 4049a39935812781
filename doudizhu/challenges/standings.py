"""A challenge's standings.

Each deal that ends changes everybody's percentage. So the lines that are shown are worked out
afresh from the deals' counts, and the stored percentages only choose which lines those are.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from cards_core.competition import field
from cards_core.competition.standings import places
from cardsite.lobby.bots import LEVELS
from doudizhu.challenges.models import Attempt, BotPlay, Challenge, Deal, Entry

LEADERS = 100
RANKED_WITHIN = timedelta(seconds=30)


class Total(NamedTuple):
    played: int
    # None until the bots have played one of their deals.
    percent: float | None
    is_program: bool


class Line(NamedTuple):
    place: int
    entry_id: int
    user_id: int | None
    name: str
    is_guest: bool
    played: int
    percent: float | None
    is_program: bool


def ranked(challenge: Challenge) -> QuerySet[Entry]:
    return challenge.entries.filter(percent__isnull=False)


def leaders(challenge: Challenge, user_id: int | None, count: int = LEADERS) -> list[Line]:
    """The best, and then the user's own line if it is further down."""
    top = _lines(challenge, ranked(challenge).order_by("-percent", "pk")[:count])
    if len(top) < count or not user_id or any(line.user_id == user_id for line in top):
        return top
    for own in _lines(challenge, ranked(challenge).filter(user=user_id)):
        ahead = ranked(challenge).filter(percent__gt=own.percent or 0).exclude(pk=own.entry_id)
        top.append(own._replace(place=ahead.count() + 1))
    return top


def among(challenge: Challenge, user_ids: Collection[int]) -> list[Line]:
    return _lines(challenge, ranked(challenge).filter(user__in=user_ids).order_by("pk"))


def with_bots(lines: Iterable[Line], deals: Collection[Deal]) -> list[Line]:
    """Adds the bots where they stand over the deals that have been played. They have place 0."""
    played = [deal for deal in deals if len(deal.bot_scores) == len(LEVELS)]
    bots = []
    for level, bot in reversed(LEVELS.items()) if played else ():
        percents = [field.percent(deal.bot_scores[level], deal.field) for deal in played]
        total = Total(len(played), field.mean(percents, len(played)), is_program=False)
        bots.append(Line(0, 0, None, str(bot.bot_name), False, *total))
    return sorted([*lines, *bots], key=lambda line: -(line.percent or 0))


def final(challenge: Challenge) -> list[Line] | None:
    """Everybody's line, or None while one could still change."""
    return _lines(challenge, ranked(challenge).order_by("pk")) if is_final(challenge) else None


def is_final(challenge: Challenge) -> bool:
    is_settled = Challenge.objects.filter(pk=challenge.pk, due_at=None).exists()
    to_come = BotPlay.objects.filter(deal__challenge=challenge, due_at__isnull=False)
    return challenge.is_closed and is_settled and not to_come.exists()


def _mean(challenge: Challenge, percents: Iterable[float | None]) -> float | None:
    """Over the deals so far, and over all of them once the challenge has closed."""
    known = [percent for percent in percents if percent is not None]
    deals = challenge.deal_count if challenge.is_closed else len(known)
    return field.mean(known, deals) if known else None


def totals(challenge: Challenge, entry_ids: Collection[int]) -> dict[int, Total]:
    """Of those of the entries that have ended a deal that counts. Any other deal is 0%."""
    deals = {deal.pk: deal for deal in challenge.deals.defer("given")}

    @cache
    def percent(deal_id: int, score: int | None) -> float | None:
        return deals[deal_id].percent(score, is_counted=True)

    by_entry = defaultdict(list)
    ended = Attempt.objects.filter(entry__in=entry_ids, ended_at__isnull=False)
    for row in ended.values_list("entry", "deal", "score", "is_counted", "is_program", named=True):
        by_entry[row.entry].append(row)
    return {
        entry_id: Total(
            len(counted),
            _mean(
                challenge, (percent(row.deal, row.score) if row.is_counted else 0 for row in rows)
            ),
            any(row.is_program for row in counted),
        )
        for entry_id, rows in by_entry.items()
        if (counted := [row for row in rows if row.is_counted])
    }


def note_change(challenge: Challenge, entry_id: int | None = None) -> None:
    """Stores one player's percentage at once, and has everybody's stored soon."""
    if entry_id:
        total = totals(challenge, [entry_id]).get(entry_id)
        Entry.objects.filter(pk=entry_id).update(percent=total and (total.percent or 0))
    soon = timezone.now() + (timedelta() if challenge.is_closed else RANKED_WITHIN)
    later = Challenge.objects.filter(Q(due_at=None) | Q(due_at__gt=soon), pk=challenge.pk)
    later.update(due_at=soon)


def shown_name(challenge: Challenge, user_id: int | None, name: str | None) -> str:
    """The caller leaves out a banned player's ``name`` too."""
    return challenge.club_names.get(user_id or 0, name) if name else _("Deleted player")


def _lines(challenge: Challenge, entries: QuerySet[Entry]) -> list[Line]:
    columns = "pk", "user", "user__username", "user__is_active", "user__is_guest"
    who = {
        pk: (user_id, shown_name(challenge, user_id, name if is_active else None), bool(is_guest))
        for pk, user_id, name, is_active, is_guest in entries.values_list(*columns)
    }
    by_entry = totals(challenge, who)
    merits = {pk: by_entry[pk].percent or 0 for pk in who if pk in by_entry}
    return [Line(place, pk, *who[pk], *by_entry[pk]) for pk, place in places(merits).items()]
