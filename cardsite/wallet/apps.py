"""Words the wallet's refusals."""

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from cardsite import errors

REFUSALS = {
    "not_enough_chips": _("That takes %(needed)s chips, and you have %(chips)s."),
    "not_broke": _("You get a refill when you have less than one chip."),
    "stake_open": _("You still have a bet at table %(table)s. Finish that round first."),
}


class WalletConfig(AppConfig):
    name = "cardsite.wallet"
    verbose_name = _("Chips")

    def ready(self) -> None:
        errors.register(409, REFUSALS)
