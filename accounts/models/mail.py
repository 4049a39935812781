"""Outgoing mail, which waits here until the mail server has taken it."""

import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User


class Mail(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting to be sent")
        SENT = "sent", _("Sent")
        # By 0.2.0, on a site with no mail server.
        PRINTED = "printed", _("Printed, not sent")
        FAILED = "failed", _("Could not be delivered")

    # Whose doing it was. It goes with their account.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    to = models.EmailField(_("to"))
    subject = models.TextField(_("subject"))
    text = models.TextField()
    html = models.TextField()
    opt_out_url = models.TextField(blank=True)
    # The same on each try, so that a mailbox can drop a copy sent twice around a crash.
    message_id = models.UUIDField(default=uuid.uuid4)
    state = models.CharField(_("state"), max_length=8, choices=State, default=State.QUEUED)
    attempts = models.PositiveIntegerField(_("tries"), default=0)
    answer = models.TextField(_("the mail server’s answer"), blank=True)
    # The server refused the site itself, so no mail is tried before this one's ``due_at``.
    pauses_queue = models.BooleanField(default=False)
    queued_at = models.DateTimeField(_("queued"), default=timezone.now)
    due_at = models.DateTimeField(_("next try"), default=timezone.now)

    class Meta:
        verbose_name = _("mail")
        verbose_name_plural = _("mail")
        indexes = [models.Index(fields=["state", "due_at"])]

    def __str__(self) -> str:
        return f"{self.to}: {self.subject}"
