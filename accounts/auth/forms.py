"""allauth's forms and a guest's, in this site's words and with its idea of a name."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from django import forms
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts import guests
from accounts.models import User
from accounts.models.users import MAX_NAME_LENGTH, tidy_name
from cards_core import Refusal
from cardsite import errors
from cardsite.lib.site_settings import site

_NAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


class NameField(forms.CharField):
    """Tidied before it is measured, since tidying can make a name longer."""

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | _NAME_INPUT


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)
        self.widget.attrs["autocomplete"] = "email"

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "").replace("。", ".").lower()


class SignupForm(allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(
            label=_("Name"),
            max_length=MAX_NAME_LENGTH,
            help_text=_("In any language. Others will see it."),
        )
        self.fields["email"] = AddressField(label=_("Email (optional)"), required=False)
        if site.mail_server:
            self.fields["email"].help_text = _(
                "Once you have verified it, it can reset a forgotten password and invite by email."
            )
        self.fields["password1"].help_text = _("At least 8 characters.")
        del self.fields["password1"].widget.attrs["placeholder"]
        self.order_fields(["username", "password1", "email"])


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=_("Name or email"), max_length=254, widget=forms.TextInput(_NAME_INPUT)
        )
        del self.fields["password"].widget.attrs["placeholder"]
        self.fields["password"].help_text = render_to_string(
            "accounts/forgot_password.html", {"request": self.request}
        )

    def clean_login(self) -> str:
        """The name as it is stored, since allauth's search folds only ASCII on SQLite."""
        typed: str = self.cleaned_data["login"]
        user = User.objects.named(typed)
        return user.username if user else tidy_name(typed)


class GuestForm(forms.Form):
    name = NameField(label=_("Your name"), max_length=MAX_NAME_LENGTH)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs |= {"autocomplete": "nickname", "autocapitalize": "words"}

    def clean_name(self) -> str:
        try:
            return guests.clean_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(errors.message(refusal), code=refusal.code) from None


class AskForResetForm(allauth.ResetPasswordForm):
    email = AddressField(label=_("Email"))

    def clean_email(self) -> str:
        """An address that was never verified may be a stranger's, typed by mistake."""
        email: str = self.cleaned_data["email"]
        verified = EmailAddress.objects.filter(email=email, verified=True, user__is_active=True)
        self.users = [address.user for address in verified]
        return email


class AddressForm(allauth.AddEmailForm):
    email = AddressField(label=_("New address"))
