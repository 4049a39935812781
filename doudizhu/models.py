"""Finished deals, each player's part in them, and what those add up to."""

import secrets
from typing import cast

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from cards_core.doudizhu import VARIANTS, ratings
from cards_core.levels import Level
from cardsite.lobby import bots
from cardsite.lobby.models import Room
from doudizhu.options import VARIANT_NAMES


def new_slug() -> str:
    return secrets.token_urlsafe(9)


def variant_choices() -> list[tuple[str, StrOrPromise]]:
    return list(VARIANT_NAMES.items())


class Result(models.Model):
    # The replay's address. A shared replay must not give away the code of a private room.
    slug = models.SlugField(max_length=12, unique=True, default=new_slug, editable=False)
    room = models.ForeignKey(
        Room, models.PROTECT, related_name="+", db_index=False, verbose_name=_("room")
    )
    number = models.PositiveIntegerField(_("deal"))
    variant = models.CharField(
        _("Variant"), max_length=10, choices=variant_choices, default="classic"
    )
    finished_at = models.DateTimeField(_("finished"), auto_now_add=True)
    landlord_won = models.BooleanField(_("the landlord won"))
    is_rated = models.BooleanField(_("rated"))
    # The replay is for everybody: the room was public, or a player has shared it.
    is_open = models.BooleanField(_("open to all"))
    # It is open only because a player shared it, so any of them can close it again.
    is_shared = models.BooleanField(default=False, editable=False)
    big_joker = models.CharField(max_length=5)
    # As ``cards_core.doudizhu.records`` writes it. It names nobody.
    record = models.JSONField(editable=False)
    # The bids and turns that a seat's person did not choose, counted from the first bid.
    auto_turns = models.JSONField(default=list, editable=False)
    # Another deal's cards, played again. It counts in nobody's totals.
    is_retry = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="deal_scored_once")]

    def __str__(self) -> str:
        return f"{self.room} #{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("doudizhu:replay", args=[self.slug])


class Part(models.Model):
    """One seat of a finished deal. With neither user nor bot, its player has been deleted."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="parts")
    seat = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    bot = models.CharField(_("bot"), max_length=10, blank=True)
    is_program = models.BooleanField(_("program"), default=False)
    is_landlord = models.BooleanField(_("landlord"))
    score = models.BigIntegerField(_("score"))
    # After this deal, if it was rated.
    rating = models.FloatField(_("rating"), null=True)
    # Between the ratings as they are shown, in whole points.
    rating_change = models.SmallIntegerField(_("rating change"), null=True)

    class Meta:
        ordering = ["seat"]
        indexes = [models.Index(fields=["user", "-id"], name="part_history")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.bot:
            return bots.name(cast(Level, self.bot), self.seat, VARIANTS[self.result.variant].seats)
        return self.user.username if self.user else str(_("Deleted player"))

    @property
    def had_stand_in(self) -> bool:
        """Whether a bot or the clock played one of this seat's turns."""
        record = self.result.record
        played = [turn - len(record["bids"]) for turn in self.result.auto_turns]
        seats = [(record["landlord"] + turn) % len(record["hands"]) for turn in played if turn >= 0]
        return self.seat in seats


class Standing(models.Model):
    """A player's totals in one variant, kept so that no page has to add up their deals."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    variant = models.CharField(max_length=10, choices=variant_choices, default="classic")
    rating = models.FloatField(default=ratings.START)
    rated_deals = models.PositiveIntegerField(default=0)
    landlord_deals = models.PositiveIntegerField(default=0)
    landlord_wins = models.PositiveIntegerField(default=0)
    farmer_deals = models.PositiveIntegerField(default=0)
    farmer_wins = models.PositiveIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    # The ids of the first few whom they met in rated deals.
    opponents = models.JSONField(default=list)
    is_established = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "variant"], name="one_standing")]
        indexes = [
            models.Index(
                fields=["variant", "is_established", "-rating"],
                condition=models.Q(rated_deals__gt=0),
                name="standing_board",
            )
        ]

    def __str__(self) -> str:
        return f"{self.user_id}: {self.rating:.0f}"


class LandlordEdge(models.Model):
    """How many rating points being the landlord of a variant is worth on this site."""

    variant = models.CharField(max_length=10, primary_key=True)
    points = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.points:.0f}"


class Review(models.Model):
    """The strong bot's look at one player's turns, which goes on a turn at a time."""

    part = models.OneToOneField(Part, models.CASCADE, primary_key=True)
    turns = models.PositiveSmallIntegerField()
    turns_done = models.PositiveSmallIntegerField(default=0)
    # Each has ``index`` (in the history), ``better`` (cards) and both chances of winning.
    marks = models.JSONField(default=list)
    # Each turn's ``index`` and its ``judgement``. The first release kept only marks.
    judged = models.JSONField(default=list)
    # When a process may take it up; None once it is complete.
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.turns_done}/{self.turns}"
