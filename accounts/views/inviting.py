"""The invitation panel. Its parts redraw separately, so that news never clears what is typed."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts import friends
from accounts.auth.forms import AddressForm
from accounts.invitations import address_list, sending
from accounts.invitations.sending import Inviter
from accounts.models import Invitation, Mail
from accounts.views.access import PlayerRequest, find_player, for_players
from cards_core import Refusal
from cardsite import errors
from cardsite.lib import addresses, qr_codes
from cardsite.lib.site_settings import site

MAX_SENT_SHOWN = 30


@require_safe
@for_players
def panel(request: PlayerRequest, kind: str, target: str) -> HttpResponse:
    inviter = Inviter(request.user, kind, target)
    return _draw(request, "panel", inviter, _link(inviter) | _people(inviter) | _mail(inviter))


@require_POST
@for_players
def new_link(request: PlayerRequest, kind: str, target: str) -> HttpResponse:
    inviter = Inviter(request.user, kind, target)
    try:
        inviter.withdraw_link()
        outcome: dict[str, Any] = {"is_new": True}
    except Refusal as refusal:
        outcome = {"problem": errors.message(refusal)}
    return _draw(request, "link", inviter, _link(inviter) | outcome)


@for_players
def people(request: PlayerRequest, kind: str, target: str) -> HttpResponse:
    """Friends to invite, and invitations sent. A POST has ``friend`` or ``withdraw``, an id."""
    inviter = Inviter(request.user, kind, target)
    problem = ""
    try:
        if "friend" in request.POST:
            inviter.invite_friend(find_player(request.POST.get("friend", "")))
        elif (pk := request.POST.get("withdraw", "")[:18]).isdecimal():
            sending.withdraw(inviter.sent().filter(pk=pk))
    except Refusal as refusal:
        problem = errors.message(refusal)
    return _draw(request, "people", inviter, _people(inviter) | {"problem": problem})


@for_players
def by_mail(request: PlayerRequest, kind: str, target: str) -> HttpResponse:
    """A POST has the ``addresses`` to invite, or the inviter's own ``email`` to verify first."""
    inviter = Inviter(request.user, kind, target)
    typed = request.POST.get("addresses", "")
    outcome: dict[str, Any] = {}
    try:
        if "email" in request.POST:
            outcome = _start_verifying(request)
        elif request.method == "POST":
            outcome = {"mailing": inviter.invite_by_mail(address_list.parse(typed))}
    except Refusal as refusal:
        outcome = {"problem": errors.message(refusal), "typed": typed}
    response = _draw(request, "mail", inviter, _mail(inviter) | outcome)
    return trigger_client_event(response, "site:invitations") if "mailing" in outcome else response


def _start_verifying(request: PlayerRequest) -> dict[str, Any]:
    if request.user.is_guest:
        raise Refusal("needs_account")
    if not site.mail_server:
        raise Refusal("no_mail_server")
    form = AddressForm(request.user, request.POST)
    typed = form.fields["email"].to_python(request.POST["email"]) or ""
    address = EmailAddress.objects.filter(user=request.user, email=typed.replace("\0", "")).first()
    if address is None and not form.is_valid():
        return {"problem": form.errors["email"][0], "own_address": typed}
    if not ratelimit.consume(request, action="manage_email"):
        raise Refusal("too_many_tries", minutes=60)
    if not ratelimit.consume(request, action="confirm_email", key=typed):
        raise Refusal("verification_sent_lately")
    is_repeat = address is not None
    address = address or EmailAddress.objects.add_new_email(
        request, request.user, typed, send_verification=False
    )
    address.send_confirmation(request)
    return {"own_address": typed, "was_just_sent": True, "is_repeat": is_repeat}


def _link(inviter: Inviter) -> dict[str, Any]:
    url = addresses.public_url(inviter.link().path)
    return {
        "url": url,
        "qr_code": qr_codes.data_uri(url),
        "is_local_only": addresses.is_local_only(),
    }


def _people(inviter: Inviter) -> dict[str, Any]:
    pending = inviter.sent().pending().filter(channel=Invitation.Channel.FRIEND)
    invited = set(pending.values_list("recipient", flat=True))
    sent = inviter.sent().select_related("recipient", "mail").defer("mail__text", "mail__html")
    return {
        "friends": [
            friend
            for friend in friends.of(inviter.user)
            if friend.user.pk not in invited and friend.user.username not in inviter.offer.players
        ],
        "sent": [(each, *_progress(inviter, each)) for each in sent[:MAX_SENT_SHOWN]],
    }


def _progress(inviter: Inviter, invitation: Invitation) -> tuple[str, bool]:
    """Where an invitation stands now, in a word, and whether it can be withdrawn."""
    recipient, mail = invitation.recipient, invitation.mail
    # People also come in by the room's own address, and leave again.
    if recipient and inviter.kind.url_for_member(recipient, inviter.target):
        return str(Invitation.State.ACCEPTED.label), False
    if invitation.state == Invitation.State.ACCEPTED:
        return _("Joined, then left"), bool(invitation.email and recipient and recipient.is_guest)
    if invitation.state != Invitation.State.OPEN:
        return invitation.get_state_display(), False
    if invitation.is_expired:
        return _("Expired"), False
    if mail and mail.state != Mail.State.SENT and (mail.state != Mail.State.QUEUED or mail.answer):
        return mail.get_state_display(), True
    return invitation.get_state_display(), True


def _mail(inviter: Inviter) -> dict[str, Any]:
    unverified = EmailAddress.objects.filter(user=inviter.user, verified=False).last()
    return {
        "has_mail_server": bool(site.mail_server),
        "may_mail": sending.may_mail(inviter.user),
        "own_address": unverified.email if unverified else "",
        "is_awaiting_verification": unverified is not None,
    }


def _draw(
    request: PlayerRequest, part: str, inviter: Inviter, context: dict[str, Any]
) -> HttpResponse:
    place = {"kind": inviter.kind.name, "target": inviter.target}
    return render(request, f"accounts/invitations/{part}.html", place | context)
