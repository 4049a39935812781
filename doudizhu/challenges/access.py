"""Who may see the cards of a challenge's deal. Every way to them asks here."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from doudizhu.challenges.models import Attempt, Challenge, Deal
from doudizhu.challenges.schemas import MOST_DAYS
from doudizhu.models import Part, Result


def is_held(result: Result) -> bool:
    """Whether people have yet to play these cards, so that nobody may pass them on."""
    is_open = Q(challenge__closes_at=None) | Q(challenge__closes_at__gt=timezone.now())
    deals = Deal.objects.filter(is_open, hash=result.record["hash"])
    return not all(has_public_cards(deal.challenge) for deal in deals)


def may_see(user_id: int | None, deal: Deal) -> bool:
    """Those who have finished the deal may, and everybody once the challenge has closed."""
    challenge = deal.challenge
    if challenge.is_closed and challenge.kind == Challenge.Kind.RATED:
        return challenge.opener_id == (user_id or 0)
    if challenge.is_closed:
        return challenge.is_shown_to(user_id)
    return deal.attempts_by([user_id]).filter(score__isnull=False).exists()


def may_watch(user_id: int | None, result: Result) -> bool:
    """Whether a challenge opens this replay. The table that its cards came from stays private."""
    attempts = result.attempts.exclude(deal__challenge__source=result)
    attempt = attempts.select_related("deal__challenge").first()
    return attempt is not None and may_see(user_id, attempt.deal)


def has_public_cards(challenge: Challenge) -> bool:
    """Whether it was made from a deal that anybody could look up."""
    source = challenge.source
    return source is not None and (source.is_open or may_watch(None, source))


def challenge_url(result: Result, user_id: int | None) -> str:
    """The page of the challenge that a replay belongs to, for someone who is in it."""
    entered = Attempt.objects.filter(result=result, deal__challenge__entries__user=user_id or 0)
    attempt = entered.select_related("deal__challenge").first()
    return attempt.deal.challenge.get_absolute_url() if attempt else ""


def knew_cards(user_ids: list[int], attempt: Attempt) -> bool:
    """Whether one of the users had played the cards elsewhere, as at the table they came from."""
    source = attempt.deal.challenge.source
    if source is None or attempt.result_id == source.pk:
        return False
    # Others in the same event or challenge may have finished them earlier.
    period = source.finished_at - timedelta(days=MOST_DAYS + 1), attempt.ended_at or timezone.now()
    parts = Part.objects.filter(user__in=user_ids, result__finished_at__range=period)
    elsewhere = parts.exclude(result=attempt.result_id or 0)
    return elsewhere.filter(result__record__hash=attempt.deal.hash).exists()
