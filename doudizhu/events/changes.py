"""The one write path of an event. It locks the event first, and then any of its rooms."""

from collections.abc import Callable

from django.db import transaction

from accounts.sockets import notify
from doudizhu.events import rounds
from doudizhu.events.models import Event


def change(code: str, edit: Callable[[Event], None]) -> Event:
    """Edits the event, does all that follows from that and, after the commit, tells its people."""
    with transaction.atomic():
        # A move that finishes a deal holds its room, and must not have to wait for this lock.
        event = Event.objects.select_for_update(no_key=True).get(code=code)
        edit(event)
        rounds.settle(event)
        event.version += 1
        event.save()
        for user_id in {*event.organiser_ids, *event.entrants.values_list("user_id", flat=True)}:
            if user_id:
                notify(user_id, "event")
        return event
