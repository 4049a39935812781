"""What clients may send to any room, and the shape of what they get. Games extend these."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cards_core import Refusal
from cards_core.levels import Level
from cardsite import errors
from cardsite.lobby.phrases import PHRASES

M = TypeVar("M", bound=BaseModel)

MAX_ID_LENGTH = 64
SeatNumber = Annotated[int, Field(ge=0, le=6)]


class RoomOptions(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    turn_seconds: Annotated[int, Field(ge=5, le=300)] | None = Field(
        30, description="The length of a turn; null for no clock."
    )
    public: bool = Field(False, description="Whether the lobby lists the room.")
    spectators: bool = Field(True, description="Whether people without a seat may watch.")
    guests: bool = Field(True, description="Whether guests may join.")


class TurnOptions(RoomOptions):
    rotation: Literal["turns", "loser", "host"] = Field(
        "turns", description="Who makes way for someone on the bench."
    )


class Action(BaseModel):
    """An action's type and fields. Its ``id`` travels beside it."""

    model_config = ConfigDict(strict=True, frozen=True)

    type: str


class Join(Action):
    # Whether to wait on the bench if every seat is taken.
    bench: bool = False


class SetOptions(Action):
    options: dict[str, Any]


class Remove(Action):
    seat: SeatNumber | None = None
    user_id: int | None = None


class Switch(Action):
    on: bool = True


class Swap(Action):
    seat: SeatNumber
    user_id: int


class AddBot(Action):
    level: Level = "normal"
    seat: SeatNumber | None = None


class Move(Action):
    """A move in a turn-based game. Its other fields become the step that the rules apply."""

    turn: int


class Chat(Action):
    text: str = ""
    phrase: Literal[tuple(PHRASES)] | None = None  # type: ignore[valid-type]


class Report(Action):
    line: Annotated[int, Field(ge=0, lt=2**63)]


class SeatView(BaseModel):
    name: str = Field(description="The person's name, or a bot's in English.")
    user_id: int | None = Field(description="Null for a bot.")
    bot: str | None = Field(description="A bot's level; null for a person.")
    program: bool = Field(description="Whether it is played through an API token.")
    online: bool = Field(description="Whether its player is connected.")
    ready: bool = Field(description="Whether its player is ready for the next game.")
    auto: bool = Field(description="Whether a bot moves for this person.")
    timeouts: int = Field(description="How many times in a row its clock has run out.")
    left: bool = Field(description="Its player has gone, but the game still needs the seat.")
    total: int = Field(description="The sum of their scores in this room.")
    bot_number: int | None = Field(description="Tells a room's bots apart; null for a person.")
    guest: bool = Field(description="Whether its player has no account.")
    avatar: str = Field(description="The name of its player's picture.")
    sits_out: bool = Field(description="Whether its player has asked to sit out.")
    away: bool = Field(description="Its player's time ran out, or they are offline for a minute.")
    waits_for_match: bool = Field(description="On the bench: they came after the match began.")
    fast_bots: bool = Field(description="Whether its player has asked for fast bots.")


class NoticeView(BaseModel):
    code: str = Field(description="What was done, such as `timeout`, `benched` or `closed`.")
    text: dict[str, str] = Field(description="What and why, by language: `en` and `zh-hans`.")


class SheetRowView(BaseModel):
    name: str = Field(description="The person's name, or a bot's in English.")
    user_id: int | None = Field(description="Null for a bot.")
    bot: str | None = Field(description="A bot's level; null for a person.")
    bot_number: int | None = Field(description="Tells a room's bots apart; null for a person.")
    total: int = Field(description="The sum of their scores in this room.")
    deals: int = Field(description="How many games they have played here.")
    last_seat: int | None = Field(
        description="Their seat in the latest game; null if they were not in it."
    )
    last_score: int | None = Field(description="Their score in the latest game.")
    versus: int = Field(description="Their score in the latest run of games with the same players.")


class Snapshot(BaseModel):
    """All that one seat, or a spectator, may see of a room. ``game`` depends on the game."""

    model_config = ConfigDict(extra="allow")

    type: Literal["snapshot"] = Field(description="Always `snapshot`.")
    code: str = Field(description="The room's code.")
    game_name: str = Field(description="The game that the room plays.")
    version: int = Field(description="Rises with each change. Versions may be skipped.")
    seat: int | None = Field(description="The caller's; null if they have none.")
    seats: list[SeatView | None] = Field(description="Each seat; null if it is empty.")
    host: int | None = Field(description="The host's seat, if they have one.")
    host_id: int | None = Field(description="The host's `user_id`.")
    bench: list[SeatView] = Field(description="Those who wait for a seat.")
    sheet: list[SheetRowView] = Field(description="The room's score sheet.")
    stalled: bool = Field(
        description="A wait with no clock has gone on so long that others may `hurry` it."
    )
    hurried: bool = Field(description="Whether someone has started a clock with `hurry`.")
    reservation: dict[str, Any] | None = Field(description="Set if the room is part of an event.")
    standing: dict[str, Any] | None = Field(description="Set if the room is a club's own table.")
    notices: list[NoticeView] = Field(description="What was done to the caller since they acted.")
    options: dict[str, Any] = Field(description="The room's options, and its game's.")
    in_play: bool = Field(description="Whether a game is under way.")
    paused_by: int | None = Field(description="The seat that paused the game.")
    clock_seconds: float | None = Field(
        description="The length of this turn; null if no clock runs."
    )
    seconds_left: float | None = Field(description="What is left of it.")
    game: dict[str, Any] | None = Field(
        description="The game as the caller may see it; null before the first."
    )


class Ack(BaseModel):
    type: Literal["ack"] = Field("ack", description="Always `ack`.")
    id: str = Field(description="The action's `id`.")
    version: int = Field(description="The room's version that the action made.")


def parse(model: type[M], fields: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise errors.from_validation(error) from None


def action_id(frame: Mapping[str, Any]) -> str:
    value = frame.get("id")
    if not isinstance(value, str) or not 0 < len(value) <= MAX_ID_LENGTH:
        raise Refusal("invalid", field="id", reason=f"a string of 1 to {MAX_ID_LENGTH} characters")
    return value
