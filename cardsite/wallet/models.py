"""Wallets, and the ledger behind them. Amounts are tenths of a chip.

The tables have Blackjack's name because the first release made them for that game.
"""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from cardsite.wallet import registry

ROOM_CODE_LENGTH = 16


def entry_kinds() -> list[tuple[str, StrOrPromise]]:
    """A function, so that a new game's kinds need no migration."""
    return [*Entry.Kind.choices, *registry.entry_kinds.items()]


class Wallet(models.Model):
    """A player's chips."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, verbose_name=_("player")
    )
    balance = models.BigIntegerField(default=0)

    # Blackjack's running totals, of finished rounds only. No other game changes them.
    winnings = models.BigIntegerField(default=0)
    rounds = models.PositiveIntegerField(_("rounds"), default=0)
    decisions = models.PositiveIntegerField(default=0)
    mistakes = models.PositiveIntegerField(default=0)
    cost_of_mistakes = models.FloatField(default=0)  # An expected value: no chips moved.

    class Meta:
        db_table = "blackjack_wallet"
        verbose_name = _("wallet")
        verbose_name_plural = _("wallets")
        constraints = [
            models.CheckConstraint(condition=Q(balance__gte=0), name="blackjack_no_debt")
        ]
        indexes = [
            models.Index(
                fields=["-winnings", "user", "rounds"],
                condition=Q(rounds__gt=0),
                name="blackjack_ranking",
            )
        ]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def accuracy(self) -> float | None:
        """The percentage of decisions that the coach would have made too."""
        return 100 * (1 - self.mistakes / self.decisions) if self.decisions else None


class Entry(models.Model):
    """One change to a wallet. Entries are never edited: a mistake is put right by another."""

    class Kind(models.TextChoices):
        WELCOME = "welcome", pgettext_lazy("ledger", "First chips")
        REFILL = "refill", pgettext_lazy("ledger", "Refill")
        ADJUSTMENT = "adjustment", pgettext_lazy("ledger", "Adjustment")

    wallet = models.ForeignKey(
        Wallet, models.CASCADE, related_name="entries", db_index=False, verbose_name=_("wallet")
    )
    kind = models.CharField(_("kind"), max_length=16, choices=entry_kinds)
    amount = models.BigIntegerField()
    balance = models.BigIntegerField()  # After this entry.
    room_code = models.CharField(_("table"), max_length=ROOM_CODE_LENGTH, blank=True)
    round_number = models.PositiveIntegerField(_("round"), null=True, blank=True)
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    created = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        db_table = "blackjack_entry"
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger")
        indexes = [models.Index(fields=["wallet", "-id"], name="blackjack_entries")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} #{self.pk}"
