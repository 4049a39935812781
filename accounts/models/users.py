"""The user, whose name is unique in any letter case and width, whatever is invisible in it."""

import unicodedata
from collections.abc import Mapping
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cards_core.text import tidy
from cardsite.lib.visible_text import without_invisible

MAX_NAME_LENGTH = 30
NAME_TAKEN = _("That name is taken. Choose another, or log in if it is yours.")
GUESTS_NAME = _(
    "A guest has that name. Choose another. If the guest is you, go to the browser that you "
    "played in, and choose Settings, then “Continue on another device”."
)
BAD_NAME = _("A name is made of letters or digits, in any language, with spaces and _ - . ·")
# With none chosen, pages pick one by the user's id.
AVATARS = (
    "panda",
    "tiger",
    "rabbit",
    "cat",
    "fox",
    "pig",
    "dog",
    "monkey",
    "frog",
    "owl",
    "chick",
    "ox",
)


def tidy_name(typed: str) -> str:
    return tidy(without_invisible(typed))


def name_key(typed: str) -> str:
    """What two spellings of one name share. It is stored, since SQLite folds only ASCII."""
    return _exact_key(tidy_name(typed))


def _exact_key(typed: str) -> str:
    return tidy(tidy(typed).casefold())


def validate_name(name: str) -> None:
    visible = without_invisible(name)
    kinds = {unicodedata.category(letter)[0] for letter in visible if letter not in " _-.·'"}
    if not kinds & {"L", "N"} or not kinds <= {"L", "N", "M"}:
        raise ValidationError(BAD_NAME, code="invalid")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist

    def named(self, typed: str) -> "User | None":
        """The earliest names could differ by an invisible character alone, so that goes first."""
        keys = [_exact_key(typed), name_key(typed)]
        found = {user.name_key: user for user in self.filter(name_key__in=keys)}
        return found.get(keys[0]) or found.get(keys[1])


class User(AbstractBaseUser, auth.PermissionsMixin):
    username = models.CharField(
        _("name"), max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name]
    )
    name_key = models.CharField(max_length=4 * MAX_NAME_LENGTH, unique=True, editable=False)
    email = models.EmailField(_("email address"), blank=True, db_index=True)
    is_staff = models.BooleanField(_("may use the admin"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    is_guest = models.BooleanField(_("guest"), default=False)
    avatar = models.CharField(max_length=16, blank=True)
    # The account is gone for everyone, and its rows are being removed a batch at a time.
    is_deleted = models.BooleanField(default=False, editable=False)

    # Some of the row as it was before the last save, to tell what that changed.
    as_stored: Mapping[str, Any] | None = None

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(is_deleted=True), name="accounts_deleted_users"
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.name_key != _exact_key(self.username):
            self.username = tidy_name(self.username)
            self.name_key = name_key(self.username)
        self.username = tidy(self.username)
        self.email = self.email.lower()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username) not in (None, self):
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def shown_avatar(self) -> str:
        return self.avatar or AVATARS[self.pk % len(AVATARS)]

    def get_absolute_url(self) -> str:
        return f"/players/{self.pk}/"
