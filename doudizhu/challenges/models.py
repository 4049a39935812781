"""Challenges, their deals, each try at a deal, and the solo ratings."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from cards_core.competition import field, solo, solo_rating
from cards_core.levels import LEVELS
from cardsite.lobby.models import Room
from doudizhu.models import Result
from doudizhu.parents import Parent


class Challenge(models.Model):
    class Kind(models.TextChoices):
        DAILY = "daily", _("Today’s deals")
        FRIENDS = "friends", _("Challenge")
        # One player's one deal. It closes when they end it.
        RATED = "rated", _("Rated play")

    code = models.CharField(_("code"), max_length=8, unique=True)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    day = models.DateField(null=True, unique=True)
    opener = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("opened by"),
    )
    # A club's challenge has the club's name, and the address of its page.
    name = models.CharField(max_length=100, blank=True)
    home_url = models.CharField(max_length=100, blank=True)
    # For "Play these cards": the deal that it was made from, and the link that 0.2.0 gave it.
    source = models.ForeignKey(Result, models.SET_NULL, null=True, related_name="+")
    old_slug = models.SlugField(max_length=12, null=True, unique=True)  # noqa: DJ001 (NULLs differ)
    # Those of its rooms, and the seat from which everybody plays.
    options = models.JSONField()
    seat = models.PositiveSmallIntegerField(default=0)
    deal_count = models.PositiveSmallIntegerField(_("deals"))
    bots_version = models.PositiveIntegerField()
    closes_at = models.DateTimeField(_("closes"), null=True)
    # When it must next be ranked or closed.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = _("challenge")
        verbose_name_plural = _("challenges")
        constraints = [
            models.UniqueConstraint(
                fields=["opener"], condition=models.Q(closes_at=None), name="one_open_rated_deal"
            )
        ]

    def __str__(self) -> str:
        if self.name:
            return self.name
        return str(_("Play these cards")) if self.source_id else self.get_kind_display()

    def get_absolute_url(self) -> str:
        if self.kind == self.Kind.RATED:
            return reverse("doudizhu:challenges:rated")
        return reverse("doudizhu:challenges:challenge", args=[self.code])

    @property
    def parent(self) -> Parent | None:
        return getattr(self, "evening", None) if self.home_url else None

    @cached_property
    def club_names(self) -> dict[int, str]:
        return self.parent.names() if self.parent else {}

    def is_shown_to(self, user_id: int | None) -> bool:
        """A club's is its own and its players'."""
        if not self.home_url or self.entries.filter(user=user_id or 0).exists():
            return True
        return bool(self.parent and self.parent.shows_results_to(user_id))

    @property
    def is_closed(self) -> bool:
        return self.closed_since(None)

    def closed_since(self, start: datetime | None) -> bool:
        """Whether it has closed, and did so after ``start``."""
        if self.closes_at is None or self.closes_at > timezone.now():
            return False
        return start is None or start < self.closes_at


class Deal(models.Model):
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField()
    # As a room's "give" step takes it. It holds the secret.
    given = models.JSONField(editable=False)
    hash = models.CharField(max_length=64, db_index=True)
    # How many people in the field have each score, so that no percentage needs their rows.
    counts = models.JSONField(default=dict)
    # By level, as each bot finishes.
    bot_scores = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["challenge", "number"], name="deal_once")]

    def __str__(self) -> str:
        return f"{self.challenge_id} #{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("doudizhu:challenges:deal", args=[self.challenge.code, self.number])

    def attempts_by(self, user_ids: Collection[int | None]) -> "models.QuerySet[Attempt]":
        """Found through the entries. Given the deal's id, SQLite reads all its attempts."""
        entries = Entry.objects.filter(challenge=self.challenge_id, user__in=user_ids)
        return Attempt.objects.filter(entry__in=entries, deal__number=self.number)

    @property
    def par(self) -> int | None:
        score: int | None = self.bot_scores.get(solo.PAR)
        return score

    @cached_property
    def field(self) -> Counter[int]:
        people = Counter({int(score): count for score, count in self.counts.items()})
        return people + Counter(self.bot_scores.values())

    def percent(self, score: int | None, *, is_counted: bool) -> float | None:
        """None until the three bots have played. A deal that was given up has no score."""
        if score is None:
            return 0
        if len(self.bot_scores) < len(LEVELS):
            return None
        return field.percent(score, self.field, is_in_field=is_counted)


class BotPlay(models.Model):
    """A bot's play of a deal from the players' seat."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="bot_plays", db_index=False)
    level = models.CharField(max_length=10)
    record = models.JSONField(null=True, editable=False)
    # When a process may take it up; None once it has its record.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "level"], name="bot_plays_once")]

    def __str__(self) -> str:
        return f"{self.deal_id} {self.level}"


class Entry(models.Model):
    """A player in a challenge. It outlives their account, so that nobody else's result changes."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Finds the leaders of a large field, and may be half a minute old. None for someone who is not
    # in the standings.
    percent = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "user"], name="enters_once")]
        indexes = [models.Index(fields=["challenge", "-percent"], name="entry_leaders")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.challenge_id}"


class Attempt(models.Model):
    """A player's one try at a deal. One that has ended with no score was given up."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="attempts", db_index=False)
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="attempts", db_index=False)
    room = models.ForeignKey(Room, models.PROTECT, null=True, related_name="+")
    result = models.ForeignKey(
        Result, models.PROTECT, null=True, related_name="attempts", related_query_name="attempt"
    )
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    score = models.BigIntegerField(null=True)
    # Otherwise it is compared with the field, and is no part of it.
    is_counted = models.BooleanField(default=True)
    is_program = models.BooleanField(default=False)
    is_rated = models.BooleanField(default=False)
    # The solo rating after it, once par is known, and the change in whole points.
    rating = models.FloatField(null=True)
    rating_change = models.SmallIntegerField(null=True)
    rated_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "deal"], name="one_try")]
        indexes = [models.Index(fields=["deal", "-score"], name="attempt_best")]

    def __str__(self) -> str:
        return f"{self.entry_id} at {self.deal_id}"

    @property
    def is_given_up(self) -> bool:
        return self.ended_at is not None and self.score is None

    @property
    def against_par(self) -> StrOrPromise:
        if self.score is None:
            return _("Given up")
        if self.deal.par is None:
            return ""
        words = {1: _("Above par"), 0.5: _("At par"), 0: _("Below par")}
        return words[solo_rating.outcome(self.score, self.deal.par)]

    @property
    def percent(self) -> float | None:
        return self.deal.percent(self.score, is_counted=self.is_counted) if self.ended_at else None


class SoloRating(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    rating = models.FloatField(default=solo_rating.START, db_index=True)
    rated_deals = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.user_id}: {self.rating:.0f}"
