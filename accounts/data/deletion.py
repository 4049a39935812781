"""Deletes an account: at once for everyone, and then in batches, so that no move waits long."""

import time
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, models
from django.db.models import QuerySet
from django.db.models.signals import pre_delete

from accounts import relations, sockets
from accounts.models import User
from cardsite.live.database import write_from_thread

BATCH = 100
_LONGEST_PAUSE_SECONDS = 0.1


def delete(user: User) -> None:
    begin(user)
    finish(user)


def begin(user: User) -> None:
    """After this nobody can log in to the account, and a crash only delays its end."""
    User.objects.filter(pk=user.pk).update(is_active=False, is_deleted=True)
    sockets.recheck(user.pk)


def finish(user: User) -> None:
    """Safe to repeat, and to run in two processes at once."""
    for orphans in filter(None, (each.along_with for each in relations.deletions())):
        # Each goes together with the rows that tie it to the user, or a crash would strand it.
        for batch in _batches(orphans(user)):
            write_from_thread(batch.delete)
    # Its receivers find seats by rows that are about to go. It comes again at the end.
    write_from_thread(pre_delete.send, User, instance=user, using=DEFAULT_DB_ALIAS, origin=user)
    _clear_references(User.objects.filter(pk=user.pk))
    write_from_thread(user.delete)


def finish_interrupted() -> None:
    for user in User.objects.filter(is_deleted=True):
        finish(user)


def delete_in_batches(rows: QuerySet[Any]) -> None:
    for batch in _batches(rows):
        _clear_references(batch)
        write_from_thread(batch.delete)


def _clear_references(targets: QuerySet[Any]) -> None:
    """Does what Django's cascade would, but never in one long transaction."""
    for model in apps.get_models():
        for field in model._meta.local_fields:
            if not isinstance(field, models.ForeignKey) or field.related_model != targets.model:
                continue
            rows = model._base_manager.filter(**{f"{field.name}__in": targets})
            if field.remote_field.on_delete is models.CASCADE:
                delete_in_batches(rows)
            elif field.remote_field.on_delete is models.SET_NULL:
                for batch in _batches(rows):
                    write_from_thread(batch.update, **{field.name: None})


def _batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """The caller takes each batch out of ``rows``. Then the rooms get twice as long as it took."""
    while ids := list(rows.order_by().values_list("pk", flat=True)[:BATCH]):
        began = time.monotonic()
        yield rows.model._base_manager.filter(pk__in=ids)
        if len(ids) < BATCH:
            return
        time.sleep(min(2 * (time.monotonic() - began), _LONGEST_PAUSE_SECONDS))
