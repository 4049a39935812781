"""Gives one user's entries to another who is the same person, and keeps each deal's first try."""

from contextlib import suppress
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from cards_core import Refusal
from cardsite.lobby import members
from cardsite.lobby.models import Room
from cardsite.lobby.play.changes import change
from cardsite.lobby.table import Table
from doudizhu.challenges import access, attempts, standings
from doudizhu.challenges.models import Attempt, Entry

KEPT_FIRST = _("Where you had played a challenge’s deal twice, your first try was kept.")


def hand_over(entries: QuerySet[Entry], new: User) -> bool:
    """Says whether any deal had been tried twice."""
    _lock_tables(entries, new)
    had_two_tries = False
    for entry in entries.select_related("challenge", "user"):
        old = entry.user
        assert old
        if own := Entry.objects.filter(challenge=entry.challenge, user=new).first():
            had_two_tries |= _drop_second_tries(entry, own)
            entry.attempts.update(entry=own)
            entry.delete()
        else:
            own, entry.user = entry, new
            entry.save(update_fields=["user"])
        for attempt in own.attempts.select_related("room", "deal__challenge"):
            if access.knew_cards([old.pk, new.pk], attempt):
                _take_out_of_field(attempt)
            if attempt.room and not attempt.room.closed_at:
                with suppress(Refusal):  # It has closed meanwhile.
                    change(attempt.room.code, "account", partial(_give_seat, old, new))
        standings.note_change(own.challenge, own.pk)
    return had_two_tries


def _lock_tables(entries: QuerySet[Entry], new: User) -> None:
    """A move that ends a deal locks its room and then the deal, so this must too."""
    tries = Attempt.objects.filter(
        entry__challenge__in=entries.values("challenge"),
        entry__user__in=[new.pk, *entries.values_list("user", flat=True).distinct()],
    )
    rooms = Room.objects.filter(pk__in=tries.values("room"), closed_at=None).order_by("pk")
    list(rooms.select_for_update(no_key=True).values_list("pk"))


def _drop_second_tries(*entries: Entry) -> bool:
    firsts: dict[int, Attempt] = {}
    tries = list(Attempt.objects.filter(entry__in=entries).order_by("started_at", "pk"))
    for attempt in tries:
        first = firsts.setdefault(attempt.deal_id, attempt)
        if first is attempt:
            continue
        # The first try was still to be finished when the second had shown all the cards.
        was_shown_at = attempt.ended_at if attempt.score is not None else None
        if was_shown_at and was_shown_at < (first.ended_at or timezone.now()):
            _take_out_of_field(first)
        _take_out_of_field(attempt)
        attempt.delete()
        if attempt.room:
            attempts.close_room(attempt.room.code, KEPT_FIRST)
    return len(tries) > len(firsts)


def _take_out_of_field(attempt: Attempt) -> None:
    locked = attempt.deal.challenge.deals.select_for_update().get(pk=attempt.deal_id)
    attempts.count_in_field(attempt, locked, -1)
    attempt.is_counted = False
    attempt.save(update_fields=["is_counted"])


def _give_seat(old: User, new: User, table: Table[object]) -> None:
    if table.member(old.pk):
        members.hand_over(table, old, new)
