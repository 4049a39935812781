"""Players' attempts at puzzles, and the ratings that first tries give to both."""

from functools import reduce

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from cards_core.doudizhu.deal import high_to_low, ranks_of
from cards_core.doudizhu.position import LANDLORD, Position
from cards_core.doudizhu.puzzles import ratings
from cards_core.doudizhu.puzzles.playing import with_suits
from doudizhu.puzzles import collection


class Standing(models.Model):
    """A player's rating. Every change to their attempts locks this row first."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    rating = models.FloatField(_("rating"), default=ratings.START)
    tries = models.PositiveIntegerField(_("rated tries"), default=0)
    solves = models.PositiveIntegerField(_("solved at the first try"), default=0)

    class Meta:
        verbose_name = _("puzzle rating")
        verbose_name_plural = _("puzzle ratings")

    def __str__(self) -> str:
        return f"{self.user_id}: {self.rating:.0f}"


class Difficulty(models.Model):
    """A puzzle's rating on this site, once a member has tried it."""

    puzzle = models.PositiveIntegerField(_("puzzle"), primary_key=True)
    rating = models.FloatField(_("rating"))
    tries = models.PositiveIntegerField(_("rated tries"), default=0)
    solves = models.PositiveIntegerField(_("solved at the first try"), default=0)

    class Meta:
        verbose_name = _("puzzle difficulty")
        verbose_name_plural = _("puzzle difficulties")

    def __str__(self) -> str:
        return f"#{self.puzzle}: {self.rating:.0f}"


class Attempt(models.Model):
    """One player at one puzzle, through all their take-backs."""

    class FirstTry(models.TextChoices):
        SOLVED = "solved", pgettext_lazy("puzzle", "Solved")
        FAILED = "failed", pgettext_lazy("puzzle", "Failed")

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    puzzle = models.PositiveIntegerField(_("puzzle"))
    # The day whose puzzle it is, or None in the endless run.
    day = models.DateField(_("day"), null=True)
    started = models.DateTimeField(_("started"), auto_now_add=True)
    # Counts every change, and goes on from the player's last attempt. So a late action is stale,
    # and the attempt with the highest is the one on the table.
    turn = models.PositiveIntegerField(default=0)
    # Each turn's cards. It ends at the player's turn, or with the deal.
    history = models.JSONField(default=list)
    # Where in ``history`` the win was thrown away. The player is not told until they have lost.
    wrong_at = models.PositiveSmallIntegerField(null=True)
    # Empty while the first try goes on.
    first_try = models.CharField(_("first try"), max_length=6, choices=FirstTry, blank=True)
    was_solved = models.BooleanField(_("solved in the end"), default=False)
    # The player's, after a rated first try.
    rating = models.FloatField(_("rating"), null=True)
    rating_change = models.SmallIntegerField(_("rating change"), null=True)

    class Meta:
        verbose_name = _("puzzle attempt")
        verbose_name_plural = _("puzzle attempts")
        indexes = [models.Index(fields=["user", "puzzle"], name="attempt_by_puzzle")]
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_daily_attempt")]

    def __str__(self) -> str:
        return f"{self.user_id}: #{self.puzzle}"

    @property
    def start(self) -> Position:
        return collection.shipped()[self.puzzle].start

    @property
    def dealt(self) -> list[tuple[str, ...]]:
        """In playing order from the player's."""
        start = self.start
        hands = [high_to_low(hand) for hand in with_suits(start.hands)]
        return hands[start.seat :] + hands[: start.seat]

    @property
    def hands(self) -> list[list[str]]:
        played = {card for cards in self.history for card in cards}
        return [[card for card in hand if card not in played] for hand in self.dealt]

    @property
    def position(self) -> Position:
        return reduce(Position.after, map(ranks_of, self.history), self.start)

    @property
    def status(self) -> str:
        if not (position := self.position).is_over:
            return "playing"
        return "won" if (position.seat == LANDLORD) == (self.start.seat == LANDLORD) else "lost"
