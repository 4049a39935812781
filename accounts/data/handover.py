"""Brings what a guest has along to the account that they log in to."""

from django.db import transaction
from django_stubs_ext import StrOrPromise

from accounts import relations
from accounts.data import deletion
from accounts.models import User


def hand_over(guest: User, member: User) -> list[StrOrPromise]:
    """Deletes the guest. Returns a sentence for each thing that could not be moved."""
    with transaction.atomic():
        # Two tabs may log in at once.
        if not User.objects.filter(pk=guest.pk, is_deleted=False).select_for_update().exists():
            return []
        left_behind = [
            note for relation in relations.declared for note in relation.hand_over(guest, member)
        ]
        if guest.avatar and not member.avatar:
            member.avatar = guest.avatar
            member.save(update_fields=["avatar"])
        deletion.begin(guest)
    deletion.finish(guest)
    return list(dict.fromkeys(left_behind))
