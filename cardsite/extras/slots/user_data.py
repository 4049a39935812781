"""What a login, a deletion and a download do with a player's spins."""

from accounts.models import User
from accounts.relations import Erased, Section, declare
from cardsite.extras.slots import spins
from cardsite.extras.slots.models import Spin
from cardsite.wallet import ledger
from cardsite.wallet.models import Entry


def _move_spins(guest: User, member: User) -> None:
    """The chips stay behind, so each spin gets an entry of 0 in the member's ledger."""
    moving = list(
        Spin.objects.filter(entry__wallet=guest.pk).select_related("entry").order_by("pk")
    )
    if not moving:
        return
    wallet, last = ledger.lock([member.pk])[member.pk], spins.latest(member.pk)
    entries = Entry.objects.bulk_create(
        Entry(
            wallet=wallet,
            kind=spins.ENTRY_KIND,
            amount=0,
            balance=wallet.balance,
            created=spin.entry.created,
        )
        for spin in moving
    )
    for spin, entry in zip(moving, entries, strict=True):
        spin.entry = entry
        spin.number += last.number if last else 0
        spin.net += last.net if last else 0
    Spin.objects.bulk_create(moving)


declare(
    Spin, "entry", login=_move_spins, deletion=Erased(), download=Section("slots", spins.export)
)
