"""What a login, a deletion and a download do with a player's events."""

from accounts.relations import Moved, Section, Unlinked, declare
from doudizhu.events import members
from doudizhu.events.models import Entrant, Event

_EVENTS = Section("events", members.export)

declare(Event, "organiser", login=Moved(), deletion=Unlinked(), download=_EVENTS)
declare(
    Entrant,
    "user",
    login=members.move_guest,
    deletion=Unlinked(first=members.forget),
    download=_EVENTS,
)
