"""How far a player has come: the lessons finished, and the mistakes tried again."""

from django.conf import settings
from django.db import models

from doudizhu.models import Part


class FinishedLesson(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    name = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="lesson_once")]

    def __str__(self) -> str:
        return self.name


class Retry(models.Model):
    """The last try at a turn that a review marked."""

    part = models.ForeignKey(Part, models.CASCADE, related_name="+", db_index=False)
    # The turn's place in the deal's history.
    index = models.PositiveSmallIntegerField()
    is_right = models.BooleanField()
    tried_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["part", "index"], name="retry_once")]

    def __str__(self) -> str:
        return f"{self.part_id}, turn {self.index}"
