"""The web API of rooms, for any game."""

from typing import Any

from ninja import Body, Router, Schema
from pydantic import BaseModel, ConfigDict, Field

from accounts.api import ACTIONS, REFUSALS, CallerRequest, IdempotencyKey
from cardsite.lobby import schemas
from cardsite.lobby.pages import reference
from cardsite.lobby.play import codes, rooms, snapshots
from cardsite.lobby.schemas import Ack, Snapshot

router = Router(tags=["Rooms"])


class NewRoom(Schema):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"game": "doudizhu", "options": {"turn_seconds": 60}}]}
    )

    game: str = Field(description="The game's name, such as `doudizhu` or `blackjack`.")
    options: dict[str, Any] = Field({}, description="Those that differ from the defaults.")


class AnyAction(BaseModel):  # Ninja's Schema would drop the extra fields.
    """An action as the room's socket takes it."""

    model_config = ConfigDict(
        extra="allow",
        json_schema_extra={"examples": [{"id": "a1", "type": "chat", "phrase": "hello"}]},
    )

    id: str = Field(description="New for each action. Sending an action again does it only once.")
    type: str = Field(description="What to do. The action's own fields go beside it.")


def perform(
    request: CallerRequest, code: str, frame: dict[str, Any], action_id: str
) -> dict[str, Any]:
    """Carries out an action for a route, and gives the caller's snapshot."""
    caller = request.auth
    table = codes.look_up(code, caller.user_id)
    outcome = rooms.perform_over_http(table.code, caller, frame, action_id)
    return snapshots.for_user(outcome.table, caller.user_id)


@router.post(
    "rooms",
    response={200: Snapshot, **REFUSALS},
    operation_id="OpenRoom",
    description=f"Opens a room, and seats the caller.\n\n{reference.options()}",
)
def open_room(request: CallerRequest, body: NewRoom, key: IdempotencyKey = "") -> dict[str, Any]:
    table = rooms.open_room(request.auth, body.game, body.options, key, over_http=True)
    return snapshots.for_user(table, request.auth.user_id)


@router.get("rooms/{code}", response={200: Snapshot, **REFUSALS}, operation_id="GetRoom")
def get_room(request: CallerRequest, code: str) -> dict[str, Any]:
    """The room, as the caller's seat or a spectator sees it."""
    return rooms.look(code, request.auth)


@router.post("rooms/{code}/join", response={200: Snapshot, **REFUSALS}, operation_id="JoinRoom")
def join_room(request: CallerRequest, code: str, key: IdempotencyKey = "") -> dict[str, Any]:
    """Takes a free seat. A caller who has one keeps it."""
    ACTIONS.spend(request.auth.user_id)
    return perform(request, code, {"type": "join"}, key)


@router.post(
    "rooms/{code}/actions",
    response={200: Ack, **REFUSALS},
    operation_id="Act",
    description=f"Takes any action that the socket takes.\n\n{reference.moves()}",
)
def act(request: CallerRequest, code: str, action: Body[AnyAction]) -> Ack:
    """For a program that has no socket."""
    ACTIONS.spend(request.auth.user_id)
    frame = action.model_dump()
    action_id = schemas.action_id(frame)
    table = codes.look_up(code, request.auth.user_id)
    outcome = rooms.perform_over_http(table.code, request.auth, frame, action_id)
    return Ack(id=action_id, version=outcome.version)
