"""A player's events: on their profile, in their data, and when their account changes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import guests, registry, signals
from accounts.friends import blocked_between
from accounts.models import User
from doudizhu.events import entries
from doudizhu.events.changes import change
from doudizhu.events.invitations import EventInvitation
from doudizhu.events.models import Entrant, Event

_ON_PROFILE = 20


def register() -> None:
    registry.invitation_kinds[EventInvitation.name] = EventInvitation()
    registry.profile_panels.append(
        registry.ProfilePanel("events/profile_panel.html", _panel, order=11)
    )
    signals.user_changed.connect(_on_change)
    signals.user_banned.connect(_on_ban)


def unfinished_events(user_id: int) -> QuerySet[Event]:
    entered = Entrant.objects.filter(user_id=user_id).exclude(status=Entrant.Status.REMOVED)
    own = Event.objects.filter(Q(organiser_id=user_id) | Q(pk__in=entered.values("event")))
    return own.exclude(status=Event.Status.FINISHED).order_by("-pk")


def _panel(request: HttpRequest, user: User) -> dict[str, Any]:
    """An event's address lets people in, so others see it once it is over, and never a club's."""
    placed = Entrant.objects.filter(
        user=user, place__isnull=False, event__status=Event.Status.FINISHED
    )
    if request.user != user:
        placed = placed.filter(event__has_parent=False)
    ranked = Count("event__entrants", filter=Q(event__entrants__place__isnull=False))
    context: dict[str, Any] = {
        "placings": placed.select_related("event").annotate(of=ranked).order_by("-pk")[:_ON_PROFILE]
    }
    if request.user == user:
        watched = Event.objects.filter(organiser=user, status=Event.Status.FINISHED, round__gt=0)
        watched = watched.exclude(pk__in=placed.values("event")).order_by("-pk")
        context["events"] = [*unfinished_events(user.pk)[:_ON_PROFILE], *watched[:_ON_PROFILE]]
    return context if any(context.values()) else {}


def export(user: User) -> dict[str, Any]:
    about = ("code", "name", "status", "rounds", "deals", "is_duplicate", "options", "opened_at")
    line = ("event__code", "event__name", "status", "place", "score", "points", "deals")
    return {
        "organised": Event.objects.filter(organiser=user).values(*about).iterator(),
        "entered": Entrant.objects.filter(user=user).values(*line).iterator(),
    }


def _on_change(user: User, **_: Any) -> None:
    Entrant.objects.filter(user=user, event__has_parent=False).update(username=user.username)


def _on_ban(user: User, **_: Any) -> None:
    _in_unfinished(user, partial(entries.withdraw, status=Entrant.Status.REMOVED))


def forget(user: User) -> None:
    _in_unfinished(user, partial(entries.withdraw, status=Entrant.Status.REMOVED))
    # A guest who is merely forgotten after a while has not asked to leave the standings.
    if not (user.is_active and guests.idle().filter(pk=user.pk).exists()):
        Entrant.objects.filter(user=user).update(username="")


def move_guest(guest: User, member: User) -> list[StrOrPromise]:
    def hand_over(event: Event, entrant: Entrant) -> None:
        is_kept = entries.hand_over(event, entrant, member)
        if is_kept and event.organiser_id in blocked_between(member.pk):
            entries.withdraw(event, entrant, Entrant.Status.REMOVED)

    _in_unfinished(guest, hand_over)
    left = Entrant.objects.filter(user=guest)
    left.exclude(event__in=Entrant.objects.filter(user=member).values("event")).update(user=member)
    _on_change(member)
    if left.update(user=None):  # Or the guest's deletion would take their name and place.
        return [_("Events that this account played in too were not moved.")]
    return []


def _in_unfinished(user: User, edit: Callable[[Event, Entrant], None]) -> None:
    def edit_own(event: Event) -> None:
        if entrant := event.entrants.filter(user=user).first():
            edit(event, entrant)

    entered = Entrant.objects.filter(user=user).exclude(event__status=Event.Status.FINISHED)
    for code in entered.order_by("event_id").values_list("event__code", flat=True):
        change(code, edit_own)
