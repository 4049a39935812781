"""Finds an event by its code as someone typed it, and limits guesses."""

from cards_core import Refusal
from cardsite.lib.limits import Limit
from cardsite.lobby.play import codes
from doudizhu.events.models import Event

# A whole club may be typing from one address.
_WRONG_GUESSES = Limit("event-codes", 60, 60, "too_many_event_guesses")


def look_up(typed: str, user_id: int | None, address: str = "") -> Event:
    guesser = user_id or address
    event = Event.objects.filter(code=codes.tidy(typed)).first()
    if event is None:
        _WRONG_GUESSES.spend(guesser)
        raise Refusal("event_not_found")
    _WRONG_GUESSES.check(guesser)
    return event
