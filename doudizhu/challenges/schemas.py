"""What someone asks for in a challenge, and its shape in the web API."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from cards_core.competition.field import MOST_DEALS

MOST_DAYS = 30


class NewChallenge(BaseModel):
    model_config = ConfigDict(
        strict=True, extra="forbid", json_schema_extra={"examples": [{"deals": 6, "days": 7}]}
    )

    deals: int = Field(6, ge=1, le=MOST_DEALS, description="How many deals everybody plays.")
    days: int = Field(7, ge=1, le=MOST_DAYS, description="How long it stays open.")
    options: dict[str, Any] = Field(
        {}, description="Those of a Dou Dizhu room. It never has a clock, hints or spectators."
    )


class ChallengeResult(BaseModel):
    deal: int = Field(description="From 1.")
    score: int | None = Field(description="Null if the deal was given up.")
    par: int | None = Field(description="The strong bot's score; null until it is known.")
    percent: float | None = Field(description="Against the field; null until it is known.")


class ChallengeLine(BaseModel):
    place: int = Field(description="From 1. Equal results share a place.")
    user_id: int | None = Field(description="Null once the account has been deleted.")
    name: str = Field(description="The player's name.")
    played: int = Field(description="How many deals they have finished or given up.")
    percent: float | None = Field(description="Their mean so far; over all deals once it closes.")
    program: bool = Field(description="Whether they played with a token.")


class ChallengeView(BaseModel):
    code: str = Field(description="What the challenge's routes take.")
    url: str = Field(description="Its page.")
    status: Literal["open", "closed"] = Field(description="Whether it can still be played.")
    closes_at: datetime = Field(description="When it closes, or closed.")
    deals: int = Field(description="How many deals it has.")
    options: dict[str, Any] = Field(description="Those of its rooms.")
    commitment: str = Field(description="The hash that fixes its deals.")
    room: str | None = Field(description="The caller's deal in play, which `ready` deals; or null.")
    results: list[ChallengeResult] = Field(description="The deals that the caller has ended.")
    standings: list[ChallengeLine] = Field(description="The best 100, then the caller's line.")
