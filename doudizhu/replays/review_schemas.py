"""The shape of a review in the web API."""

from typing import Literal

from ninja import Schema
from pydantic import Field

from cards_core.doudizhu.review.reasons import Reason
from cards_core.doudizhu.review.summary import Grade


class Mark(Schema):
    index: int = Field(description="The turn's place in the deal's `history`.")
    better: list[str] = Field(description="The cards of the better play; none for a pass.")
    better_chance: float = Field(description="The side's chance of winning after the better play.")
    played_chance: float = Field(description="The side's chance of winning after the one made.")


class JudgedTurn(Schema):
    index: int = Field(description="The turn's place in the deal's `history`.")
    is_own: bool = Field(description="False if auto-play or the clock made it. It is not judged.")
    has_choice: bool = Field(description="Whether the caller chose between several moves.")
    is_hinted: bool = Field(description="Whether it was a sound move that a hint had offered.")
    played_chance: float = Field(description="The side's chance of winning after the move made.")
    better: list[str] | None = Field(description="A better move, if any; no cards for a pass.")
    better_as: str | None = Field(description="With wild cards, the ranks that it is read as.")
    better_chance: float | None = Field(description="The side's chance of winning after `better`.")
    reason: Reason | None = Field(description="A fact of the position that tells against the move.")
    why: str = Field(description="That fact as a sentence that names the cards, or empty.")
    grade: Grade | None = Field(description="By the chance that was lost, if it earns a mark.")
    missed_win: list[str] | None = Field(
        description="With all hands open, a move that forced a win where the one made did not."
    )


class JudgedBid(Schema):
    verdict: Literal["sound_bid", "sound_pass", "too_bold", "too_timid"] = Field(
        description="On the caller's last faulted bid or pass, or else on their last."
    )
    chance: float = Field(description="That their hand wins as landlord, before the kitty.")
    why: str = Field(description="The verdict as a sentence, with the bid before theirs.")


class ReviewProgress(Schema):
    turns: int = Field(description="How many turns of play the caller had.")
    turns_done: int = Field(description="How many of them have been reviewed.")
    complete: bool = Field(description="Whether the review is over.")
    is_outdated: bool = Field(description="Whether an earlier release made it, with less in it.")
    marks: list[Mark] = Field(description="The turns that had a clearly better play.")
    judged: list[JudgedTurn] = Field(
        description="Every turn so far. A review stored by 0.1.0 has only `marks`."
    )
    accuracy: int | None = Field(
        description="Once complete: the mean of what the caller's own choices earned, 0 to 100."
    )
    summary: str | None = Field(description="Once complete: the deal in a sentence or two.")
    losing_turn: int | None = Field(
        description="The `index` of the turn that lost the deal, if any."
    )
    costliest: list[int] = Field(description="The `index` of up to three turns, the worst first.")
    best_find: int | None = Field(description="The `index` of the caller's best move, if notable.")
    bid: JudgedBid | None = Field(description="If the caller bid or passed.")
