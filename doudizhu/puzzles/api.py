"""The puzzles' web API, which their page uses too."""

from datetime import date
from functools import partial
from typing import Annotated, Any, Literal

from ninja import Body, Query, Router
from pydantic import BaseModel, ConfigDict, Field

from accounts.api import ACTIONS, REFUSALS, CallerRequest
from cards_core import Refusal
from cards_core.doudizhu.puzzles.ideas import Theme
from cardsite.live import compute, database
from doudizhu.puzzles import attempts, choosing, wording
from doudizhu.puzzles.models import Attempt

router = Router(tags=["Dou Dizhu puzzles"])

Kind = Literal["daily", "run"]
AskedTheme = Annotated[Theme | None, Query(description="For the run: only puzzles on this theme.")]


class PuzzleAction(BaseModel):
    model_config = ConfigDict(strict=True, json_schema_extra={"examples": [{"type": "hint"}]})

    type: Literal["play", "pass", "take_back", "restart", "idea", "hint", "solution"] = Field(
        description="All but `play` and `pass` end the first try as failed."
    )
    cards: Annotated[list[str], Field(max_length=54)] = Field([], description="For `play`.")
    turn: int | None = Field(None, description="The `turn` last seen. A stale one is refused.")


class PuzzleState(BaseModel):
    puzzle: int = Field(description="The puzzle's number.")
    day: date | None = Field(description="The day whose puzzle it is; `null` in the run.")
    turn: int = Field(description="Goes up with every action.")
    status: Literal["playing", "won", "lost"] = Field(description="How the cards on show stand.")
    landlord: int = Field(description="The landlord's place in `dealt`. The caller always leads.")
    theme: str | None = Field(description="What the puzzle turns on, once the first try is over.")
    dealt: list[list[str]] = Field(description="The hands at the start. The caller has the first.")
    hands: list[list[str]] = Field(description="The hands now, in playing order.")
    history: list[list[str]] = Field(description="Each turn's cards. A pass has none.")
    to_beat: list[str] | None = Field(description="The play on the table; `null` for a lead.")
    wrong_at: int | None = Field(description="Once `lost`: the place in `history` of the mistake.")
    first_try: Literal["solved", "failed"] | None = Field(description="`null` while it goes on.")
    puzzle_rating: int = Field(description="How hard the puzzle is.")
    rating: int = Field(description="The caller's puzzle rating.")
    rating_change: int | None = Field(description="What the first try did to it, if it was rated.")
    streak: int = Field(description="Days in a row on which the caller won the daily puzzle.")
    idea: str | None = Field(None, description="After `idea`: a sentence that points the way.")
    hint: list[str] | None = Field(None, description="After `hint`: a winning move; `[]` to pass.")
    solution: list[list[str]] | None = Field(
        None, description="After `solution`: every seat's turns from `history` to the end."
    )
    why: str | None = Field(None, description="After `solution`: why it works.")


_STATE = {200: PuzzleState, **REFUSALS}


@router.post("{kind}", response=_STATE, operation_id="OpenPuzzle")
def open_puzzle(request: CallerRequest, kind: Kind, theme: AskedTheme = None) -> dict[str, Any]:
    """Today's puzzle, or the next of the caller's run. A first try in progress is given again."""
    ACTIONS.spend(request.auth.user_id)
    compute.coach.start()
    opener = choosing.open_daily if kind == "daily" else partial(choosing.open_next, theme=theme)
    return attempts.view(database.write_from_thread(opener, request.auth.user_id))


@router.get("{kind}", response=_STATE, operation_id="GetPuzzle")
def get_puzzle(request: CallerRequest, kind: Kind) -> dict[str, Any]:
    """The puzzle of that kind that the caller last opened."""
    return attempts.view(_current(request, kind))


@router.post("{kind}/actions", response=_STATE, operation_id="ActOnPuzzle")
def act_on_puzzle(request: CallerRequest, kind: Kind, action: Body[PuzzleAction]) -> dict[str, Any]:
    """Moves, and the best defence answers at once. Or takes back, or asks for help.

    `take_back` undoes the last move, or after a loss all from the mistake. `idea`, `hint` and
    `solution` first go back to where the caller could still win.
    """
    attempt = _current(request, kind)
    if action.turn not in (None, attempt.turn):
        raise Refusal("stale_turn")
    help_given: dict[str, Any] = {}
    match action.type:
        case "play":
            attempts.play(attempt, action.cards)
        case "pass":
            attempts.pass_turn(attempt)
        case "take_back":
            attempts.take_back(attempt)
        case "restart":
            attempts.restart(attempt)
        case "idea":
            help_given["idea"] = wording.hint_at(attempts.solve(attempt)[0].idea)
        case "hint":
            help_given["hint"] = attempts.solve(attempt)[1][0]
        case "solution":
            solution, help_given["solution"] = attempts.solve(attempt)
            help_given["why"] = wording.explain(solution)
    return attempts.view(attempt) | help_given


def _current(request: CallerRequest, kind: Kind) -> Attempt:
    ACTIONS.spend(request.auth.user_id)
    attempt = choosing.current(request.auth.user_id, daily=kind == "daily")
    if attempt is None:
        raise Refusal("no_puzzle")
    return attempt
