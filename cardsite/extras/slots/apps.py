"""Connects the slot machine to the catalogue and the wallet."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from cardsite.lib import catalogue


class SlotsConfig(catalogue.GameConfig):
    name = "cardsite.extras.slots"
    verbose_name = _("Slot machine")
    blurb = _("Three reels and honest odds, for the same play chips as Blackjack.")
    picture = "slots/picture.html"
    play_now = "slots:play"
    is_extra = True
    api_router = "cardsite.extras.slots.api.router"

    def ready(self) -> None:
        from cardsite.extras.slots import spins
        from cardsite.wallet.registry import entry_kinds

        super().ready()
        entry_kinds[spins.ENTRY_KIND] = pgettext_lazy("ledger", "Spin")
