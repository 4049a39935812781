"""Ends a player's try at a deal, in the transaction of its last move or of its room's closing."""

from contextlib import suppress
from typing import Any

from django.utils import timezone
from django_stubs_ext import StrOrPromise

from cards_core import Refusal
from cards_core.doudizhu.game import GameState
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import notices, seating
from cardsite.lobby.table import Table
from doudizhu.challenges import ratings, standings
from doudizhu.challenges.models import Attempt, Challenge, Deal
from doudizhu.models import Result


def on_deal_finished(table: Table[GameState], result: Result | None, **_: Any) -> None:
    if result is None or (attempt := _in_play_at(table)) is None:
        return
    challenge = attempt.deal.challenge
    attempt.is_program |= table.occupant(challenge.seat).program
    # A room that 0.2.0 opened has auto-play.
    was_played_out = table.state.origin and result.parts.get(seat=challenge.seat).had_stand_in
    end(attempt, None if was_played_out or challenge.closed_since(attempt.started_at) else result)


def on_table_closing(table: Table[GameState], **_: Any) -> None:
    """The deal is given up, unless no card of it has been shown."""
    if attempt := _in_play_at(table):
        if table.state.deal is None:
            attempt.delete()
        else:
            end(attempt, None)


def end(attempt: Attempt, result: Result | None) -> None:
    """With no result, the deal is given up."""
    challenge = attempt.deal.challenge
    # Locked first, so that a deal that ends as its par arrives is rated once.
    attempt.deal = deal = challenge.deals.select_for_update().get(pk=attempt.deal_id)
    attempt.ended_at, attempt.result = timezone.now(), result
    attempt.score = result.record["scores"][challenge.seat] if result else None
    if attempt.is_program and challenge.kind != Challenge.Kind.FRIENDS:
        attempt.is_counted = False
    attempt.save()
    count_in_field(attempt, deal, 1)
    ratings.rate_if_known(attempt)
    if challenge.kind == Challenge.Kind.RATED:
        challenge.closes_at = attempt.ended_at
        challenge.save(update_fields=["closes_at"])
    elif attempt.is_counted:
        standings.note_change(challenge, attempt.entry_id)


def count_in_field(attempt: Attempt, locked: Deal, times: int) -> None:
    if attempt.is_counted and attempt.score is not None:
        score = str(attempt.score)
        locked.counts[score] = locked.counts.get(score, 0) + times
        locked.save(update_fields=["counts"])


def close_room(code: str, why: StrOrPromise) -> None:
    def close(table: Table[GameState]) -> None:
        notices.tell(table, table.members(), "challenge_over", why)
        seating.close(table)

    with suppress(Refusal):  # It has closed already.
        change(code, "close", close)


def _in_play_at(table: Table[GameState]) -> Attempt | None:
    if not (table.state.origin or (table.reservation and table.reservation.kind == "challenge")):
        return None
    in_play = Attempt.objects.filter(room=table.id, ended_at=None)
    return in_play.select_related("entry", "deal__challenge").first()
