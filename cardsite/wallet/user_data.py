"""What a login, a deletion and a download do with a player's chips."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.relations import Erased, LeftOut, Section, declare
from cardsite.wallet import export, ledger
from cardsite.wallet.models import Entry, Wallet


def _leave_chips_behind(guest: User, member: User) -> list[StrOrPromise]:
    """A guest's chips never reach an account: each new guest would be 1,000 more."""
    if ledger.balance_of(guest.pk) == ledger.FIRST_CHIPS:
        return []
    return [
        _("Chips that you won or lost as a guest don’t carry over. Your account keeps its own.")
    ]


_WALLET = Section("wallet", export.wallet_of)

declare(Wallet, "user", login=_leave_chips_behind, deletion=Erased(), download=_WALLET)
declare(
    Entry, "wallet", login=LeftOut("The chips stay behind."), deletion=Erased(), download=_WALLET
)
