"""What an organiser asks for, and the shape of an event in the web API."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from cards_core.competition.duplicate import MOST_ROUNDS
from cardsite.lib.visible_text import is_blank
from doudizhu.events.models import MAX_NAME_LENGTH

MOST_DEALS = 12


def on_one_line(typed: str) -> str:
    """Not ``text.tidy``, which would turn a Chinese title's punctuation into English."""
    line = "".join(each for each in " ".join(typed.split()) if each.isprintable())
    return "" if is_blank(line) else line


Title = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(on_one_line)]


class NewEvent(BaseModel):
    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        json_schema_extra={"examples": [{"rounds": 3, "deals": 2, "duplicate": True}]},
    )

    name: Title = Field("", description="A title for its pages.")
    rounds: int = Field(3, ge=1, le=MOST_ROUNDS, description="Each seats everybody afresh.")
    deals: int = Field(3, ge=1, le=MOST_DEALS, description="How many deals a round has.")
    duplicate: bool = Field(False, description="Whether every table gets the same cards.")
    options: dict[str, Any] = Field({}, description="Those of a Dou Dizhu room, for each table.")


class StandingView(BaseModel):
    place: int | None = Field(
        description="From 1, and shared by equals. Null with no counted deal, or after removal."
    )
    user_id: int | None = Field(description="Null once the account has been deleted.")
    name: str = Field(description="The player's name.")
    score: int = Field(description="The sum of their deals' scores.")
    points: float | None = Field(
        None, description="Only in a duplicate event, where it ranks first."
    )
    deals: int = Field(description="How many of their deals have been counted.")
    missed: int = Field(description="How many duplicate deals they had no seat in.")
    status: Literal["in", "left", "removed"] = Field(description="Only those `in` are seated.")


class TableView(BaseModel):
    number: int = Field(description="From 1.")
    room: str = Field(description="Its room's code.")
    players: list[str] = Field(description="Their names, by seat.")
    deals_played: int = Field(description="How many of the round's deals it has finished.")


class EventView(BaseModel):
    code: str = Field(description="What the event's routes take.")
    url: str = Field(description="The link by which people join.")
    name: str = Field(description="Its title, which may be empty.")
    organiser_id: int | None = Field(description="The user who opened it; null for a club's.")
    status: Literal["open", "playing", "finished"] = Field(description="How far it has got.")
    paused: bool = Field(description="Whether the organiser has stopped play for now.")
    round: int = Field(description="The latest round to have started; 0 before the first.")
    rounds: int = Field(description="How many rounds it is to have.")
    deals: int = Field(description="How many deals a round has.")
    duplicate: bool = Field(description="Whether every table gets the same cards.")
    commitment: str | None = Field(description="The hash that fixes a duplicate event's deals.")
    options: dict[str, Any] = Field(description="Those of its rooms.")
    next_round_in: int | None = Field(description="Seconds, between rounds; else null.")
    room: str | None = Field(description="The caller's table this round; null if they have none.")
    tables: list[TableView] = Field(description="Those of the round that is being played.")
    standings: list[StandingView] = Field(description="Best first, then those with no place.")
