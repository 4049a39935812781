"""A spin of the slot machine. Its player, time and balance are those of its ledger entry."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from cardsite.wallet.models import Entry


class Spin(models.Model):
    """Amounts are whole chips."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True)
    bet = models.PositiveIntegerField(_("bet"))
    win = models.PositiveIntegerField(_("paid"))
    stops = models.JSONField()
    symbols = models.JSONField(_("symbols"))
    # The player's running totals, with this spin.
    number = models.PositiveIntegerField(_("spins"))
    net = models.BigIntegerField(_("net result"))

    class Meta:
        verbose_name = _("spin")
        verbose_name_plural = _("spins")

    def __str__(self) -> str:
        return " ".join(self.symbols)
