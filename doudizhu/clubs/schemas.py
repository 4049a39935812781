"""What an organiser asks of a club, and the shape of a club in the web API."""

import datetime
import zoneinfo
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NaiveDatetime

from cards_core.competition.duplicate import MOST_ROUNDS
from cards_core.text import tidy
from cardsite.lib.site_settings import site
from doudizhu.events.entries import FEWEST_PLAYERS, MOST_PLAYERS
from doudizhu.events.schemas import MOST_DEALS, Title

FIRST_DAY, LAST_DAY = datetime.date(1970, 1, 1), datetime.date(2100, 12, 31)
MOST_WEEKS = 52
MOST_COUNTING = 2000


@cache
def zone_names() -> dict[str, str]:
    """By their lower case."""
    return {name.lower(): name for name in sorted(zoneinfo.available_timezones() - {"localtime"})}


def _zone(typed: str) -> str:
    if name := zone_names().get(tidy(typed).lower().replace(" ", "_")):
        return name
    raise ValueError("it should name a time zone, such as Europe/London")


def _not_blank(name: str) -> str:
    if not name:
        raise ValueError("it should not be blank")
    return name


def _in_range(time: datetime.datetime) -> datetime.datetime:
    if not FIRST_DAY <= time.date() <= LAST_DAY:
        raise ValueError(f"it should be from {FIRST_DAY.year} to {LAST_DAY.year}")
    return time.replace(microsecond=0)


Name = Annotated[Title, AfterValidator(_not_blank)]
Day = Annotated[datetime.date, Field(ge=FIRST_DAY, le=LAST_DAY)]


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [fields]})


class NewClub(BaseModel):
    model_config = _example(name="Friday cards", time_zone="Europe/London")

    name: Name = Field(description="What its pages call it.")
    time_zone: Annotated[str, Field(max_length=64), AfterValidator(_zone)] = Field(
        default_factory=lambda: site.time_zone.key,
        description="Its clock. The default is the site's.",
    )


class Schedule(BaseModel):
    """A field of the format that is left out stays as it was."""

    model_config = _example(starts="2027-03-19T19:00", every_weeks=1, rounds=3, deals=2)

    starts: Annotated[NaiveDatetime, AfterValidator(_in_range)] = Field(
        description="The first evening, on the club's clock, with no offset."
    )
    every_weeks: Annotated[int, Field(ge=1, le=MOST_WEEKS, strict=True)] | None = Field(
        1, description="Weeks from one evening to the next; `null` for one evening."
    )
    rounds: int = Field(3, ge=1, le=MOST_ROUNDS, strict=True, description="As an event's.")
    deals: int = Field(2, ge=1, le=MOST_DEALS, strict=True, description="As an event's.")
    duplicate: bool = Field(False, strict=True, description="As an event's.")
    options: dict[str, Any] = Field({}, description="As an event's.")
    starts_with: Annotated[int, Field(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)] | None = Field(
        FEWEST_PLAYERS,
        description="It starts by itself at its hour if so many are in; `null` for never.",
    )


class NewSeason(BaseModel):
    model_config = _example(name="Spring", **{"from": "2026-01-01", "to": "2026-03-31"}, best=8)

    name: Name = Field(description="What its table is called.")
    first_day: Day = Field(alias="from", description="Its first day.")
    last_day: Day = Field(alias="to", description="Its last day, which is included.")
    best: Annotated[int, Field(ge=1, le=MOST_COUNTING, strict=True)] | None = Field(
        None, description="How many of a member's evenings count; `null` for all."
    )


class PastedResults(BaseModel):
    model_config = _example(date="2026-01-09", text="Mei\t12\nBo\t-12", add_members=True)

    date: Day = Field(description="The day of the evening.")
    text: str = Field(description="A name and a score to a line, as typed or pasted.")
    add_members: bool = Field(False, strict=True, description="Whether unknown names are added.")


class MemberView(BaseModel):
    id: int = Field(description="Of their place in the club, and not of a user.")
    name: str = Field(description="Their name in the club.")
    organiser: bool = Field(description="Whether they are an organiser.")


class LineView(BaseModel):
    place: int = Field(description="From 1. Equal totals share a place.")
    member_id: int = Field(description="The `id` of the member, who may have left.")
    name: str = Field(description="Their name in the club.")
    total: float = Field(description="The sum of the percentages that count.")
    evenings: int = Field(description="How many they have played, whether or not all count.")


class SeasonView(BaseModel):
    name: str = Field(description="What its table is called.")
    first_day: datetime.date = Field(alias="from", description="Its first day.")
    last_day: datetime.date = Field(alias="to", description="Its last day.")
    best: int | None = Field(description="How many evenings count; null for all.")
    table: list[LineView] = Field(description="Best first.")


class ClubView(BaseModel):
    code: str = Field(description="What the club's routes take.")
    url: str = Field(description="The link by which people join.")
    name: str = Field(description="What its pages call it.")
    time_zone: str = Field(description="The club's clock.")
    membership: Literal["in", "waiting", "left", "removed"] | None = Field(
        description="The caller's; null for a stranger."
    )
    members: list[MemberView] = Field(description="Empty for a stranger, unless it is public.")
    next_evenings: list[datetime.datetime] = Field(description="When the coming ones start.")
    event: str | None = Field(description="For members: the code of the evening that is open.")
    seasons: list[SeasonView] = Field(description="Earliest first. Shown as `members` is.")
