"""Decides when a guest counts as logged in."""

from functools import partial
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from accounts import bans, guests
from accounts.models import User

# allauth turns away from these whoever is logged in, so a guest must look like a stranger.
_WAYS_IN = {
    "account_confirm_email",
    "account_inactive",
    "account_login",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_signup",
    "cancel_login",
    "mfa_authenticate",
}


class GuestMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        page = (request.resolver_match and request.resolver_match.url_name) or ""
        request.user = SimpleLazyObject(partial(_user, request))  # type: ignore[assignment]
        if page == "account_logout" or not (
            page in _WAYS_IN or page.startswith(("account_", "mfa_"))
        ):
            return None
        if page == "account_signup" and bans.is_banned(request):
            return redirect("account_inactive")
        if not guests.current(request):
            return None
        if page not in _WAYS_IN:  # A password, an address or a second factor needs an account.
            return redirect_to_login(request.path, "account_signup")
        request.user = AnonymousUser()
        return None


def _user(request: HttpRequest) -> User | AnonymousUser:
    user = auth.get_user(request)
    if not isinstance(user, User) or guests.is_shut_out(user):
        return AnonymousUser()
    if user.is_guest:
        guests.note_visit(request, user)
    return user
