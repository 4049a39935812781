"""An event, who is in it, its tables round by round, and the deals that they have played."""

from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from cards_core.competition import standings
from cards_core.doudizhu.variants import VARIANTS
from cardsite.lobby.models import Room
from doudizhu.models import Result
from doudizhu.parents import Parent

MAX_NAME_LENGTH = 40
_ON_SHOW_FOR = timedelta(hours=3)


class Event(models.Model):
    """Changed by ``changes.change``, with the row locked."""

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("event", "Not started")
        PLAYING = "playing", pgettext_lazy("event", "Under way")
        FINISHED = "finished", pgettext_lazy("event", "Finished")

    class StoppedBy(models.TextChoices):
        ORGANISER = "organiser", _("The organiser finished the event early.")
        ADMIN = "admin", _("An admin of the site closed the event.")
        CLOCK = "clock", _("The event ended by itself, since nobody was playing.")

    code = models.CharField(_("event code"), max_length=8, unique=True)
    name = models.CharField(pgettext_lazy("event", "name"), max_length=MAX_NAME_LENGTH, blank=True)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("organiser"),
    )
    # Such an event is private to its club, and stays so if the club is deleted.
    has_parent = models.BooleanField(default=False, editable=False)
    # A link that showed its code has been withdrawn, so the code alone lets no newcomer in.
    needs_invitation = models.BooleanField(default=False, editable=False)
    rounds = models.PositiveSmallIntegerField(pgettext_lazy("event", "Rounds"))
    deals = models.PositiveSmallIntegerField(_("Deals a round"))
    is_duplicate = models.BooleanField(_("Duplicate"))
    # Those of each of its rooms.
    options = models.JSONField()
    # All of a duplicate event's cards follow from this. It never leaves the server.
    secret = models.CharField(max_length=64, blank=True, editable=False)
    commitment = models.CharField(max_length=64, blank=True, editable=False)
    # Of the rules that rank it, and so the format of its record.
    edition = models.PositiveSmallIntegerField(default=standings.EDITION, editable=False)

    version = models.PositiveIntegerField(default=0)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    round = models.PositiveSmallIntegerField(pgettext_lazy("event", "round"), default=0)
    # Whether every table has finished ``round``.
    is_round_over = models.BooleanField(default=False)
    # The seating of the coming rounds, by entrant. It holds while the same people play.
    plan = models.JSONField(default=list, editable=False)
    # The ``standings.Totals`` of its first ``summed_rounds``, whose deals need not be read again.
    totals = models.JSONField(default=list, editable=False)
    summed_rounds = models.PositiveSmallIntegerField(default=0, editable=False)
    paused_at = models.DateTimeField(null=True)
    # When the clock must next act: ``rounds.meet_deadline`` says how.
    due_at = models.DateTimeField(null=True, db_index=True)
    opened_at = models.DateTimeField(_("opened"), auto_now_add=True)
    finished_at = models.DateTimeField(_("finished"), null=True)
    # Empty if it was played to its end.
    stopped_by = models.CharField(max_length=9, choices=StoppedBy, blank=True, editable=False)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")

    def __str__(self) -> str:
        return self.name or gettext("Dou Dizhu event")

    def get_absolute_url(self) -> str:
        return reverse("doudizhu:events:event", args=[self.code])

    @property
    def parent(self) -> Parent | None:
        return getattr(self, "evening", None) if self.has_parent else None

    def is_shown_to(self, user_id: int | None) -> bool:
        """A club's is its own and its players'. On the night the code is enough, for a screen."""
        is_past = self.finished_at and timezone.now() - self.finished_at > _ON_SHOW_FOR
        if not (self.has_parent and (is_past or self.needs_invitation)):
            return True
        has_played = self.entrants.filter(user=user_id or 0).exists()
        return has_played or bool(self.parent and self.parent.shows_results_to(user_id))

    @cached_property
    def organiser_ids(self) -> set[int]:
        if self.parent:
            return self.parent.organiser_ids()
        return {self.organiser_id} if self.organiser_id else set()

    @property
    def seats(self) -> int:
        return VARIANTS[self.options["variant"]].seats

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED


class Entrant(models.Model):
    """Someone who has joined an event, and their line of its standings."""

    class Status(models.TextChoices):
        IN = "in", pgettext_lazy("entrant", "In")
        LEFT = "left", pgettext_lazy("entrant", "Left")
        REMOVED = "removed", pgettext_lazy("entrant", "Removed")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # A copy, so that the standings outlast a guest. It is emptied if they delete themselves.
    username = models.CharField(max_length=150, blank=True)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.IN)
    was_seated = models.BooleanField(default=False)

    # None for someone who has played no counted deal, or was removed.
    place = models.PositiveSmallIntegerField(pgettext_lazy("leaderboard", "Place"), null=True)
    score = models.BigIntegerField(_("score"), default=0)
    points = models.FloatField(pgettext_lazy("duplicate", "Points"), null=True)
    deals = models.PositiveSmallIntegerField(pgettext_lazy("played", "Deals"), default=0)
    missed = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["place", "pk"]
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="entered_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.username or gettext("Deleted player")

    @property
    def is_in(self) -> bool:
        return self.status == self.Status.IN

    @property
    def is_removed(self) -> bool:
        return self.status == self.Status.REMOVED


class RoundTable(models.Model):
    """One table of one round."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    room = models.OneToOneField(Room, models.PROTECT, related_name="+")
    # By seat: an entrant's id, or null for a bot.
    lineup = models.JSONField()
    # The organiser has had bots play the rest of its round.
    is_ended = models.BooleanField(default=False)

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "round", "number"], name="round_seated_once")
        ]

    def __str__(self) -> str:
        return f"round {self.round}, table {self.number}"


class PlayedDeal(models.Model):
    table = models.ForeignKey(RoundTable, models.CASCADE, related_name="played", db_index=False)
    number = models.PositiveSmallIntegerField()
    scores = models.JSONField()
    # A duplicate deal waits here, as ``results.Finished``, until every table has played it. Only
    # then does it become a ``Result``, so no replay, review or download can give it away.
    held = models.JSONField(null=True, editable=False)
    result = models.OneToOneField(Result, models.PROTECT, null=True, related_name="+")
    # The event has yet to take it into account.
    is_new = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="deal_played_once")]
        indexes = [
            models.Index(fields=["table"], condition=models.Q(is_new=True), name="played_deal_new")
        ]

    def __str__(self) -> str:
        return f"{self.table}, deal {self.number}"
