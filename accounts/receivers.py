"""What follows from a change to an account, whoever made it: a page, the admin or a command."""

from typing import Any

from allauth.account.signals import email_confirmed
from django.db.models.signals import post_delete, post_save, pre_delete, pre_save
from django.dispatch import receiver

from accounts import relations, signals, sockets
from accounts.models import ApiToken, User

_SHOWN_TO_OTHERS = ("username", "avatar", "is_guest")


@receiver(pre_save, sender=User)
def _user_saving(instance: User, update_fields: Any, **_: Any) -> None:
    is_news = instance.pk and update_fields != {"last_login"}
    stored = User.objects.filter(pk=instance.pk).values("is_active", *_SHOWN_TO_OTHERS)
    instance.as_stored = stored.first() if is_news else None


@receiver(post_save, sender=User)
def _user_saved(instance: User, **_: Any) -> None:
    if not (before := instance.as_stored):
        return
    if before["is_active"] and not instance.is_active:
        signals.user_banned.send(User, user=instance)
    if any(before[name] != getattr(instance, name) for name in _SHOWN_TO_OTHERS):
        signals.user_changed.send(User, user=instance)
    sockets.recheck(instance.pk)


@receiver(pre_delete, sender=User)
def _user_leaving(instance: User, **_: Any) -> None:
    for deletion in relations.deletions():
        if deletion.first:
            deletion.first(instance)
        if deletion.along_with:
            deletion.along_with(instance).delete()
    sockets.recheck(instance.pk)


@receiver(post_delete, sender=ApiToken)
def _token_revoked(instance: ApiToken, **_: Any) -> None:
    sockets.recheck(instance.user_id)


@receiver(email_confirmed)
def _address_verified(email_address: Any, **_: Any) -> None:
    # allauth sends this once the address is saved, so the page that asks again finds it verified.
    sockets.notify(email_address.user_id, "address")
