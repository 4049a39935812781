"""Removes this app's rows once they are of no more use."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import guests
from accounts.data import deletion
from accounts.data.deletion import delete_in_batches
from accounts.models import Friendship, Invitation, Mail

KEEP_SENT_MAIL = timedelta(days=7)
KEEP_FAILED_MAIL = timedelta(days=30)
KEEP_EXPIRED_INVITATIONS = timedelta(days=30)
KEEP_FRIEND_REQUESTS = timedelta(days=90)


def prune() -> None:
    now = timezone.now()
    left = Mail.objects.filter(state__in=[Mail.State.SENT, Mail.State.PRINTED])
    delete_in_batches(left.filter(due_at__lt=now - KEEP_SENT_MAIL))
    delete_in_batches(
        Mail.objects.filter(state=Mail.State.FAILED, due_at__lt=now - KEEP_FAILED_MAIL)
    )
    delete_in_batches(Invitation.objects.filter(expires_at__lt=now - KEEP_EXPIRED_INVITATIONS))
    delete_in_batches(
        Friendship.objects.filter(is_accepted=False, created_at__lt=now - KEEP_FRIEND_REQUESTS)
    )
    delete_in_batches(Session.objects.filter(expire_date__lt=now))
    while guest := guests.idle().first():
        deletion.delete(guest)
