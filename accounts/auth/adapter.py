"""Fits allauth to this site: its names, guests and limits, and mail through the queue."""

from functools import partial
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import passthrough_next_redirect_url
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import guests, mail, sockets
from accounts.auth import guesses, passwords
from accounts.data import handover
from accounts.mail import letters
from accounts.models import User
from accounts.models.users import GUESTS_NAME, NAME_TAKEN, validate_name
from cards_core import Refusal
from cardsite import errors
from cardsite.lib.addresses import public_url
from cardsite.lib.site_settings import site


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name or password is not correct."),
        "email_password_mismatch": _("That address or password is not correct."),
        # Only the second factor's limit is allauth's.
        "too_many_login_attempts": _("That was too many wrong codes. Try again in 5 minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """An invitation has a sign-up form of its own, which does not ask this."""
        return site.signup == "open"

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        holder = None if shallow else User.objects.named(username)
        if holder and holder != guests.current(self.request):
            raise ValidationError(GUESTS_NAME if holder.is_guest else NAME_TAKEN, "username_taken")
        return username

    def new_user(self, request: HttpRequest) -> User:
        return guests.current(request) or User()

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        user.is_guest, user.last_login = False, timezone.now()
        with transaction.atomic():
            still_guest = User.objects.filter(pk=user.pk, is_guest=True).select_for_update()
            if user.pk and not still_guest.exists():
                raise IntegrityError("This guest has just signed up in another request.")
            user.save()
        return user

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """allauth's limit counts right passwords while it checks them, and can't say how long."""

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        login = credentials.get("username") or credentials.get("email", "")
        check = partial(super().authenticate, request, **credentials)
        try:
            return guesses.attempt(request, login, check)
        except Refusal as refusal:
            raise ValidationError(errors.message(refusal), code=refusal.code) from None

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guests.current(request)
        super().login(request, user)
        if guest and guest != user:
            left_behind = handover.hand_over(guest, user)
            if not left_behind:
                messages.success(request, _("What you played as a guest is now in this account."))
            for note in left_behind:
                messages.warning(request, note)

    def logout(self, request: HttpRequest) -> None:
        user_id = request.user.pk
        super().logout(request)
        if user_id:
            sockets.recheck(user_id)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        if site.mail_server or "confirmation_sent" not in message_template:
            super().add_message(request, level, message_template or None, *args, **more)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")

    # allauth would build the links in these two from the Host header, which the caller chooses.
    # With no mail server they make none, so that no way into an account lies in a queue or a log.

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        if not site.mail_server:
            return
        address = emailconfirmation.email_address
        url = public_url(reverse("account_confirm_email", args=[emailconfirmation.key]))
        mail.enqueue(letters.verification(address.user, url), address.email, address.user)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        if not site.mail_server:
            return
        url = passthrough_next_redirect_url(context["request"], passwords.reset_link(user), "next")
        mail.enqueue(letters.password_reset(user, url), email, user)
