"""The hints that players asked for, so that a review can tell their own moves from Hint's."""

from django.db import models

from cardsite.lobby.models import Room


class Hint(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="+", db_index=False)
    deal = models.PositiveIntegerField()
    # The turn's place in the deal's history.
    index = models.PositiveSmallIntegerField()
    # The ranks of the cards that it advised first, ascending. A pass has none.
    ranks = models.CharField(max_length=33, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "deal", "index"], name="hint_once")]

    def __str__(self) -> str:
        return self.ranks or "pass"
