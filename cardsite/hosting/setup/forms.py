"""The set-up's two forms: a new site with its admin, or a backup to restore."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.management import CommandError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.auth.forms import NameField
from accounts.models import User
from accounts.models.users import MAX_NAME_LENGTH, validate_name
from cardsite.hosting.admin.forms import BasicsForm
from cardsite.hosting.backup import restoring
from cardsite.hosting.setup import moving


class NewSiteForm(BasicsForm):
    username = NameField(
        label=_("Your name"),
        max_length=MAX_NAME_LENGTH,
        validators=[validate_name],
        help_text=_("You will be the site’s admin, and can play under this name too."),
    )
    password = forms.CharField(
        label=_("Your password"),
        help_text=_("At least 8 characters."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, guest: User | None, *args: Any) -> None:
        super().__init__(*args)
        self.guest = guest

    def clean(self) -> None:
        """The host may have played here already, as a guest or with an account."""
        name, password = self.cleaned_data.get("username"), self.cleaned_data.get("password")
        if not name or not password:
            return
        self.admin = User.objects.named(name) or User(username=name)
        if self.admin.pk is None or self.admin == self.guest:
            try:
                validate_password(password, self.admin)
            except forms.ValidationError as error:
                self.add_error("password", error)
            self.admin.set_password(password)
        elif not (self.admin.is_active and self.admin.check_password(password)):
            taken = gettext(
                "A player has that name. Choose another, or give that player’s password."
            )
            self.add_error("username", taken)

    def save(self) -> None:
        super().save()
        self.admin.is_guest = False
        self.admin.is_staff = self.admin.is_superuser = True
        self.admin.save()


class RestoreForm(forms.Form):
    # A script sends the file ahead, in pieces, and then the form without it.
    backup = forms.FileField(label=_("The backup file"), required=False)
    erase = forms.BooleanField(
        label=_("Erase the players and games that this site has now"),
        help_text=_("Someone has played here already. A backup of that is made first."),
        error_messages={"required": _("A restore erases what is here. Tick this to agree.")},
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if not restoring.is_site_in_use():
            del self.fields["erase"]

    def clean_backup(self) -> None:
        try:
            if upload := self.cleaned_data["backup"]:
                moving.receive(upload, 0)
            elif not moving.has_upload():
                raise forms.ValidationError(gettext("Choose a file."))
            moving.check_upload()
        except CommandError as error:
            raise forms.ValidationError(cannot_restore(error)) from None


def cannot_restore(reason: object) -> str:
    return gettext("That file cannot be restored, and nothing has changed. %(reason)s") % {
        "reason": reason
    }
