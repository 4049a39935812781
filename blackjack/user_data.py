"""What a login, a deletion and a download do with a player's Blackjack."""

from accounts.models import User
from accounts.relations import Erased, LeftOut, Moved, Section, declare
from blackjack import records
from blackjack.models import Decision, Round, SoloTable
from cardsite.wallet import ledger


def _move_rounds(guest: User, member: User) -> None:
    """The rounds join the member's history, the one in play too, but count for nothing.

    Otherwise anyone could play as one guest after another, and keep only the lucky ones.
    """
    rounds = Round.objects.filter(wallet_id=guest.pk)
    if rounds.exists():
        ledger.lock([member.pk])  # Opens their wallet, if they have never played.
        rounds.update(wallet_id=member.pk, as_guest=True)


_BLACKJACK = Section("blackjack", records.export)

declare(Round, "wallet", login=_move_rounds, deletion=Erased(), download=_BLACKJACK)
declare(
    Decision,
    "wallet",
    login=LeftOut("A guest's rounds don't count towards the member's accuracy."),
    deletion=Erased(),
    download=_BLACKJACK,
)
declare(
    SoloTable,
    "user",
    login=Moved(key=[]),
    deletion=Erased(),
    download=LeftOut("The table is among the lobby's rooms."),
)
