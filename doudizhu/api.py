"""Dou Dizhu's own routes of the web API: legal plays, hints, records and reviews."""

from typing import Annotated, Any

from ninja import Query, Router, Schema
from pydantic import Field

from accounts.api import ACTIONS, REFUSALS, CallerRequest
from cards_core import Refusal
from cards_core.doudizhu import visibility
from cards_core.doudizhu.deal import pick, ranks_of
from cardsite.lobby.play import rooms
from doudizhu.replays import progress, reviews, viewing
from doudizhu.replays.review_schemas import ReviewProgress
from doudizhu.table import autoplay

router = Router(tags=["Dou Dizhu"])
router.add_router("mistakes/", "doudizhu.learn.api.router")
router.add_router("puzzles/", "doudizhu.puzzles.api.router")
router.add_router("events", "doudizhu.events.api.router")
router.add_router("challenges", "doudizhu.challenges.api.router")
router.add_router("clubs", "doudizhu.clubs.api.router")

DealNumber = Annotated[int, Field(ge=1, lt=2**31)]


class Plays(Schema):
    turn: int = Field(description="The turn that these plays are for.")
    plays: list[list[str]] = Field(description="The cards of each play, high to low.")
    read_as: list[str] = Field(
        alias="as", description="The ranks that each is read as, to send as a play's `as`."
    )


class Hints(Plays):
    should_pass: bool = Field(description="Whether passing is better than the first play.")


_Shown = Annotated[
    int | None,
    Query(
        ge=1, description="How many the player sees, if not all. A review credits none of those."
    ),
]


@router.get(
    "rooms/{code}/plays", response={200: Plays, **REFUSALS}, operation_id="Plays", by_alias=True
)
def plays(request: CallerRequest, code: str) -> dict[str, Any]:
    """Every legal play on the caller's turn, once by ranks. It works with hints off.

    With wild cards, `as` is the strongest reading of each.
    """
    view = _turn_to_play(_look(request, code))
    variant = visibility.variant_in(view)
    found = variant.selections(ranks_of(view["hand"]), visibility.to_beat_in(view))
    return _listed(view, [(ranks, play.ranks) for ranks, play in found.items()])


@router.get(
    "rooms/{code}/hints", response={200: Hints, **REFUSALS}, operation_id="Hints", by_alias=True
)
def hints(request: CallerRequest, code: str, shown: _Shown = None) -> dict[str, Any]:
    """The caller's sensible plays, best first. There are none if nothing beats the table."""
    snapshot = _look(request, code)
    if not snapshot["options"]["hints"]:
        raise Refusal("hints_off")
    view = _turn_to_play(snapshot)
    found, should_pass = autoplay.hints(view), autoplay.should_pass(view)
    offered = ([""] * should_pass + [ranks for ranks, _ in found])[:shown]
    reviews.note_hint(snapshot["code"], snapshot["deal_number"], len(view["history"]), offered)
    return {**_listed(view, found), "should_pass": should_pass}


@router.get(
    "deals/{code}/{number}", response={200: dict[str, Any], **REFUSALS}, operation_id="GetDeal"
)
def get_deal(request: CallerRequest, code: str, number: DealNumber) -> dict[str, Any]:
    """A finished deal's record, as `cardsite verify` reads it."""
    return viewing.download(viewing.find_in_room(request.auth.user_id, code, number))


@router.post(
    "deals/{code}/{number}/review",
    response={200: ReviewProgress, **REFUSALS},
    operation_id="ReviewDeal",
)
def review_deal(request: CallerRequest, code: str, number: DealNumber) -> dict[str, Any]:
    """Starts a review of the caller's turns, once. Ask again to see how far it has got."""
    user_id = request.auth.user_id
    ACTIONS.spend(user_id)
    part = viewing.own_part(viewing.find_in_room(user_id, code, number), user_id)
    return progress.view(reviews.request(part))


def _look(request: CallerRequest, code: str) -> dict[str, Any]:
    ACTIONS.spend(request.auth.user_id)
    snapshot = rooms.look(code, request.auth)
    if snapshot["game_name"] != "doudizhu":
        raise Refusal("room_not_found")
    return snapshot


def _turn_to_play(snapshot: dict[str, Any]) -> dict[str, Any]:
    view: dict[str, Any] | None = snapshot["game"]
    if not view or "play" not in view["actions"]:
        raise Refusal("not_your_turn")
    return view


def _listed(view: dict[str, Any], found: list[tuple[str, str]]) -> dict[str, Any]:
    return {
        "turn": view["turn"],
        "plays": [pick(view["hand"], ranks) for ranks, _ in found],
        "as": [read_as for _, read_as in found],
    }
