"""Forgets the moves and chat of rooms that closed long ago. Results are the games' to keep."""

from datetime import timedelta

from django.utils import timezone

from cardsite.live import database
from cardsite.lobby.models import ChatLine, Membership, Move, Room

KEEP = timedelta(days=30)
_ROOMS_AT_ONCE = 20


def prune() -> None:
    old = Room.objects.filter(closed_at__lt=timezone.now() - KEEP).exclude(document="")
    while room_ids := list(old.values_list("pk", flat=True)[:_ROOMS_AT_ONCE]):
        for model in (Move, ChatLine, Membership):
            database.delete_in_slices(model.objects.filter(room_id__in=room_ids))
        # Last, so that a room that a crash left half pruned is found again.
        database.write_from_thread(Room.objects.filter(pk__in=room_ids).update, document="")
