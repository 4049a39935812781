"""Signing up, from the sign-up page or an invitation. A guest who signs up keeps their row."""

from collections.abc import Callable
from datetime import timedelta

from allauth.account.utils import complete_signup
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.auth.forms import LoginForm, SignupForm
from accounts.models import User
from accounts.models.users import NAME_TAKEN
from cardsite.lib.limits import Limit, client_address

SIGNUPS = Limit("signups", 200, 120, "too_many_tries")
REPEAT_WITHIN = timedelta(minutes=2)


def submit(
    request: HttpRequest,
    form: SignupForm,
    next_url: str | None,
    before_login: Callable[[User], None] = lambda user: None,
) -> HttpResponse | None:
    """Makes the account and logs it in. Returns None if the form has errors to show."""
    SIGNUPS.spend(client_address(request))
    if form.is_valid():
        try:
            user = form.save(request)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            before_login(user)
            onward: HttpResponse = complete_signup(request, user, None, next_url)
            return onward
    return log_in_if_repeated(request, next_url)


def log_in_if_repeated(request: HttpRequest, next_url: str | None) -> HttpResponse | None:
    """A form sent twice made its account the first time, but the browser dropped that answer."""
    name = request.POST.get("username", "")[:254].replace("\0", "")
    user = User.objects.named(name)
    if not user or user.is_guest or not user.last_login:
        return None
    if timezone.now() - user.last_login > REPEAT_WITHIN:
        return None
    typed = {"login": user.username, "password": request.POST.get("password1", "")}
    login = LoginForm(typed, request=request)
    return login.login(request, redirect_url=next_url) if login.is_valid() else None
