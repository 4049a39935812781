"""Signing up, logging out and resetting a password, where allauth's own pages don't fit."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import ResetPasswordKeyForm, UserTokenForm
from allauth.account.utils import get_next_redirect_url, perform_login
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import bans, guests
from accounts.auth import guesses, signup
from accounts.views.access import PlayerRequest, admits_guests, shows_refusals


class SignupView(allauth.SignupView):
    def get_initial(self) -> dict[str, Any]:
        guest = guests.current(self.request)
        return {**super().get_initial(), "username": guest.username if guest else ""}

    def post(self, request: HttpRequest) -> HttpResponse:
        form = self.get_form()
        return signup.submit(request, form, self.get_success_url()) or self.form_invalid(form)


class LogoutView(allauth.LogoutView):
    def logout(self) -> None:
        if bans.is_banned(self.request):
            auth.logout(self.request)
        super().logout()


class AskForResetView(allauth.PasswordResetView):
    def get_success_url(self) -> str:
        """``next`` is for after the login, so it goes on to the next page and into the mail."""
        return str(self.passthrough_next_url(reverse("account_reset_password_done")))


sign_up = shows_refusals(SignupView.as_view())


@require_POST
@admits_guests
def continue_as_guest(request: PlayerRequest) -> HttpResponse:
    """The log-in page's button for someone with no account."""
    return redirect(get_next_redirect_url(request) or "/")


@sensitive_post_parameters()
@shows_refusals
def choose_password(request: HttpRequest, uidb36: str, key: str) -> HttpResponse:
    """The key stays in the address, which people carry from a chat app's browser to another."""
    template = "account/password_reset_from_key.html"
    token = UserTokenForm({"uidb36": uidb36, "key": key})
    if not token.is_valid():
        return render(request, template, {"token_fail": True})
    user = token.reset_user
    form = ResetPasswordKeyForm(request.POST if request.method == "POST" else None, user=user)
    if not form.is_valid():
        return render(request, template, {"form": form, "account": user})
    if request.user.is_authenticated:
        get_adapter().logout(request)
    user.is_guest = False  # An admin can make a link for a guest who has lost their cookie.
    form.save()
    guesses.forgive(user)
    messages.success(request, _("Your new password is saved."))
    onward: HttpResponse = perform_login(request, user, redirect_url=get_next_redirect_url(request))
    return onward
