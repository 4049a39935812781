"""Connects Blackjack to the lobby, the wallet and accounts, and starts the grading of decisions."""

from django.utils.translation import gettext_lazy as _

from cardsite.lib import catalogue


class BlackjackConfig(catalogue.GameConfig):
    name = "blackjack"
    verbose_name = _("Blackjack")
    blurb = _("Beat the dealer to 21, alone or with up to six friends. A coach shows the odds.")
    emblem = "AS KH"
    has_leaderboard = True
    room_game = "blackjack.game.Blackjack"
    api_router = "blackjack.api.router"
    refusals = "blackjack.refusals.REFUSALS"

    def ready(self) -> None:
        from accounts import registry
        from blackjack import coaching, records, stakes, tables
        from cardsite.live import periodic
        from cardsite.wallet import ledger
        from cardsite.wallet import registry as wallet

        super().ready()
        registry.profile_panels.append(
            registry.ProfilePanel("blackjack/profile_panel.html", records.profile_panel, order=20)
        )
        wallet.entry_kinds.update(stakes.ENTRY_KINDS)
        wallet.open_stakes.append(stakes.open_stake_at)
        ledger.balance_changed.connect(tables.recount)
        periodic.every(coaching.GRADING_PAUSE_SECONDS, coaching.grade_decisions)
