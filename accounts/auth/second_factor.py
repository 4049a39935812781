"""allauth's two-factor forms, with a secret that outlasts a reload and word of recovery codes."""

from typing import Any

from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base import forms as login_forms
from allauth.mfa.totp import forms as totp_forms
from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.users import tidy_name
from cardsite.lib.site_settings import site

SECRET_SESSION_KEY = "second_factor_secret"
_EITHER_CODE = _(
    "From your authenticator app. If you have lost it, use one of your recovery codes."
)


class Adapter(DefaultMFAAdapter):
    def get_totp_issuer(self) -> str:
        return site.name


class CodeField(forms.CharField):
    """Apps show a code as "123 456"."""

    def __init__(self, **options: Any) -> None:
        attrs = {"autocomplete": "one-time-code", "inputmode": "numeric"}
        super().__init__(
            label=pgettext_lazy("two-factor login", "Code"),
            widget=forms.TextInput(attrs),
            **options,
        )

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "").replace(" ", "")


class AuthenticateForm(login_forms.AuthenticateForm):
    code = CodeField(help_text=_EITHER_CODE)


class ReauthenticateForm(login_forms.ReauthenticateForm):
    code = CodeField(help_text=_EITHER_CODE)


class ActivateForm(totp_forms.ActivateTOTPForm):
    code = CodeField()
    secret: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A phone often reloads the page while its owner is in the authenticator app.
        self.secret = context.request.session.setdefault(SECRET_SESSION_KEY, self.secret)

    def clean_code(self) -> str:
        code: str = super().clean_code()
        del context.request.session[SECRET_SESSION_KEY]
        return code
