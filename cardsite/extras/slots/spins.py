"""Plays a spin, and reads a player's spins back."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from cards_core import Refusal, slots
from cards_core.chips import TENTHS, as_chips
from cardsite.extras.slots.models import Spin
from cardsite.wallet import ledger

ENTRY_KIND = "spin"


@transaction.atomic
def play(user_id: int, bet: int) -> Spin:
    """One entry holds the bet and the win together."""
    wallet = ledger.lock([user_id])[user_id]
    if wallet.balance < bet * TENTHS:
        raise Refusal("not_enough_chips", needed=bet, chips=as_chips(wallet.balance))
    stops = slots.spin()
    symbols = slots.symbols_at(stops)
    win = bet * pay.times if (pay := slots.pay_for(symbols)) else 0
    last = latest(user_id)
    return Spin.objects.create(
        entry=ledger.post(wallet, ENTRY_KIND, (win - bet) * TENTHS),
        bet=bet,
        win=win,
        stops=stops,
        symbols=symbols,
        number=(last.number if last else 0) + 1,
        net=(last.net if last else 0) + win - bet,
    )


def latest(user_id: int) -> Spin | None:
    return of(user_id).last()


def describe(spin: Spin) -> dict[str, Any]:
    return {
        "stops": spin.stops,
        "symbols": spin.symbols,
        "bet": spin.bet,
        "win": spin.win,
        "chips": as_chips(spin.entry.balance),
        "spins": spin.number,
        "net": spin.net,
    }


def export(user: User) -> Iterator[dict[str, Any]]:
    return (
        {"time": spin.entry.created.isoformat(), **describe(spin)}
        for spin in of(user.pk).iterator()
    )


def of(user_id: int) -> QuerySet[Spin]:
    return Spin.objects.filter(entry__wallet_id=user_id).select_related("entry").order_by("pk")
