"""The hints that players asked for, so that a review can tell their own moves from Hint's."""

from django.db import models

from cardsite.lobby.models import Room


class Hint(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="+", db_index=False)
    deal = models.PositiveIntegerField()
    # The turn's place in the deal's history.
    index = models.PositiveSmallIntegerField()
    # The ranks of each move that it offered, ascending. A pass has none.
    moves = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "deal", "index"], name="hint_once")]

    def __str__(self) -> str:
        return f"deal {self.deal}, turn {self.index}"
