"""The slot machine's web API, which its page uses too."""

from typing import Any

from ninja import Body, Router
from pydantic import BaseModel, ConfigDict, Field

from accounts.api import REFUSALS, CallerRequest, IdempotencyKey
from cards_core import slots
from cardsite.extras.slots import spins
from cardsite.lib.limits import Limit
from cardsite.live import receipts

router = Router(tags=["Slot machine"])

_SPINS = Limit("spins", 50, 5)


class PayRow(BaseModel):
    symbols: list[str | None] = Field(description="From the left. `null` is any symbol.")
    times: int = Field(description="How many times the bet is paid.")


class SlotMachine(BaseModel):
    reels: list[list[str]] = Field(description="Each reel's strip of symbols.")
    pays: list[PayRow] = Field(description="The first row that matches pays.")
    exact_return: float = Field(alias="return", description="The share of all bets paid back.")
    min_bet: int = Field(description="In chips.")
    max_bet: int = Field(description="In chips.")


class SpinBet(BaseModel):
    model_config = ConfigDict(strict=True, json_schema_extra={"examples": [{"bet": 2}]})

    bet: int = Field(ge=slots.MIN_BET, le=slots.MAX_BET, description="In whole chips.")


class SpinResult(BaseModel):
    stops: list[int] = Field(description="An index into each reel.")
    symbols: list[str] = Field(description="Those on the line, from the left.")
    bet: int = Field(description="In chips.")
    win: int = Field(description="The bet times `times`, or 0.")
    chips: int | float = Field(description="The balance after this spin.")
    spins: int = Field(description="How many the caller has played.")
    net: int = Field(description="What the caller has won or lost in all of them.")


@router.get(
    "machine", response={200: SlotMachine, **REFUSALS}, by_alias=True, operation_id="SlotMachine"
)
def machine(request: CallerRequest) -> dict[str, Any]:
    """The strips and the pay table. Each reel stops anywhere with equal chance."""
    return {
        "reels": slots.REELS,
        "pays": [pay._asdict() for pay in slots.PAYS],
        "return": float(slots.exact_return()),
        "min_bet": slots.MIN_BET,
        "max_bet": slots.MAX_BET,
    }


@router.post("spin", response={200: SpinResult, **REFUSALS}, operation_id="Spin")
def spin(request: CallerRequest, body: Body[SpinBet], key: IdempotencyKey = "") -> dict[str, Any]:
    """Takes the bet, spins, and pays, all at once."""
    user_id = request.auth.user_id
    _SPINS.spend(user_id)
    spin_id = receipts.once("spin", user_id, key, body, lambda: spins.play(user_id, body.bet).pk)
    return spins.describe(spins.of(user_id).get(pk=spin_id))
