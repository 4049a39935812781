"""The Blackjack web service. A game is a room, so a browser and a program can share one."""

from typing import Annotated, Any

from ninja import Body, Path, Query, Router

from accounts.api import REFUSALS, CallerRequest, IdempotencyKey
from blackjack import coaching, tables
from blackjack.schemas import (
    AdviceView,
    Bet,
    BlackjackSnapshot,
    HandValue,
    Insurance,
    NewGame,
    ReviewView,
    Turn,
)
from cards_core import Card, Refusal
from cards_core.blackjack import State, hand_value
from cards_core.blackjack.coach import question_for
from cards_core.blackjack.hands import POINTS
from cards_core.text import tidy
from cardsite.lobby.play import codes, rooms, snapshots
from cardsite.lobby.table import Table
from cardsite.wallet import api as wallet_api

router = Router(tags=["Blackjack"])

Json = dict[str, Any]
Code = Annotated[str, Path(description="The table's `code`, as `POST games` gave it.")]
_SNAPSHOT = {200: BlackjackSnapshot, **REFUSALS}
_USUAL_GAME = NewGame()
_ANY_TURN = Turn()


def _table(request: CallerRequest, code: str) -> Table[State]:
    table = codes.look_up(code, request.auth.user_id)
    if table.game.name != tables.GAME:
        raise Refusal("not_blackjack")
    return table


def _perform(request: CallerRequest, code: str, kind: str, body: Turn, key: str) -> Json:
    frame = {"type": kind, **body.model_dump(exclude_none=True)}
    outcome = rooms.perform_over_http(_table(request, code).code, request.auth, frame, key)
    return snapshots.for_user(outcome.table, request.auth.user_id)


@router.post("games", response=_SNAPSHOT, operation_id="StartGame")
def start_game(
    request: CallerRequest, body: Body[NewGame] = _USUAL_GAME, key: IdempotencyKey = ""
) -> Json:
    """Opens a table with a shuffled shoe, and seats the caller."""
    options = body.options.model_dump()
    table = rooms.open_room(request.auth, tables.GAME, options, key, over_http=True)
    return snapshots.for_user(table, request.auth.user_id)


@router.post("games/{code}/bet", response=_SNAPSHOT, operation_id="StartPlayer")
def bet(request: CallerRequest, code: Code, body: Bet, key: IdempotencyKey = "") -> Json:
    """Takes a bet. Each player gets two cards once all have bet, or the clock runs out."""
    return _perform(request, code, "bet", body, key)


@router.post("games/{code}/insurance", response=_SNAPSHOT, operation_id="Insurance")
def insurance(
    request: CallerRequest, code: Code, body: Insurance, key: IdempotencyKey = ""
) -> Json:
    """Takes or declines insurance, which costs half the bet and pays 2 to 1."""
    return _perform(request, code, "insurance", body, key)


def _add_turn_route(kind: str, operation: str, summary: str, description: str) -> None:
    @router.post(
        f"games/{{code}}/{kind}",
        response=_SNAPSHOT,
        operation_id=operation,
        url_name=kind,
        summary=summary,
        description=description,
    )
    def route(
        request: CallerRequest, code: Code, body: Body[Turn] = _ANY_TURN, key: IdempotencyKey = ""
    ) -> Json:
        return _perform(request, code, kind, body, key)


_add_turn_route("hit", "GetNextCard", "Hit", "Takes a card. A hand of 21 or more is done.")
_add_turn_route("stand", "Stand", "Stand", "Ends the hand.")
_add_turn_route("double", "Double", "Double", "Doubles the bet, and takes one last card.")
_add_turn_route(
    "split",
    "Split",
    "Split",
    "Makes two hands of a pair. Each gets its second card when its turn comes.",
)
_add_turn_route("surrender", "Surrender", "Surrender", "Gives up the hand for half its bet.")
_add_turn_route(
    "dealer-play",
    "DealerPlay",
    "Dealer Play",
    "Has the dealer finish the round, once every player has. The clock does this after a moment "
    "anyway, and then this returns the result.",
)


@router.get("games/{code}/coach", response={200: AdviceView, **REFUSALS}, operation_id="Coach")
def coach(request: CallerRequest, code: Code) -> Json:
    """The best choice for the caller now, and what each is worth, from the face-up cards."""
    table = _table(request, code)
    seat = table.seat_of(request.auth.user_id)
    if seat is None:
        raise Refusal("not_seated")
    advice = coaching.ask(request.auth.user_id, question_for(table.state, seat))
    return {"turn": table.state.turn, **advice._asdict()}


@router.get("games/{code}/review", response={200: ReviewView, **REFUSALS}, operation_id="Review")
def review(request: CallerRequest, code: Code) -> Json:
    """What the coach makes of the caller's latest decision."""
    return coaching.review(request.auth.user_id, _table(request, code).code)


@router.get("hand-value", response={200: HandValue, **REFUSALS}, operation_id="CalculateHand")
def calculate_hand(
    request: CallerRequest,
    cards: Annotated[
        str, Query(max_length=200, example="AS,5D", description="Separated by commas or spaces.")
    ],
) -> HandValue:
    """The total of some cards, and whether an ace counts 11 in it. Suits may be left out."""
    names = tidy(cards).upper().replace(",", " ").split()
    if not names:
        raise Refusal("invalid", field="cards", reason="name at least one card, as in AS,5D")
    total, soft = hand_value(map(_card, names))
    return HandValue(total=total, soft=soft)


def _card(name: str) -> str:
    card = name.replace("10", "T")
    if card not in POINTS and (card := Card(name)) not in POINTS:  # A joker.
        raise Refusal("no_jokers")
    return card


@router.get("wallet", response=wallet_api.RESPONSE, operation_id="Wallet")
def wallet(request: CallerRequest) -> wallet_api.WalletView:
    """The same as `GET /api/v1/wallet`."""
    return wallet_api.get_wallet(request)


@router.post("wallet/refill", response=wallet_api.RESPONSE, operation_id="Refill")
def refill(request: CallerRequest, key: IdempotencyKey = "") -> wallet_api.WalletView:
    """The same as `POST /api/v1/wallet/refill`."""
    return wallet_api.refill_wallet(request, key)
