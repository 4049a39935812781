"""The lobby's tables. Rooms and moves are written by ``store`` alone."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class Room(models.Model):
    """A room's row is never deleted, so its code is never used again."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PLAYING = "playing", _("Playing")
        CLOSED = "closed", _("Closed")

    code = models.CharField(_("Room code"), max_length=8, unique=True)
    game = models.CharField(_("game"), max_length=20)
    version = models.PositiveIntegerField(default=0)
    # A ``Table`` as JSON. It holds hidden cards: only ``snapshots`` may show any of it.
    document = models.TextField(editable=False)
    # When the clock must next look at the room, in seconds since the epoch.
    wake_at = models.FloatField(null=True, editable=False)

    # Copied from the document, for searching.
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    is_listed = models.BooleanField(_("listed in the lobby"), default=False)
    free_seats = models.PositiveSmallIntegerField(_("free seats"), default=0)

    opened_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    opened_at = models.DateTimeField(_("opened"), auto_now_add=True)
    closed_at = models.DateTimeField(_("closed"), null=True, db_index=True)

    class Meta:
        verbose_name = _("room")
        verbose_name_plural = _("rooms")
        indexes = [
            models.Index(fields=["wake_at"], name="room_wake_at"),
            models.Index(
                fields=["-free_seats", "id"], condition=models.Q(is_listed=True), name="room_listed"
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("lobby:room", args=[self.code])


class Move(models.Model):
    """One change of a room. Applying the steps of all its moves gives the game's state."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    # ``{"format": 1, "steps": [[seat, step], …]}``, with hidden cards in it.
    steps = models.TextField(editable=False)
    made_at = models.FloatField()
    # Hashes of who sent it under which id, and of what they sent. The clock's moves have none.
    key = models.CharField(max_length=32, null=True)  # noqa: DJ001 (NULLs don't collide)
    digest = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "key"], name="move_made_once")]

    def __str__(self) -> str:
        return f"{self.kind} at version {self.version}"


class Membership(models.Model):
    """That a user has, or once had, a place in a room: a seat, or one on the bench."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_seated = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.room_id}"


class HostOptions(models.Model):
    """The options that a host last chose for a game."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20)
    options = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="options_once")]

    def __str__(self) -> str:
        return f"{self.user_id}'s {self.game}"


class Tally(models.Model):
    """A player's wins and losses at a game that keeps no results of its own."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("player")
    )
    game = models.CharField(_("game"), max_length=20)
    wins = models.PositiveIntegerField(_("wins"), default=0)
    losses = models.PositiveIntegerField(_("losses"), default=0)
    draws = models.PositiveIntegerField(_("draws"), default=0)

    class Meta:
        verbose_name = verbose_name_plural = _("wins and losses")
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="tally_once")]

    def __str__(self) -> str:
        return f"{self.user_id}'s {self.game}"


class Clock(models.Model):
    """One row: when any process last swept, and when sweeping last began after an outage."""

    ticked_at = models.FloatField(default=0)
    resumed_at = models.FloatField(default=0)
    # The latest times when the site was down, each as its start and its end.
    outages = models.JSONField(default=list)

    def __str__(self) -> str:
        return "the clock"


class ChatLine(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="chat")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    text = models.CharField(_("message"), max_length=200, blank=True)
    phrase = models.CharField(_("quick phrase"), max_length=20, blank=True)
    by_spectator = models.BooleanField(default=False)
    said_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.text or self.phrase


class ChatReport(models.Model):
    """A reported line, copied, so that it outlasts the room's chat and its author's account."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+", verbose_name=_("room"))
    line = models.ForeignKey(ChatLine, models.SET_NULL, null=True, related_name="+")
    text = models.CharField(_("message"), max_length=200)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("author"),
    )
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("reported by"),
    )
    reported_at = models.DateTimeField(_("reported"), auto_now_add=True)
    is_handled = models.BooleanField(_("handled"), default=False)

    class Meta:
        verbose_name = _("chat report")
        verbose_name_plural = _("chat reports")
        constraints = [models.UniqueConstraint(fields=["line", "reporter"], name="reported_once")]

    def __str__(self) -> str:
        return self.text
