"""A club, its members, its evenings with their results, and its seasons."""

import uuid
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import users
from cards_core import Refusal
from cardsite.lobby.models import Room
from doudizhu.events.entries import FEWEST_PLAYERS
from doudizhu.events.models import MAX_NAME_LENGTH, Event


def usual_format() -> dict[str, Any]:
    return {"rounds": 3, "deals": 2, "duplicate": False, "options": {}}


class Club(models.Model):
    """It and all its rows are changed by ``changes.change``, with this row locked."""

    code = models.CharField(_("club code"), max_length=8, unique=True)
    name = models.CharField(_("Club name"), max_length=MAX_NAME_LENGTH)
    notice = models.TextField(_("Notice"), max_length=500, blank=True)
    time_zone = models.CharField(_("Time zone"), max_length=64)
    is_public = models.BooleanField(_("Show members and results to visitors"), default=False)
    needs_approval = models.BooleanField(_("An organiser approves newcomers"), default=False)
    has_challenge = models.BooleanField(_("A challenge each week"), default=False)

    # The schedule, on the club's clock. With no ``every_weeks`` it is one evening.
    first_day = models.DateField(null=True)
    hour = models.TimeField(null=True)
    every_weeks = models.PositiveSmallIntegerField(null=True)
    # The schedule's evenings up to this time have had their rows, and never get another.
    planned_until = models.DateTimeField(null=True)
    # Each evening's event, as ``NewEvent`` takes it.
    format = models.JSONField(default=usual_format)
    # From its hour on, an evening starts by itself once so many are in.
    starts_with = models.PositiveSmallIntegerField(null=True, default=FEWEST_PLAYERS)

    standing_table = models.OneToOneField(Room, models.PROTECT, null=True, related_name="+")
    # It changes with any result, so that a year's table can be cached under it.
    results_stamp = models.UUIDField(default=uuid.uuid4)
    opened_at = models.DateTimeField(_("opened"), auto_now_add=True)
    # It is gone for everybody, and its rows will be removed a slice at a time.
    is_deleted = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.code])

    @property
    def members_url(self) -> str:
        """It outlasts a new link and lets nobody in, so rooms and challenges may show it."""
        return reverse("clubs:by_id", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def present(self) -> models.QuerySet["Member"]:
        return self.members.filter(status=Member.Status.IN)

    def organiser_ids(self) -> set[int]:
        return set(self.present.filter(is_organiser=True).values_list("user_id", flat=True))

    def note_new_results(self, day: date | None = None) -> None:
        """Outdates the cached tables that cover the day, or all of them."""
        self.results_stamp = uuid.uuid4()
        covering = {"first_day__lte": day, "last_day__gte": day} if day else {}
        self.seasons.filter(**covering).update(results_stamp=self.results_stamp)

    def member(self, user_id: int) -> "Member":
        member = self.present.filter(user_id=user_id).first()
        if member is None:
            raise Refusal("not_in_club")
        return member


class Member(models.Model):
    """A person's place in a club. Results belong to it, whichever user holds it, if any does."""

    class Status(models.TextChoices):
        IN = "in", pgettext_lazy("club", "Member")
        WAITING = "waiting", pgettext_lazy("club", "Waiting")
        LEFT = "left", pgettext_lazy("club", "Left")
        REMOVED = "removed", pgettext_lazy("club", "Removed")

    club = models.ForeignKey(
        Club, models.CASCADE, related_name="members", db_index=False, verbose_name=_("club")
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("user"),
    )
    # Both are emptied when the account is deleted.
    name = models.CharField(_("name"), max_length=users.MAX_NAME_LENGTH, blank=True)
    name_key = models.CharField(max_length=4 * users.MAX_NAME_LENGTH, blank=True)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.IN)
    is_organiser = models.BooleanField(_("organiser"), default=False)
    # The place that this waiting user says is theirs. Such a row has no ``name_key``.
    claims = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    # The id of the guest from whom an organiser last moved it. Their page says so.
    moved_from = models.BigIntegerField(null=True)
    # The language of their reminders; empty if they want none.
    reminder_language = models.CharField(max_length=10, blank=True)
    joined_at = models.DateTimeField(_("joined"), auto_now_add=True)

    class Meta:
        verbose_name = _("club member")
        verbose_name_plural = _("club members")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_place_a_user"),
            models.UniqueConstraint(
                fields=["club", "name_key"],
                condition=~models.Q(name_key=""),
                name="one_place_a_name",
            ),
        ]

    def __str__(self) -> str:
        return self.name or gettext("Deleted player")

    @property
    def is_in(self) -> bool:
        return self.status == self.Status.IN

    @property
    def has_password(self) -> bool:
        return self.user is not None and not self.user.is_guest


