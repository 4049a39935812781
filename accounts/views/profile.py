"""A player's profile, and their settings: an avatar, tokens, leaving."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import friends, presence, registry
from accounts.data import deletion
from accounts.models import ApiToken, User
from accounts.models.users import AVATARS, name_key, tidy_name
from accounts.views.access import PlayerRequest, find_player, for_players, shows_refusals
from cards_core import Refusal
from cardsite import errors
from cardsite.lib import catalogue

MAX_TOKENS = 20


@require_safe
@shows_refusals
def page(request: HttpRequest, pk: int) -> HttpResponse:
    player = find_player(pk)
    context = {
        "player": player,
        "panels": _panels(request, player),
        "is_own": request.user == player,
    }
    if request.user.pk and friends.standing(request.user.pk, pk) == friends.Standing.FRIEND:
        context["is_online"] = pk in presence.online([pk])
    return render(request, "accounts/profile/page.html", context)


def _panels(request: HttpRequest, player: User) -> list[str]:
    drawn = []
    for panel in sorted(registry.profile_panels, key=lambda panel: panel.order):
        is_on = catalogue.is_module_on(panel.context.__module__)
        if is_on and (context := panel.context(request, player)):
            drawn.append(render_to_string(panel.template, context | {"player": player}, request))
    return [each for each in drawn if each.strip()]


@require_safe
@for_players
def settings(request: PlayerRequest) -> HttpResponse:
    user = request.user
    context = {
        "address": EmailAddress.objects.filter(user=user).order_by("-verified", "-pk").first(),
        "has_second_factor": is_mfa_enabled(user),
        "tokens": user.api_tokens.order_by("pk"),
    }
    return render(request, "accounts/profile/settings.html", context)


@for_players
def tokens(request: PlayerRequest) -> HttpResponse:
    """Revokes the token whose id is in ``revoke``; else makes one with the ``label``."""
    if request.method != "POST":
        return redirect(reverse("accounts:settings") + "#api-tokens")
    if request.user.is_guest:
        raise Refusal("needs_account")
    own = request.user.api_tokens.order_by("pk")
    context: dict[str, Any] = {"tokens": own}
    if "revoke" in request.POST:
        if (pk := request.POST.get("revoke", "")[:18]).isdecimal():
            own.filter(pk=pk).delete()
    elif own.count() >= MAX_TOKENS:
        context["problem"] = errors.message(Refusal("too_many_tokens", limit=MAX_TOKENS))
    else:
        label = tidy_name(request.POST.get("label", "").replace("\0", ""))[:40]
        context["new_token"] = ApiToken.issue(request.user, label)
    return render(request, "accounts/profile/tokens.html", context)


@require_POST
@for_players
def avatar(request: PlayerRequest) -> HttpResponse:
    chosen = request.POST.get("avatar", "")
    if chosen not in ("", *AVATARS):
        raise Refusal("unknown_avatar")
    request.user.avatar = chosen
    request.user.save(update_fields=["avatar"])
    return HttpResponse(status=204)


@for_players
def delete(request: PlayerRequest) -> HttpResponse:
    """Asks for the password first, unless the player is a guest and has none."""
    view = _delete if request.user.is_guest else reauthentication_required(_delete)
    return view(request)


def _delete(request: PlayerRequest) -> HttpResponse:
    user = request.user
    if name_key(request.POST.get("name", "")) != user.name_key:
        context = {"is_mistyped": request.method == "POST"}
        return render(request, "accounts/profile/delete.html", context)
    deletion.delete(user)
    get_adapter().logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("account_login")
