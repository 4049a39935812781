"""What pages show of the past: the leaderboard, a player's rounds, and their data to download."""

from itertools import accumulate
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from blackjack.models import Decision, Round
from blackjack.stakes import ENTRY_KINDS
from cards_core.blackjack import TENTHS, as_chips
from cardsite.lib import leaderboards
from cardsite.wallet import export as wallet_export
from cardsite.wallet.models import Entry, Wallet

ROUNDS_ON_PROFILE = 5
_ROUNDS_IN_CHART = 200


def leaders(viewer_id: int | None) -> list[leaderboards.Line]:
    return leaderboards.lines(Wallet.objects.filter(rounds__gt=0), "winnings", viewer_id)


def past_rounds(user_id: int) -> QuerySet[Round]:
    """Newest first."""
    return Round.objects.filter(wallet_id=user_id, net__isnull=False).order_by("-id")


def profile_panel(request: HttpRequest, player: User) -> dict[str, Any]:
    wallet = Wallet.objects.filter(pk=player.pk).first()
    if wallet is None or not past_rounds(player.pk).exists():
        return {}
    counted = past_rounds(player.pk).filter(as_guest=False)
    latest = counted.values_list("net", flat=True)[:_ROUNDS_IN_CHART]
    # Not the balance, which refills and other games move too.
    backwards = accumulate((-(net or 0) for net in latest), initial=wallet.winnings)
    return {
        "wallet": wallet,
        "winnings": [as_chips(total) for total in backwards][::-1],
        "rounds": list(past_rounds(player.pk)[:ROUNDS_ON_PROFILE]),
    }


def export(user: User) -> dict[str, Any]:
    """Amounts are in chips. A decision holds only the cards that were face up."""
    entries = Entry.objects.filter(wallet_id=user.pk, kind__in=[*Entry.Kind, *ENTRY_KINDS])
    decisions = Decision.objects.filter(wallet_id=user.pk).order_by("id")
    return {
        "ledger": wallet_export.rows(entries),
        "rounds": (
            {
                "time": played.started.isoformat(),
                "table": played.room_code,
                "result": played.result,
                "as_guest": played.as_guest,
            }
            for played in past_rounds(user.pk).reverse().iterator(100)
        ),
        "decisions": (
            {
                "table": decision.room_code,
                "turn": decision.turn,
                "question": decision.question,
                "choice": decision.choice,
                "cost": decision.cost and decision.cost / TENTHS,
            }
            for decision in decisions.iterator(200)
        ),
    }
