"""An event as something to invite people to."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import registry
from accounts.friends import blocked_between
from accounts.logins import Caller
from accounts.models import User
from cards_core import Refusal
from cardsite.live import database
from doudizhu.events import actions, entries, overview
from doudizhu.events.models import Entrant, Event

_NAMES_SHOWN = 12


class EventInvitation(registry.InvitationKind):
    name = "event"

    def describe(self, target: str) -> registry.Offer:
        event = _event(target)
        names = [each.name for each in event.entrants.filter(status=Entrant.Status.IN)]
        return registry.Offer(
            title=_("a Dou Dizhu event"),
            details=[*filter(None, [event.name]), *overview.describe(event)],
            players=[*names[:_NAMES_SHOWN], "…"] if len(names) > _NAMES_SHOWN else names,
            watch_url=reverse("doudizhu:events:standings", args=[target]),
            note=_note(event),
            admits_guests=event.options["guests"],
        )

    def check_open(self, target: str) -> None:
        entries.require_room(_event(target))

    def admits(self, user: User, target: str) -> bool:
        event = _event(target)
        is_removed = event.entrants.filter(user=user, status=Entrant.Status.REMOVED).exists()
        return not is_removed and event.organiser_id not in blocked_between(user.pk)

    def url_for_member(self, user: User, target: str) -> str | None:
        event = Event.objects.filter(code=target).first()
        if event is None:
            return None
        entered = event.entrants.filter(user=user).exclude(status=Entrant.Status.REMOVED)
        is_member = event.organiser_id == user.pk or entered.exists()
        return event.get_absolute_url() if is_member else None

    def accept(self, request: HttpRequest, user: User, target: str) -> str:
        return actions.perform(target, Caller.of(user), "join", is_invited=True).get_absolute_url()

    def on_withdrawn(self, target: str) -> None:
        database.write_from_thread(Event.objects.filter(code=target).update, needs_invitation=True)


def _note(event: Event) -> str:
    if not event.is_playing:
        return ""
    if event.round < event.rounds:
        return _("Play has started. You will have a table from the next round.")
    return _("This is the last round. You will play only if the organiser adds one.")


def _event(code: str) -> Event:
    event = Event.objects.filter(code=code).first()
    if event is None:
        raise Refusal("event_not_found")
    return event
