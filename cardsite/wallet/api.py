"""The web API of the caller's chips."""

from ninja import Router
from pydantic import BaseModel, Field

from accounts.api import REFUSALS, CallerRequest, IdempotencyKey
from cards_core.chips import as_chips
from cardsite.live import receipts
from cardsite.wallet import ledger, registry

router = Router(tags=["Wallet"])


class WalletView(BaseModel):
    chips: int | float = Field(description="The balance. Open bets have been taken off already.")
    can_refill: bool = Field(description="Whether it is under one chip, with no bet open.")
    open_bet_at: str | None = Field(description="The code of a room where a bet is open.")


RESPONSE = {200: WalletView, **REFUSALS}


@router.get("wallet", response=RESPONSE, operation_id="GetWallet")
def get_wallet(request: CallerRequest) -> WalletView:
    """The caller's chips, which all games share."""
    user_id = request.auth.user_id
    balance = ledger.balance_of(user_id)
    can_refill = ledger.objection_to_refill(user_id, balance) is None
    open_bet_at = registry.open_stake_at(user_id) or None
    return WalletView(chips=as_chips(balance), can_refill=can_refill, open_bet_at=open_bet_at)


@router.post("wallet/refill", response=RESPONSE, operation_id="RefillWallet")
def refill_wallet(request: CallerRequest, key: IdempotencyKey = "") -> WalletView:
    """Brings a caller who has less than one chip, and no open bet, back to 1,000."""
    user_id = request.auth.user_id
    receipts.once("refill", user_id, key, None, lambda: ledger.refill(user_id))
    return get_wallet(request)
