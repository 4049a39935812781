"""What follows a user: for each relation to one, what a login, a deletion and a download do.

Each app declares its own in a module named ``user_data``. They run in the order of
``INSTALLED_APPS``, and a test fails for a relation that nobody declares.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django.db import models
from django.db.models import Exists, OuterRef, QuerySet
from django_stubs_ext import StrOrPromise

from accounts.models import User

# Called with a guest and the member whose account they have logged in to, before the guest is
# deleted. It returns a sentence for anything that the guest loses.
Merge = Callable[[User, User], Sequence[StrOrPromise] | None]


@dataclass(frozen=True)
class Moved:
    """The guest's rows become the member's, unless the member has one with the same ``key``."""

    key: Sequence[str] | None = None


@dataclass(frozen=True)
class LeftOut:
    """A login does not move the rows, or a download does not hold them."""

    reason: str


@dataclass(frozen=True)
class Erased:
    """The rows go with the user."""

    on_delete: ClassVar = staticmethod(models.CASCADE)
    # Runs while the rows are still there. It may run more than once.
    first: Callable[[User], object] | None = None
    # Rows that must go too, and have no foreign key to the user.
    along_with: Callable[[User], QuerySet[Any]] | None = None


@dataclass(frozen=True)
class Unlinked(Erased):
    """The rows stay, for other people's sake, and no longer say whose they were."""

    on_delete: ClassVar = staticmethod(models.SET_NULL)


@dataclass(frozen=True)
class Section:
    """A part of "Download my data", which several relations may share.

    ``read`` gives what is fit for JSON, with no hidden card, and its long lists as iterators.
    """

    name: str
    read: Callable[[User], object]


@dataclass(frozen=True)
class Relation:
    model: type[models.Model]
    field: str
    login: Moved | LeftOut | Merge
    deletion: Erased
    download: Section | LeftOut

    def hand_over(self, guest: User, member: User) -> Sequence[StrOrPromise]:
        if callable(self.login):
            return self.login(guest, member) or ()
        if isinstance(self.login, Moved):
            rows = self.model._default_manager
            moving = rows.filter(**{self.field: guest.pk})
            if self.login.key is not None:
                same = {name: OuterRef(name) for name in self.login.key}
                moving = moving.exclude(Exists(rows.filter(**{self.field: member.pk}, **same)))
            moving.update(**{self.field: member.pk})
        return ()


declared: list[Relation] = []


def declare(
    model: type[models.Model],
    *fields: str,
    login: Moved | LeftOut | Merge,
    deletion: Erased,
    download: Section | LeftOut,
) -> None:
    """A function that several fields share is called once for each, so it must bear repeating."""
    declared.extend(Relation(model, field, login, deletion, download) for field in fields)


def sections() -> list[Section]:
    found = (each.download for each in declared if isinstance(each.download, Section))
    return list(dict.fromkeys(found))


def deletions() -> list[Erased]:
    return list(dict.fromkeys(each.deletion for each in declared))
