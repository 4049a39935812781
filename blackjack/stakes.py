"""Carries what a step does to the chips on a table over to its players' wallets and histories."""

from django.utils.translation import pgettext_lazy

from blackjack.models import Round
from cards_core.blackjack import State, transfers
from cards_core.blackjack.state import Result
from cards_core.blackjack.visibility import result_view
from cardsite.wallet import ledger
from cardsite.wallet.models import Wallet

RESULT_FORMAT = 1
ENTRY_KINDS = {
    "bet": pgettext_lazy("ledger", "Bet"),
    "double": pgettext_lazy("ledger", "Double"),
    "split": pgettext_lazy("ledger", "Split"),
    "insurance": pgettext_lazy("ledger", "Insurance"),
    "return": pgettext_lazy("ledger", "Bet returned"),
    "payout": pgettext_lazy("ledger", "Payout"),
}


def open_stake_at(user_id: int) -> str:
    open_rounds = Round.objects.filter(wallet_id=user_id, net=None)
    return open_rounds.values_list("room_code", flat=True).first() or ""


def record(room_code: str, before: State, after: State, actor_id: int | None) -> None:
    """Call it in the move's transaction: a player who cannot pay has the whole move refused."""
    moved = transfers(before, after)
    result = after.last_round if after.phase == "finished" != before.phase else None
    if not moved and not result:
        return
    this_round = Round.objects.filter(room_code=room_code, number=after.round)
    rounds = {played.seat: played for played in this_round}
    # All the table's wallets, since a bet may be followed by payouts in the same transaction.
    players = [played.wallet_id for played in rounds.values()]
    wallets = ledger.lock(filter(None, [*players, actor_id]))
    for seat, kind, amount in moved:
        if kind == "bet" and actor_id:
            rounds[seat] = Round.objects.create(
                wallet_id=actor_id, room_code=room_code, number=after.round, seat=seat
            )
        if played := rounds.get(seat):  # There is none if the account has been deleted.
            wallet = wallets[played.wallet_id]
            if not played.as_guest:  # Its stake came from a guest's chips, which are gone.
                ledger.post(wallet, kind, amount, room_code=room_code, round_number=after.round)
            if kind == "return":
                played.delete()
    if result:
        for played in rounds.values():
            _close(played, wallets[played.wallet_id], result)


def _close(played: Round, wallet: Wallet, result: Result) -> None:
    own = result._replace(hands=tuple(hand for hand in result.hands if hand.seat == played.seat))
    played.net = sum(hand.net or 0 for hand in own.hands)
    played.balance = wallet.balance
    played.result = {"format": RESULT_FORMAT, **result_view(own)}
    played.save(update_fields=["net", "balance", "result"])
    if not played.as_guest:
        wallet.winnings += played.net
        wallet.rounds += 1
        wallet.save(update_fields=["winnings", "rounds"])
