"""Continue on another device: a link that logs its maker in once, within ten minutes."""

import secrets
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url, perform_login
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from accounts import guests
from accounts.models import DeviceLink
from accounts.models.tokens import digest_of
from accounts.views.access import PlayerRequest, for_players, shows_refusals
from cards_core import Refusal
from cardsite.lib import addresses, qr_codes
from cardsite.lib.limits import Limit

LIFETIME = timedelta(minutes=10)
NEW_LINKS = Limit("device-links", 20, 3600, "too_many_tries")


@for_players
def show(request: PlayerRequest) -> HttpResponse:
    """A POST makes a link in the place of any earlier one. It leads on to ``next``."""
    if request.method != "POST":
        return render(request, "accounts/devices/show.html")
    NEW_LINKS.spend(request.user.pk)
    code = secrets.token_urlsafe(18)
    DeviceLink.objects.update_or_create(
        user=request.user,
        defaults={
            "digest": digest_of(code),
            "session_key": request.session.session_key or "",
            "expires_at": timezone.now() + LIFETIME,
        },
    )
    url = addresses.public_url(reverse("accounts:continue", args=[code]))
    if onward := get_next_redirect_url(request):
        url += f"?{urlencode({'next': onward[:200]})}"
    context = {
        "url": url,
        "qr_code": qr_codes.data_uri(url),
        "is_local_only": addresses.is_local_only(),
    }
    return render(request, "accounts/devices/show.html", context)


@shows_refusals
def open_link(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST changes anything. The login then asks for any second factor."""
    links = DeviceLink.objects.filter(digest=digest_of(code), expires_at__gt=timezone.now())
    link = links.select_related("user").first()
    if link is None or not _is_still_logged_in(link):
        raise Refusal("device_link_spent")
    onward = get_next_redirect_url(request)
    if request.method != "POST":
        return render(request, "accounts/devices/confirm.html", {"owner": link.user})
    if request.user == link.user:
        return redirect(onward or "/")
    if not links.delete()[0]:
        raise Refusal("device_link_spent")
    if request.user.is_authenticated and not guests.current(request):
        get_adapter().logout(request)
    response: HttpResponse = perform_login(request, link.user, redirect_url=onward)
    return response


def _is_still_logged_in(link: DeviceLink) -> bool:
    """A logout, a ban or a new password ends the login, and so the link."""
    maker = HttpRequest()
    maker.session = SessionStore(link.session_key)
    return auth.get_user(maker) == link.user and not guests.is_shut_out(link.user)
