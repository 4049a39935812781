"""Deals, the games played on them, and each player's entry on the all-time boards."""

import secrets
from collections.abc import Iterable
from datetime import date
from string import ascii_lowercase

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from cards_core import solitaire as rules
from cardsite.lib.site_settings import site
from solitaire.wording import SCORINGS


def today() -> date:
    """The date in the site's time zone, whatever the reader's is."""
    return site.today()


def shuffled_cards() -> str:
    return " ".join(rules.deal())


def new_code() -> str:
    return secrets.token_hex(8)


def write_squares(squares: Iterable[int]) -> str:
    """Squares are stored in the order they were filled, a letter each: ``a`` is 0, ``y`` is 24."""
    return "".join(ascii_lowercase[square] for square in squares)


def read_squares(letters: str) -> list[int]:
    return [ascii_lowercase.index(letter) for letter in letters]


class Deal(models.Model):
    """25 cards in order. They stay secret from anyone who has not finished a game of them."""

    scoring = models.CharField(max_length=16, choices=SCORINGS.items())
    cards = models.CharField(max_length=3 * rules.SQUARES, default=shuffled_cards)
    day = models.DateField(null=True, blank=True, unique=True)
    rival_squares = models.CharField(max_length=rules.SQUARES, blank=True)
    rival_asked = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.day or self.pk)

    @property
    def is_open_daily(self) -> bool:
        return self.day is not None and self.day >= today()

    @property
    def is_past_daily(self) -> bool:
        """Its board is final, since a challenge can now show its cards to anyone."""
        return self.day is not None and self.day < today()

    def state_after(self, squares: str) -> rules.State:
        return rules.replay(self.scoring, self.cards.split(), read_squares(squares))


class GameQuerySet(models.QuerySet["Game"]):
    def of(self, user: User | None) -> "GameQuerySet":
        """A visitor who has not played yet has none."""
        return self.filter(user=user) if user else self.none()


class Game(models.Model):
    class Kind(models.TextChoices):
        SOLO = "solo", pgettext_lazy("kind of game", "Solo")
        PRACTICE = "practice", pgettext_lazy("kind of game", "Practice")
        DAILY = "daily", _("Daily deal")
        CHALLENGE = "challenge", pgettext_lazy("kind of game", "Challenge")

    code = models.SlugField(_("code"), max_length=16, unique=True, default=new_code)
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="games", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="+",
        db_index=False,
        verbose_name=_("player"),
    )
    # Only in games that the first release stored: the secret that a visitor's session still holds.
    guest = models.CharField(max_length=32, blank=True)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    # The deal's, repeated so that one index finds a player's games of a table.
    scoring = models.CharField(_("scoring"), max_length=16, choices=SCORINGS.items())
    challenger = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="answers"
    )
    squares = models.CharField(max_length=rules.SQUARES, blank=True)
    score = models.PositiveSmallIntegerField(_("score"), default=0)
    hinted = models.BooleanField(_("used hints"), default=False)
    ranked = models.BooleanField(_("may enter a leaderboard"), default=False)
    struck = models.BooleanField(_("struck from the leaderboards"), default=False)
    started = models.DateTimeField(_("started"), default=timezone.now)
    finished = models.DateTimeField(_("finished"), null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [
            models.UniqueConstraint(fields=["deal", "user"], name="solitaire_one_try_a_user"),
        ]
        indexes = [
            # The last three let a player's statistics be read from the index alone.
            models.Index(
                fields=["user", "scoring", "-finished", "score", "hinted", "struck"],
                name="solitaire_history",
            ),
            models.Index(fields=["user", "kind", "finished"], name="solitaire_streak"),
            models.Index(fields=["guest", "user"], name="solitaire_guest_games"),
            models.Index(fields=["deal", "-score", "finished"], name="solitaire_deal_board"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("solitaire:game", args=[self.code])

    @property
    def state(self) -> rules.State:
        return self.deal.state_after(self.squares)


class Best(models.Model):
    """A player's best ranked solo game of one table, kept so that a board reads few rows."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    scoring = models.CharField(max_length=16, choices=SCORINGS.items())
    score = models.PositiveSmallIntegerField()
    finished = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "scoring"], name="solitaire_one_best")
        ]
        indexes = [
            models.Index(fields=["scoring", "-score", "finished", "user"], name="solitaire_board")
        ]

    def __str__(self) -> str:
        return f"{self.scoring} {self.score}"
