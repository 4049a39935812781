"""The route by which a player answers one of their own mistakes."""

from typing import Annotated, Any, Literal

from ninja import Body, Router
from pydantic import BaseModel, ConfigDict, Field

from accounts.api import ACTIONS, REFUSALS, CallerRequest
from cards_core import Refusal
from doudizhu.learn import mistakes

router = Router(tags=["Dou Dizhu"])


class TriedMove(BaseModel):
    model_config = ConfigDict(strict=True, json_schema_extra={"examples": [{"type": "pass"}]})

    type: Literal["play", "pass"] = Field(description="As in a room.")
    cards: Annotated[list[str], Field(max_length=54)] = Field([], description="For `play`.")
    read_as: str | None = Field(None, alias="as", max_length=54, description="With wild cards.")


class Verdict(BaseModel):
    is_right: bool = Field(description="If not, the position will come back.")
    better: list[str] = Field(description="The move that the review found; no cards for a pass.")
    why: str = Field(description="The review's reason against the move that was made in the deal.")


@router.post("{slug}/{index}", response={200: Verdict, **REFUSALS}, operation_id="RetryMistake")
def retry_mistake(
    request: CallerRequest, slug: str, index: int, move: Body[TriedMove]
) -> dict[str, Any]:
    """Tries again a turn that the caller's review marked. `slug` is from the replay's address."""
    user_id = request.auth.user_id
    ACTIONS.spend(user_id)
    for mistake in mistakes.waiting(mistakes.latest_reviews(user_id)):
        if (mistake.part.result.slug, mistake.place) == (slug, index):
            return mistakes.answer(user_id, mistake, move.model_dump(by_alias=True))
    raise Refusal("not_found")
