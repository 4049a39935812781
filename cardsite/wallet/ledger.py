"""The only code that changes a balance. Each change adds an entry, in the same transaction."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import Signal, receiver

from accounts.sockets import notify
from cards_core import Refusal
from cards_core.chips import TENTHS, as_chips
from cardsite.lib import sql
from cardsite.wallet import registry
from cardsite.wallet.models import Entry, Wallet

FIRST_CHIPS = 1000 * TENTHS
_BALANCES = "SELECT user_id, balance FROM blackjack_wallet WHERE user_id IN"

# Sent with the ``entry``, once it has been committed.
balance_changed = Signal()


def balance_of(user_id: int) -> int:
    return balances([user_id])[user_id]


def balances(user_ids: Iterable[int]) -> dict[int, int]:
    """Each user's balance. One who has yet to play is shown the chips that await them."""
    found = dict.fromkeys(user_ids, FIRST_CHIPS)
    return found | dict(sql.rows_in(_BALANCES, found))


def lock(user_ids: Iterable[int]) -> dict[int, Wallet]:
    """Holds these wallets until the transaction ends, opening any that are new.

    One player may be betting at two tables at once. Taking the locks in the order of their ids
    keeps two tables with the same players from waiting for each other for ever.
    """
    wanted = set(user_ids)
    locked = Wallet.objects.select_for_update(no_key=True).filter(pk__in=wanted).order_by("pk")
    wallets = {wallet.pk: wallet for wallet in locked}
    for user_id in sorted(wanted - wallets.keys()):
        wallets[user_id], is_new = locked.get_or_create(pk=user_id)
        if is_new:
            _add_entry(wallets[user_id], Entry.Kind.WELCOME, FIRST_CHIPS)
    return wallets


def post(wallet: Wallet, kind: str, amount: int, **details: object) -> Entry:
    """Adds an amount to a wallet from ``lock``, or refuses if that would overdraw it.

    After the commit, the player's pages get the event ``site:chips``.
    """
    if wallet.balance + amount < 0:
        raise Refusal("not_enough_chips", needed=as_chips(-amount), chips=as_chips(wallet.balance))
    entry = _add_entry(wallet, kind, amount, **details)
    notify(wallet.pk, "chips")
    transaction.on_commit(lambda: balance_changed.send_robust(Entry, entry=entry))
    return entry


def _add_entry(wallet: Wallet, kind: str, amount: int, **details: object) -> Entry:
    wallet.balance += amount
    wallet.save(update_fields=["balance"])
    return Entry.objects.create(
        wallet=wallet, kind=kind, amount=amount, balance=wallet.balance, **details
    )


def objection_to_refill(user_id: int, balance: int) -> Refusal | None:
    if balance >= TENTHS:
        return Refusal("not_broke")
    if code := registry.open_stake_at(user_id):
        return Refusal("stake_open", table=code)
    return None


@transaction.atomic
def refill(user_id: int) -> None:
    """Brings a player who cannot bet one chip back to their first chips."""
    wallet = lock([user_id])[user_id]
    if refusal := objection_to_refill(user_id, wallet.balance):
        raise refusal
    post(wallet, Entry.Kind.REFILL, FIRST_CHIPS - wallet.balance)


@transaction.atomic
def adjust(user_id: int, amount: int, reason: str) -> Entry:
    """An admin's correction. It is no win or loss, so the leaderboard ignores it."""
    return post(lock([user_id])[user_id], Entry.Kind.ADJUSTMENT, amount, reason=reason)


@receiver(post_delete, sender=Wallet)
def _delete_last_entries(instance: Wallet, **_: object) -> None:
    """Deleting an account returns its open bets, after Django has listed the entries to delete."""
    Entry.objects.filter(wallet_id=instance.pk).delete()
