"""The web API of events."""

from typing import Annotated, Any

from django.http import HttpResponseBase
from ninja import Body, Path, Router

from accounts.api import REFUSALS, CallerRequest, IdempotencyKey
from cardsite.lib.addresses import public_url
from doudizhu.events import actions, organising
from doudizhu.events.models import Event
from doudizhu.events.overview import Overview
from doudizhu.events.pages import downloads
from doudizhu.events.schemas import EventView, NewEvent

router = Router(tags=["Dou Dizhu events"], exclude_unset=True)

_EVENT = {200: EventView, **REFUSALS}
# Those that take nothing but the event: each one's operation, and what it does.
_PLAIN_ACTIONS = {
    "join": ("JoinEvent", "Plays from the next round, or takes back a seat in this one."),
    "leave": ("LeaveEvent", "A bot plays the rest of the caller's round. They may join again."),
    "start": ("StartEvent", "The organiser starts the first round. The rest start by themselves."),
    "next-round": ("StartNextRound", "The organiser cuts the break between two rounds short."),
    "pause": ("PauseEvent", "The organiser stops every table and its clock."),
    "resume": ("ResumeEvent", "The organiser ends a pause. After ten minutes any player can."),
    "add-round": ("AddRound", "The organiser adds a round, up to 15 minutes after the last."),
    "last-round": ("MakeLastRound", "The organiser makes the current round the last."),
    "finish": ("FinishEvent", "The organiser ends the event now. Deals in play are void."),
}


@router.post("", response=_EVENT, operation_id="OpenEvent")
def open_event(
    request: CallerRequest, body: Body[NewEvent], key: IdempotencyKey = ""
) -> dict[str, Any]:
    """Opens an event. The caller is its organiser, and plays only after joining."""
    return _view(organising.open_event(request.auth, body, key), request)


@router.get("/{code}", response=_EVENT, operation_id="GetEvent")
def get_event(request: CallerRequest, code: str) -> dict[str, Any]:
    """The event, with the caller's table and the standings."""
    return _view(actions.find(code, request.auth.user_id), request)


def _add_route(action: str, operation: str, description: str) -> None:
    def act(request: CallerRequest, code: str, key: IdempotencyKey = "") -> dict[str, Any]:
        return _view(actions.perform(code, request.auth, action, key), request)

    router.post(
        f"/{{code}}/{action}",
        response=_EVENT,
        operation_id=operation,
        url_name=f"event-{action}",
        summary=action.replace("-", " ").title(),
        description=description,
    )(act)


for _action, _about in _PLAIN_ACTIONS.items():
    _add_route(_action, *_about)


@router.post("/{code}/players/{user_id}/remove", response=_EVENT, operation_id="RemoveFromEvent")
def remove_player(
    request: CallerRequest,
    code: str,
    user_id: Annotated[int, Path(ge=1, lt=2**63)],
    key: IdempotencyKey = "",
) -> dict[str, Any]:
    """The organiser removes a player for good. A bot plays the rest of their round."""
    return _view(actions.perform(code, request.auth, "remove", key, user_id=user_id), request)


@router.post("/{code}/tables/{room}/end", response=_EVENT, operation_id="EndTable")
def end_table(
    request: CallerRequest, code: str, room: str, key: IdempotencyKey = ""
) -> dict[str, Any]:
    """The organiser has bots play the rest of a table's round at once."""
    return _view(actions.perform(code, request.auth, "end-table", key, room=room), request)


@router.get(
    "/{code}/record", response={200: dict[str, Any], **REFUSALS}, operation_id="GetEventRecord"
)
def get_record(request: CallerRequest, code: str) -> HttpResponseBase:
    """A duplicate event's counted deals and its standings, as `cardsite verify` reads them."""
    user_id = request.auth.user_id
    return downloads.record_file(request, actions.find(code, user_id), user_id)


def _view(event: Event, request: CallerRequest) -> dict[str, Any]:
    seen = Overview(event, request.auth.user_id)
    return {
        "code": event.code,
        "url": public_url(event.get_absolute_url()),
        "name": event.name,
        "organiser_id": event.organiser_id,
        "status": event.status,
        "paused": event.paused_at is not None,
        "round": event.round,
        "rounds": event.rounds,
        "deals": event.deals,
        "duplicate": event.is_duplicate,
        "commitment": event.commitment or None,
        "options": event.options,
        "next_round_in": seen.next_round_in,
        "room": seen.own_table and seen.own_table.room,
        "tables": [
            {
                "number": table.number,
                "room": table.room,
                "players": [seat.name for seat in table.seats],
                "deals_played": table.deals_played,
            }
            for table in seen.tables
        ],
        "standings": [
            {
                "place": each.place,
                "user_id": each.user_id,
                "name": each.name,
                "score": each.score,
                **({"points": each.points} if event.is_duplicate else {}),
                "deals": each.deals,
                "missed": each.missed,
                "status": each.status,
            }
            for each in seen.standings
        ],
    }
