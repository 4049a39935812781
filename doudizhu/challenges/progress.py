"""How far one player has got in a challenge, and through the days."""

from datetime import timedelta
from functools import cached_property

from cards_core.competition import duplicate, field
from cardsite.lib.site_settings import site
from doudizhu.challenges.models import Attempt, Challenge, Deal, Entry


class Progress:
    def __init__(self, challenge: Challenge, user_id: int | None) -> None:
        self.challenge = challenge
        # Read before the deals, whose counts then hold each score.
        own = Attempt.objects.filter(entry__challenge=challenge, entry__user=user_id or 0)
        by_deal = {
            each.deal_id: each for each in own.select_related("room").defer("room__document")
        }
        self.deals: list[tuple[Deal, Attempt | None]] = []
        for deal in challenge.deals.defer("given"):
            if attempt := by_deal.get(deal.pk):
                attempt.deal = deal
            self.deals.append((deal, attempt))
        self.attempts = [attempt for _deal, attempt in self.deals if attempt]
        self.ended = [attempt for attempt in self.attempts if attempt.ended_at]

    @cached_property
    def in_play(self) -> Attempt | None:
        unfinished = (each for each in self.attempts if not each.ended_at)
        return next((a for a in unfinished if not self.challenge.closed_since(a.started_at)), None)

    @property
    def next_deal(self) -> Deal | None:
        if self.in_play:
            return self.in_play.deal
        return next((deal for deal, attempt in self.deals if attempt is None), None)

    @property
    def percent(self) -> float | None:
        """As in the standings, but with the deals that are no part of the field too."""
        known = [percent for each in self.ended if (percent := each.percent) is not None]
        is_cut_off = any(self.challenge.closed_since(each.started_at) for each in self.ended)
        deals = self.challenge.deal_count if is_cut_off else len(known)
        return field.mean(known, deals) if known else None

    @property
    def awaits_bots(self) -> bool:
        return any(attempt.percent is None for attempt in self.ended)

    @property
    def is_outside_field(self) -> bool:
        return any(not attempt.is_counted for attempt in self.attempts)

    @property
    def commitment(self) -> str:
        return duplicate.commitment([[deal.hash for deal, _attempt in self.deals]])


def streak(user_id: int | None) -> int:
    """The days in a row on which the user played, up to today or yesterday."""
    played = Entry.objects.filter(user=user_id or 0, percent__isnull=False)
    days = set(played.filter(challenge__day__isnull=False).values_list("challenge__day", flat=True))
    last = site.today() if site.today() in days else site.today() - timedelta(days=1)
    count = 0
    while last - timedelta(days=count) in days:
        count += 1
    return count
