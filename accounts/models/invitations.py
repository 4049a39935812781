"""Invitations, and the mailboxes that want none."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models.mail import Mail
from accounts.models.users import User


def new_code() -> str:
    return get_random_string(20)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        """A guest can't log in from another browser, so the mail that they took up stays usable."""
        guests = User.objects.filter(is_guest=True)
        is_a_guests = models.Q(state="accepted", channel="email", recipient__in=guests)
        return self.filter(models.Q(state="open") | is_a_guests)

    def pending(self) -> "InvitationQuerySet":
        return self.filter(state=Invitation.State.OPEN, expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link serves anyone who has it; an invitation by email or to a friend serves one person."""

    class Channel(models.TextChoices):
        LINK = "link", _("Link")
        EMAIL = "email", _("Email")
        FRIEND = "friend", _("Friend")

    class State(models.TextChoices):
        OPEN = "open", _("Invited")
        ACCEPTED = "accepted", _("Joined")
        DECLINED = "declined", _("Declined")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    code = models.CharField(max_length=20, unique=True, default=new_code, editable=False)
    kind = models.CharField(_("kind"), max_length=32)
    target = models.CharField(_("target"), max_length=100)
    channel = models.CharField(_("sent by"), max_length=8, choices=Channel)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.OPEN)
    # It outlives its sender, or deleting an account would reset the limits on mail.
    sender = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("sender")
    )
    # The friend who was invited, or whoever took up an invitation by email.
    recipient = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("recipient")
    )
    email = models.EmailField(_("email address"), blank=True)
    mailbox = models.CharField(max_length=64, blank=True, db_index=True)
    mail = models.OneToOneField(Mail, models.SET_NULL, null=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    expires_at = models.DateTimeField(_("expires"))

    objects = InvitationQuerySet.as_manager()

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return f"{self.kind} {self.target}"

    @property
    def path(self) -> str:
        return reverse("accounts:invitation", args=[self.code])

    @property
    def is_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class OptOut(models.Model):
    """A mailbox that gets no invitations. Only a hash of its address is kept."""

    mailbox = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.mailbox
