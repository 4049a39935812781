"""The rule for a password, and ways back in when it, or the second factor, is lost."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.contrib.auth.password_validation import MinimumLengthValidator
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from cardsite.lib.addresses import public_url


class LengthValidator(MinimumLengthValidator):
    """In our own words, since Django's have no Chinese translation."""

    def get_error_message(self) -> str:
        message = _("That password is too short. It needs at least %(count)s characters.")
        return message % {"count": self.min_length}


def reset_link(user: User) -> str:
    """A link that sets a new password. Using it, or logging in, spends it."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return public_url(reverse("account_reset_password_from_key", kwargs=key))


def remove_second_factor(user: User) -> None:
    Authenticator.objects.filter(user=user).delete()
