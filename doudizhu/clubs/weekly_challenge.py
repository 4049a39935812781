"""A locked club's challenge of the week. Its first player opens it, and it counts as an evening."""

from datetime import datetime, time, timedelta

from django.utils import timezone

from cards_core import Refusal
from doudizhu.challenges import opening, standings
from doudizhu.clubs import results
from doudizhu.clubs.models import Club, Evening

DEALS = 6
_ASK_AGAIN_AFTER = timedelta(minutes=1)


def closing_time(club: Club) -> datetime:
    """The end of Sunday, on the club's clock."""
    today = timezone.localdate(timezone=club.zone)
    return datetime.combine(today + timedelta(days=7 - today.weekday()), time(), club.zone)


def current(club: Club) -> Evening | None:
    running = club.evenings.filter(
        state=Evening.State.OPEN, challenge__closes_at__gt=timezone.now()
    )
    return running.select_related("challenge").first()


def open_if_needed(club: Club, user_id: int) -> None:
    club.member(user_id)
    if current(club):
        return
    if not club.has_challenge:
        raise Refusal("no_club_challenge")
    closes_at = closing_time(club)
    challenge = opening.open_for_club(
        club.name,
        club.members_url,
        deals=DEALS,
        closes_at=closes_at,
        options=club.format["options"],
    )
    club.evenings.create(
        kind=Evening.Kind.CHALLENGE,
        state=Evening.State.OPEN,
        date=closes_at.date() - timedelta(days=1),
        challenge=challenge,
        due_at=closes_at,
    )


def follow(club: Club, evening: Evening) -> datetime | None:
    """Takes in the members' results once they are final. Gives the time at which to look again."""
    assert evening.challenge
    lines = standings.final(evening.challenge)
    if lines is None:
        return timezone.now() + _ASK_AGAIN_AFTER
    places = results.places_of(club, [line.user_id for line in lines])
    scores = [results.Score(places.get(line.user_id), line.percent or 0) for line in lines]
    results.store(club, evening, scores)
    evening.close()
    return None
