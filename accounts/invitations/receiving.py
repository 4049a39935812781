"""An invitation from the other end: whether it still holds, taking it up, and declining it."""

from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts import friends, registry, sockets
from accounts.models import Invitation, Mail, User
from accounts.models.invitations import InvitationQuerySet
from cards_core import Refusal
from cardsite.lib import catalogue

MAX_WAITING = 10


@dataclass(frozen=True)
class Waiting:
    invitation: Invitation
    offer: registry.Offer


def check(invitation: Invitation, user: User | None) -> None:
    """Refuses an invitation that is stale, or is not for this user (None: a newcomer)."""
    sender = invitation.sender
    if invitation.state == Invitation.State.WITHDRAWN or not sender or not sender.is_active:
        raise Refusal("invitation_withdrawn")
    if invitation.is_expired:
        raise Refusal("invitation_expired")
    if user and friends.is_blocked(user.pk, sender.pk):
        raise Refusal("invitation_not_yours")
    if user and invitation.recipient_id == user.pk:
        return
    if invitation.channel == Invitation.Channel.FRIEND:
        raise Refusal("invitation_not_yours")
    if invitation.state == Invitation.State.ACCEPTED:
        guest, kind = invitation.recipient, registry.invitation_kinds[invitation.kind]
        is_usable = Invitation.objects.usable().filter(pk=invitation.pk).exists()
        if not (is_usable and guest and kind.admits(guest, invitation.target)):
            raise Refusal("invitation_used")


@transaction.atomic
def take_up(invitation: Invitation, user: User) -> None:
    """Makes an invitation by email this user's. Of two who try at once, one is refused."""
    if invitation.channel != Invitation.Channel.EMAIL or invitation.recipient_id == user.pk:
        return
    unused = Invitation.objects.usable().filter(pk=invitation.pk)
    if not unused.update(state=Invitation.State.ACCEPTED, recipient=user):
        raise Refusal("invitation_used")
    invitation.refresh_from_db()
    _verify_address(invitation, user)
    if invitation.sender_id:
        sockets.notify(invitation.sender_id, "invitations")


def waiting_for(user: User) -> list[Waiting]:
    """The invitations from friends that the user could accept now."""
    found = []
    invitations = _to(user).filter(sender__is_active=True, kind__in=registry.invitation_kinds)
    for invitation in invitations.select_related("sender").order_by("-pk")[:MAX_WAITING]:
        kind = registry.invitation_kinds[invitation.kind]
        try:
            kind.check_open(invitation.target)
            is_in = kind.url_for_member(user, invitation.target)
            is_on = catalogue.is_module_on(type(kind).__module__)
            if is_on and not is_in and kind.admits(user, invitation.target):
                found.append(Waiting(invitation, kind.describe(invitation.target)))
        except Refusal:
            continue
    return found


def note_arrival(user: User, kind: str, target: str) -> None:
    """Whichever way the user came in, their friends' invitations are answered."""
    _answer(_to(user).filter(kind=kind, target=target), user, Invitation.State.ACCEPTED)


def decline(user: User, invitation_id: int) -> None:
    _answer(_to(user).filter(pk=invitation_id), user, Invitation.State.DECLINED)


def _to(user: User) -> InvitationQuerySet:
    return Invitation.objects.pending().filter(recipient=user)


def _answer(invitations: InvitationQuerySet, user: User, state: Invitation.State) -> None:
    senders = list(invitations.exclude(sender=None).values_list("sender", flat=True))
    if senders and invitations.update(state=state):
        for user_id in (user.pk, *senders):
            sockets.notify(user_id, "invitations")


def _verify_address(invitation: Invitation, user: User) -> None:
    """A code that went by mail, and was shown nowhere else, proves the address it went to."""
    if not invitation.mail or invitation.mail.state == Mail.State.PRINTED:
        return
    own = EmailAddress.objects.filter(user=user)
    address = own.filter(email=invitation.email).first()
    if address and not own.filter(verified=True).exists() and address.set_verified():
        address.set_as_primary()
