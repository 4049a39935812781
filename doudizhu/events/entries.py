"""Coming into a locked event and going from it."""

from typing import Any

from accounts.friends import blocked_between
from accounts.logins import Caller
from accounts.models import User
from cards_core import Refusal
from cardsite.lobby.play import actions
from cardsite.lobby.seats import seating
from cardsite.lobby.table import Table
from doudizhu.events import tables
from doudizhu.events.models import Entrant, Event

FEWEST_PLAYERS = 3
MOST_PLAYERS = 60


def fewest(event: Event) -> int:
    return min(FEWEST_PLAYERS, event.seats)


def require_unfinished(event: Event) -> None:
    if event.is_finished:
        raise Refusal("event_finished")


def require_room(event: Event) -> None:
    """Someone who has played and left keeps their place, as they may come back."""
    require_unfinished(event)
    if event.entrants.exclude(status=Entrant.Status.REMOVED).count() >= MOST_PLAYERS:
        raise Refusal("event_full", limit=MOST_PLAYERS)


def join(event: Event, caller: Caller, *, is_invited: bool = False) -> None:
    """A newcomer plays from the next round. Someone who has a seat in this one gets it back."""
    require_unfinished(event)
    entrant = event.entrants.filter(user_id=caller.user_id).first()
    if entrant is None:
        is_known = is_invited or event.parent or caller.user_id == event.organiser_id
        if event.needs_invitation and not is_known:
            raise Refusal("event_needs_invitation")
        name = _admit(event, caller)
        require_room(event)
        event.entrants.create(user_id=caller.user_id, username=name)
        return
    if event.parent:
        event.parent.admit(caller.user_id)
    if entrant.is_removed:
        raise Refusal("removed_from_event")
    event.entrants.filter(pk=entrant.pk).update(status=Entrant.Status.IN)
    if table := tables.table_of(event, entrant):
        tables.edit_room(table, lambda room: actions.act(caller, {"type": "join"}, False, room))


def leave(event: Event, caller: Caller) -> None:
    require_unfinished(event)
    if entrant := event.entrants.filter(user_id=caller.user_id, status=Entrant.Status.IN).first():
        withdraw(event, entrant, Entrant.Status.LEFT)


def withdraw(event: Event, entrant: Entrant, status: Entrant.Status) -> None:
    """A bot plays out their round, which counts. They are not seated again."""

    def leave_seat(room: Table[Any]) -> None:
        if person := room.member(entrant.user_id):
            seating.leave(room, person)
        if status == Entrant.Status.REMOVED and entrant.user_id:
            room.removed.append(entrant.user_id)

    if table := tables.table_of(event, entrant):
        tables.edit_room(table, leave_seat)
    if status == Entrant.Status.LEFT and not entrant.was_seated:
        entrant.delete()
    else:
        event.entrants.filter(pk=entrant.pk).update(status=status)


def hand_over(event: Event, entrant: Entrant, user: User) -> bool:
    """Gives the user an entry and its seat. False if they play on in an entry of their own.

    Two entries become one, unless they sat in the same round. Then the one that is in, with a
    table and with more deals plays on, and the other leaves with its score.
    """
    own = event.entrants.filter(user=user).first()
    if own and own.is_removed:
        withdraw(event, entrant, Entrant.Status.REMOVED)
        return False
    if own and not _absorb(event, entrant, own):
        kept = max(entrant, own, key=lambda e: (e.is_in, bool(tables.table_of(event, e)), e.deals))
        if kept == own:
            if entrant.is_in:
                withdraw(event, entrant, Entrant.Status.LEFT)
            return False
        withdraw(event, own, Entrant.Status.LEFT)
        event.entrants.filter(user=user).update(user=None)
        if table := tables.table_of(event, own):
            tables.edit_room(table, lambda room: tables.disown(room, user.pk))
    old = entrant.user
    entrant.user, entrant.username = user, entrant.username if event.has_parent else user.username
    entrant.save(update_fields=["user", "username", "status", "was_seated"])
    if old and (table := tables.table_of(event, entrant)):
        tables.edit_room(table, lambda room: tables.hand_over(room, old, user, entrant.username))
    return True


def _absorb(event: Event, kept: Entrant, other: Entrant) -> bool:
    """Gives ``kept`` the other's rounds, and deletes the other. False if they shared one."""
    seated = list(event.tables.all())
    others = [table for table in seated if other.pk in table.lineup]
    own_rounds = {table.round for table in seated if kept.pk in table.lineup}
    if kept.is_removed or any(table.round in own_rounds for table in others):
        return False
    for table in others:
        table.lineup = [kept.pk if each == other.pk else each for each in table.lineup]
        table.save(update_fields=["lineup"])
    kept.status = other.status if other.is_in else kept.status
    kept.was_seated = kept.was_seated or other.was_seated
    other.delete()
    event.totals, event.summed_rounds = [], 0
    return True


def _admit(event: Event, caller: Caller) -> str:
    """The name that the caller plays under, or a refusal."""
    if event.parent:
        return event.parent.admit(caller.user_id)
    if event.organiser_id in blocked_between(caller.user_id):
        raise Refusal("event_not_open_to_you")
    if caller.is_guest and not event.options["guests"] and caller.user_id != event.organiser_id:
        raise Refusal("event_for_members")
    return caller.name