class Evening(models.Model):
    """Anything that counts for a season. It is the ``Parent`` of its event or challenge."""

    class Kind(models.TextChoices):
        EVENT = "event", _("On the site")
        CARDS = "cards", _("With real cards")
        CHALLENGE = "challenge", _("The week’s challenge")

    class State(models.TextChoices):
        PLANNED = "planned"
        CANCELLED = "cancelled"
        OPEN = "open"
        CLOSED = "closed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings", db_index=False)
    kind = models.CharField(max_length=9, choices=Kind, default=Kind.EVENT)
    state = models.CharField(max_length=9, choices=State, default=State.PLANNED)
    # On the club's clock. It decides the season.
    date = models.DateField()
    starts_at = models.DateTimeField(default=timezone.now)
    # The schedule's day, if an organiser has moved it.
    moved_from = models.DateField(null=True)
    coming = models.ManyToManyField(Member, related_name="+")
    event = models.OneToOneField(Event, models.SET_NULL, null=True, related_name="evening")
    challenge = models.OneToOneField(
        "challenges.Challenge", models.SET_NULL, null=True, related_name="evening"
    )
    # When its results were taken in; None if it has none.
    scored_at = models.DateTimeField(null=True)

    # The clock acts at ``due_at``, and when the event has gone past ``event_version``.
    due_at = models.DateTimeField(null=True, db_index=True)
    event_version = models.PositiveIntegerField(null=True, db_index=True)
    # The last member to have been mailed; None once all have been.
    reminded_up_to = models.BigIntegerField(null=True, default=0)

    class Meta:
        indexes = [
            models.Index(fields=["club", "date"], name="club_evening_date"),
            models.Index(fields=["club", "state"], name="club_evening_state"),
        ]

    def __str__(self) -> str:
        return dateformat.format(self.date, pgettext("date format", "j F Y"))

    def get_absolute_url(self) -> str:
        return reverse("clubs:evening", args=[self.club.code, self.pk])

    @property
    def when(self) -> str:
        """In the reader's time zone."""
        local = timezone.localtime(self.starts_at)
        return dateformat.format(local, pgettext("date format", "l j F, H:i"))

    @property
    def is_cancelled(self) -> bool:
        return self.state == self.State.CANCELLED

    @property
    def is_closed(self) -> bool:
        return self.state == self.State.CLOSED

    @property
    def has_begun(self) -> bool:
        return self.kind != self.Kind.EVENT or (self.event is not None and not self.event.is_open)

    def close(self) -> None:
        self.state, self.due_at, self.event_version = self.State.CLOSED, None, None

    def club_url(self) -> str:
        return self.club.get_absolute_url()

    def organiser_ids(self) -> set[int]:
        return self.club.organiser_ids()

    def has_people_waiting(self) -> bool:
        return self.club.members.filter(status=Member.Status.WAITING).exists()

    def shows_results_to(self, user_id: int | None) -> bool:
        is_member = self.club.present.filter(user=user_id or 0).exists()
        return is_member or (self.club.is_public and not self.club.is_deleted)

    def names(self) -> dict[int, str]:
        return dict(self.club.members.exclude(user=None).values_list("user_id", "name"))

    def admit(self, user_id: int) -> str:
        return self.club.member(user_id).name


class Result(models.Model):
    """What someone scored at an evening, as played and as it now counts."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="results")
    # None for a player who held no place in the club by the end.
    played_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    played_score = models.FloatField()
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="results")
    # In a duplicate event this is the points, and the score breaks ties.
    score = models.FloatField()
    tiebreak = models.FloatField(default=0)
    # None if it is void.
    percent = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"{self.member_id} at {self.evening_id}"


class Correction(models.Model):
    """Who changed a result and why. With no ``result``, the whole evening was voided."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="corrections")
    result = models.ForeignKey(Result, models.CASCADE, null=True, related_name="+")
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=200)
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.reason


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(pgettext_lazy("season", "Name"), max_length=MAX_NAME_LENGTH)
    first_day = models.DateField(_("First day"))
    last_day = models.DateField(_("Last day"))
    best = models.PositiveSmallIntegerField(_("Evenings that count"), null=True, blank=True)
    results_stamp = models.UUIDField(default=uuid.uuid4)

    class Meta:
        ordering = ["first_day", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """For addresses. A calendar year serves as a season too, and has no row."""
        return str(self.pk) if self.pk else f"year-{self.name}"
