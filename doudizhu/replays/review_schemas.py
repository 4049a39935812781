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
    played_chance: float = Field(description="The side's chance of winning after the move made.")
    better: list[str] | None = Field(description="A better move, if any; no cards for a pass.")
    better_chance: float | None = Field(description="The side's chance of winning after `better`.")
    reason: Reason | None = Field(description="A fact of the position that tells against the move.")
    grade: Grade | None = Field(description="By the chance that was lost, if it earns a mark.")
    missed_win: list[str] | None = Field(
        description="With all hands open, a move that forced a win where the one made did not."
    )


class JudgedBid(Schema):
    verdict: Literal["sound_bid", "sound_pass", "too_bold", "too_timid"] = Field(
        description="On the caller's last bid, or on their pass."
    )
    chance: float = Field(description="That their 17 cards win as landlord.")


class ReviewProgress(Schema):
    turns: int = Field(description="How many turns of play the caller had.")
    turns_done: int = Field(description="How many of them have been reviewed.")
    complete: bool = Field(description="Whether the review is over.")
    marks: list[Mark] = Field(description="The turns that had a clearly better play.")
    judged: list[JudgedTurn] = Field(
        description="Every turn so far. A review stored by the first release has only `marks`."
    )
    accuracy: int | None = Field(
        description="Once complete: the percentage of their chances that the caller's choices kept."
    )
    costliest: list[int] = Field(description="The `index` of up to three turns, the worst first.")
    best_find: int | None = Field(description="The `index` of the caller's best move, if notable.")
    bid: JudgedBid | None = Field(description="In the classic game, if the caller bid or passed.")
