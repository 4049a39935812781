"""The pages behind the set-up link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.utils import perform_login
from django.contrib import messages
from django.core.management import CommandError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guests
from cards_core import Refusal
from cardsite import errors
from cardsite.hosting.setup import forms, link, moving
from cardsite.lib.responses import refused
from cardsite.live import database

errors.register(
    404,
    {
        "setup_link_spent": _(
            "This set-up link has been used, or is not whole. The admin can log in."
        )
    },
)


def _behind_the_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **arguments: Any) -> HttpResponse:
        if not link.is_valid(token):
            return refused(request, Refusal("setup_link_spent"))
        if moving.is_waiting():
            return render(request, "hosting/restoring.html", status=503)
        return view(request, token, **arguments)

    return guarded


@_behind_the_link
def new_site(request: HttpRequest, token: str) -> HttpResponse:
    form = forms.NewSiteForm(guests.current(request), request.POST or None)
    if not form.is_valid():
        return render(request, "hosting/setup.html", {"form": form, "token": token})
    if not database.write_from_thread(_set_up, form, token):
        return refused(request, Refusal("setup_link_spent"))
    messages.success(request, gettext("Your site is ready. This page is where you look after it."))
    onward: HttpResponse = perform_login(request, form.admin, redirect_url=reverse("admin:index"))
    return onward


def _set_up(form: forms.NewSiteForm, token: str) -> bool:
    if is_first := link.spend(token):
        form.save()
    return is_first


@_behind_the_link
def restore(request: HttpRequest, token: str) -> HttpResponse:
    is_sent = request.method == "POST" and moving.is_possible()
    form = forms.RestoreForm(*([request.POST, request.FILES] if is_sent else []))
    if form.is_valid():
        page = render(request, "hosting/restoring.html")
        moving.restart_to_restore(replace="erase" in form.fields)
        return page
    context = {
        "form": form,
        "token": token,
        "is_possible": moving.is_possible(),
        "failure": moving.failure and not is_sent and forms.cannot_restore(moving.failure),
    }
    return render(request, "hosting/restore.html", context)


@require_POST
@_behind_the_link
def upload_piece(request: HttpRequest, token: str, offset: int) -> HttpResponse:
    try:
        moving.receive(request, offset)  # type: ignore[arg-type]
    except CommandError as error:
        return HttpResponse(forms.cannot_restore(error), "text/plain; charset=utf-8", status=409)
    return HttpResponse(status=204)
