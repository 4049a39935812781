"""Opens challenges: a day's, a rated deal, one for friends or a club, and "Play these cards"."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db import IntegrityError
from django.utils import timezone

from cards_core import Refusal
from cards_core.competition import duplicate
from cards_core.doudizhu import VARIANTS, bots, fairness
from cardsite.lib.limits import Limit
from cardsite.lib.site_settings import site
from cardsite.live import database, receipts
from cardsite.lobby import schemas
from cardsite.lobby.play import codes
from doudizhu.challenges import access, attempts, par
from doudizhu.challenges.models import Attempt, Challenge, Deal
from doudizhu.challenges.schemas import NewChallenge
from doudizhu.models import Part, Result
from doudizhu.options import Options

DAILY_DEALS = 6
#: What every challenge's rooms have, whatever was asked for.
FIXED_OPTIONS = {
    "turn_seconds": None,
    "hints": False,
    "spectators": False,
    "public": False,
    "match_deals": None,
}

_SITE_OPTIONS = {"counter": True}
_SAME_CARDS_DAYS = 7
_OPENINGS = Limit("open-challenge", 60, 3600, "too_many_challenges")


def open_for_friends(user_id: int, asked: NewChallenge, key: str = "") -> Challenge:
    options = _room_options(asked.options)
    _OPENINGS.spend(user_id)

    def create() -> str:
        closes_at = timezone.now() + timedelta(days=asked.days)
        challenge = _create(_fresh(asked.deals, options), options, closes_at, opener_id=user_id)
        challenge.entries.create(user_id=user_id)
        return challenge.code

    code = receipts.once("challenge", user_id, key, asked, create)
    if opened := Challenge.objects.filter(code=code).first():
        return opened
    raise Refusal("challenge_not_found")  # A retry, after it was withdrawn.


def open_for_club(
    name: str, url: str, *, deals: int, closes_at: datetime, options: Mapping[str, Any]
) -> Challenge:
    options = _room_options(options)
    return _create(_fresh(deals, options), options, closes_at, name=name, home_url=url)


def open_same_cards(part: Part) -> Challenge:
    """A challenge of one finished deal, in which that deal is its player's try."""
    result, record = part.result, part.result.record
    own = Challenge.objects.filter(source=result, seat=part.seat, closes_at__gt=timezone.now())
    if earlier := own.first():
        return earlier
    if access.is_held(result):
        raise Refusal("cards_held")
    _OPENINGS.spend(part.user_id)
    challenge = _create(
        [given_of(record)],
        _room_options(options_of(result)),
        timezone.now() + timedelta(days=_SAME_CARDS_DAYS),
        opener_id=part.user_id,
        source=result,
        seat=part.seat,
    )
    original = Attempt.objects.create(
        entry=challenge.entries.create(user_id=part.user_id),
        deal=challenge.deals.get(),
        is_counted=not (result.is_retry or part.had_stand_in),
        is_program=part.is_program,
    )
    par.request(original.deal)
    attempts.end(original, result)
    players = result.parts.exclude(user=None).values("user")
    shared = Result.objects.filter(is_shared=True, parts__user__in=players)
    shared.filter(record__hash=record["hash"]).update(is_open=False, is_shared=False)
    return challenge


def given_of(record: Mapping[str, Any]) -> dict[str, Any]:
    """What deals a record's cards again."""
    given = {name: record[name] for name in ("secret", "values", "redeals")}
    return given | {"first": record["bids"][0]["seat"]}


def options_of(result: Result) -> dict[str, Any]:
    """Those of a room that plays a result's cards again."""
    switches = ("doubling", "landlord_double", "open_hand")
    return {
        "variant": result.variant,
        "bidding": result.record["bidding"],
        "big_joker": result.big_joker,
        "counter": True,
        **{name: result.record.get(name, False) for name in switches},
    }


def today() -> Challenge:
    """After a change of time zone, the day that is open runs to the end that it was given."""
    latest = Challenge.objects.filter(day__isnull=False).order_by("-day").first()
    if latest and not latest.is_closed:
        return latest
    if latest and latest.day and latest.day >= site.today():
        return _of_day(latest.day + timedelta(days=1))
    return _of_day(site.today())


def yesterday() -> Challenge:
    """It is made now if nobody looked at it then."""
    day = today().day
    assert day
    return _of_day(day - timedelta(days=1), closes_by=timezone.now())


def next_rated(user_id: int) -> Challenge:
    """The user's rated deal that is still open, or a fresh one."""
    own = Challenge.objects.filter(opener=user_id, kind=Challenge.Kind.RATED)
    last = own.order_by("-pk").first()
    if last and not last.is_closed:
        return last
    options = _room_options(_SITE_OPTIONS)
    after = last.deals.get().given["first"] + 1 if last else 0
    deals = _fresh(1, options, after=after)
    return _create(deals, options, None, kind=Challenge.Kind.RATED, opener_id=user_id)


def new_secret() -> str:
    return secrets.token_hex(32)


def _of_day(day: date, closes_by: datetime | None = None) -> Challenge:
    if found := Challenge.objects.filter(day=day).first():
        return found
    midnight = datetime.combine(day + timedelta(days=1), time(), site.time_zone)
    options = _room_options(_SITE_OPTIONS)
    deals, closes_at = _fresh(DAILY_DEALS, options), min(midnight, closes_by or midnight)
    try:
        return database.write_from_thread(
            _create, deals, options, closes_at, kind=Challenge.Kind.DAILY, day=day
        )
    except IntegrityError:  # Another request was first.
        return Challenge.objects.get(day=day)


def _room_options(asked: Mapping[str, Any]) -> dict[str, Any]:
    return schemas.parse(Options, asked).model_dump() | FIXED_OPTIONS


def _fresh(count: int, options: Mapping[str, Any], after: int = 0) -> list[dict[str, Any]]:
    seats = VARIANTS[options["variant"]].seats
    return [
        {"secret": new_secret(), "first": duplicate.first_bidder(after + number, seats)}
        for number in range(1, count + 1)
    ]


def _create(
    deals: Sequence[Mapping[str, Any]],
    options: Mapping[str, Any],
    closes_at: datetime | None,
    kind: str = Challenge.Kind.FRIENDS,
    **fields: Any,
) -> Challenge:
    challenge = Challenge.objects.create(
        code=codes.new(),
        kind=kind,
        options=options,
        deal_count=len(deals),
        bots_version=bots.VERSION,
        closes_at=closes_at,
        due_at=closes_at,
        **fields,
    )
    Deal.objects.bulk_create(
        Deal(challenge=challenge, number=n, given=given, hash=fairness.commitment(given["secret"]))
        for n, given in enumerate(deals, start=1)
    )
    return challenge
