"""Old rows go, and those still of use stay."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.data import deletion, pruning
from accounts.models import Friendship, Invitation, Mail


def ago(days):
    return timezone.now() - timedelta(days=days)


def test_only_old_rows_are_pruned(host, guest, third, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 1)
    kept = [
        Mail.objects.create(state="queued", due_at=ago(99)),
        Mail.objects.create(state="sent", due_at=ago(6)),
        Mail.objects.create(state="failed", due_at=ago(29)),
        Invitation.objects.create(expires_at=ago(29)),
        Friendship.objects.create(asker=host, asked=guest, is_accepted=True),
        Session.objects.create(session_key="live", expire_date=ago(-1)),
    ]
    for state, days in (("sent", 8), ("printed", 8), ("failed", 31)):
        Mail.objects.create(state=state, due_at=ago(days))
    Invitation.objects.create(expires_at=ago(31))
    Friendship.objects.create(asker=host, asked=third)
    Friendship.objects.update(created_at=ago(91))
    Session.objects.create(session_key="dead", expire_date=ago(1))

    pruning.prune()

    models = (Mail, Invitation, Friendship, Session)
    assert [row for model in models for row in model.objects.order_by("pk")] == kept
