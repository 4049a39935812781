"""Settles a finished deal: its record, the totals and the ratings, in the move's transaction."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from cards_core.doudizhu import ratings, records
from cards_core.doudizhu.game import GameState
from cardsite.lib import sql
from cardsite.lib.leaderboards import whole
from cardsite.lobby.table import Table
from doudizhu.models import LandlordEdge, Part, Result, Standing

_ADD_TO_STANDING = """
    INSERT INTO doudizhu_standing AS standing (
        user_id, variant, rating, rated_deals, opponents, is_established,
        total, landlord_deals, landlord_wins, farmer_deals, farmer_wins
    )
    VALUES (%s, %s, %s, 0, '[]', FALSE, %s, %s, %s, %s, %s)
    ON CONFLICT (user_id, variant) DO UPDATE SET
        total = standing.total + excluded.total,
        landlord_deals = standing.landlord_deals + excluded.landlord_deals,
        landlord_wins = standing.landlord_wins + excluded.landlord_wins,
        farmer_deals = standing.farmer_deals + excluded.farmer_deals,
        farmer_wins = standing.farmer_wins + excluded.farmer_wins
"""


class Finished(NamedTuple):
    """All that is stored of a finished deal. It is fit for JSON, and its lists are by seat."""

    room_id: int
    number: int
    is_open: bool
    big_joker: str
    record: dict[str, Any]
    user_ids: list[int | None]
    bots: list[str]
    programs: list[bool]
    auto_turns: Sequence[int] = ()
    origin: Mapping[str, Any] | None = None
    is_challenge: bool = False

    @classmethod
    def at(cls, table: Table[GameState]) -> "Finished":
        assert table.state.deal is not None
        seats = [seat for _, seat in table.taken()]
        return cls(
            room_id=table.id,
            number=table.state.number,
            is_open=table.options["public"],
            big_joker=table.options["big_joker"],
            record=records.record_of(table.state.deal),
            user_ids=[seat.user_id for seat in seats],
            bots=[seat.bot or "" for seat in seats],
            programs=[seat.program for seat in seats],
            auto_turns=table.state.auto_turns,
            origin=table.state.origin,
            is_challenge=bool(table.reservation and table.reservation.kind == "challenge"),
        )


def is_rated(table: Table[GameState]) -> bool:
    """Never with given cards, which someone may know, nor in seats that nobody chose."""
    if table.options["hints"] or table.state.given or table.reservation:
        return False
    return all(seat and seat.user_id and not (seat.program or seat.guest) for seat in table.seats)


def settle(table: Table[GameState], finished: Finished) -> Result:
    rated = table.state.is_rated and _is_still_rated(table, finished.record["scores"])
    result, changes = _store(finished, rated=rated)
    if rated:
        table.step(None, {"type": "rate", "changes": changes})
    return result


def store(finished: Finished) -> Result:
    """For a deal that was held back."""
    return _store(finished, rated=False)[0]


def _store(finished: Finished, *, rated: bool) -> tuple[Result, list[list[int]]]:
    scores, landlord = finished.record["scores"], finished.record["landlord"]
    result = Result.objects.create(
        room_id=finished.room_id,
        number=finished.number,
        variant=records.variant_of(finished.record).name,
        landlord_won=scores[landlord] > 0,
        is_rated=rated,
        is_open=finished.is_open,
        big_joker=finished.big_joker,
        record=finished.record,
        auto_turns=list(finished.auto_turns),
        is_retry=bool(finished.origin),
    )
    parts = []
    for seat, score in enumerate(scores):
        part = Part(result=result, seat=seat, score=score, is_landlord=seat == landlord)
        part.user_id, part.bot = finished.user_ids[seat], finished.bots[seat]
        part.is_program = finished.programs[seat]
        parts.append(part)

    # This locks the standings, in id order, since a player's deals in two rooms may end at once.
    people = sorted((part.user_id, part.seat) for part in parts if part.user_id)
    # A winning turn could be retried over and over, and totals would show a challenge's score.
    if people and not (result.is_retry or finished.is_challenge):
        sql.run(*(_addition(user_id, result.variant, parts[seat]) for user_id, seat in people))
    changes = _rate(parts, result) if rated else []
    Part.objects.bulk_create(parts)
    return result, changes


def move_guest(guest: User, member: User) -> list[StrOrPromise]:
    """Gives a guest's deals to the member that they have logged in as. None of them was rated."""
    together = Part.objects.filter(user=member).values("result")
    parts = Part.objects.filter(user=guest).exclude(result__in=together)
    counted = parts.filter(result__is_retry=False).exclude(result__attempt__room__gt=0)
    counted = counted.order_by("result__variant")
    for part in counted.select_related("result").defer("result__record"):
        sql.run(_addition(member.pk, part.result.variant, part))
    parts.update(user=member)
    if not Part.objects.filter(user=guest).exists():
        return []
    return [_("Dou Dizhu deals that this account played in too were not moved.")]


def _is_still_rated(table: Table[GameState], scores: list[int]) -> bool:
    """A program that took a seat over in mid-deal can't win rating, nor undo a loss."""
    if any(seat.user_id is None for _, seat in table.taken()):
        return False
    return not any(seat.program and scores[index] > 0 for index, seat in table.taken())


def _addition(user_id: int, variant: str, part: Part) -> sql.Statement:
    """Counts a deal in a player's totals. Other tables wait while a deal is settled."""
    played = [1, int(part.score > 0)]
    by_role = [*played, 0, 0] if part.is_landlord else [0, 0, *played]
    return _ADD_TO_STANDING, [user_id, variant, ratings.START, part.score, *by_role]


def _rate(parts: list[Part], result: Result) -> list[list[int]]:
    """Returns each seat's new rating and its change, in whole points."""
    edge = LandlordEdge.objects.get_or_create(variant=result.variant)[0]
    rows = Standing.objects.filter(user__in=[p.user_id for p in parts], variant=result.variant)
    by_user: dict[int | None, Standing] = {each.user_id: each for each in rows}
    standings = [by_user[part.user_id] for part in parts]
    before = [standing.rating for standing in standings]
    landlord = result.record["landlord"]
    after, learned = ratings.rate(before, landlord, edge.points, landlord_won=result.landlord_won)
    _shift_edge(result.variant, learned - edge.points)
    changes = []
    for part, standing, rating in zip(parts, standings, after, strict=True):
        part.rating, part.rating_change = rating, whole(rating) - whole(standing.rating)
        changes.append([whole(rating), part.rating_change])
        _save_rating(standing, rating, [other.user_id for other in parts if other is not part])
    return changes


def _shift_edge(variant: str, points: float) -> None:
    """Skipped while another deal is shifting it, so that no table waits for another's commit.

    The edge is an estimate from many deals, and which are skipped doesn't depend on who won.
    """
    free = LandlordEdge.objects.select_for_update(skip_locked=True)
    if edge := free.filter(variant=variant).first():
        edge.points += points
        edge.save(force_update=True)


def _save_rating(standing: Standing, rating: float, opponents: list[int | None]) -> None:
    standing.rating, standing.rated_deals = rating, standing.rated_deals + 1
    met = list(dict.fromkeys([*standing.opponents, *opponents]))
    standing.opponents = met[: ratings.ESTABLISHED_OPPONENTS]
    has_met_enough = len(met) >= ratings.ESTABLISHED_OPPONENTS
    standing.is_established = has_met_enough and standing.rated_deals >= ratings.ESTABLISHED_DEALS
    standing.save(update_fields=["rating", "rated_deals", "opponents", "is_established"])
