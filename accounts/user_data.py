"""What a login, a deletion and a download do with friends, invitations, mail and logins."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.utils import is_mfa_enabled
from django.contrib.admin.models import LogEntry
from django.db.models import Q

from accounts import friends
from accounts.models import (
    ApiToken,
    Block,
    DeviceLink,
    Friendship,
    Invitation,
    Mail,
    Presence,
    User,
)
from accounts.relations import Erased, LeftOut, Section, Unlinked, declare


def _account(user: User) -> dict[str, object]:
    return {
        "id": user.pk,
        "name": user.username,
        "is_guest": user.is_guest,
        "avatar": user.avatar,
        "joined_at": user.date_joined,
        "last_login_at": user.last_login,
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "two_factor": is_mfa_enabled(user),
        "api_tokens": list(user.api_tokens.values("label", "created_at")),
        "mail": list(Mail.objects.filter(user=user, invitation=None).values("to", "subject")),
    }


def _friends(user: User) -> dict[str, list[str]]:
    return {
        "friends": [friend.user.username for friend in friends.of(user)],
        "requests_sent": [each.username for each in friends.asked_by(user)],
        "requests_received": [each.username for each in friends.asking(user)],
        "blocked": [each.username for each in friends.blocked_by(user)],
    }


def _invitations(user: User) -> dict[str, object]:
    fields = ("kind", "target", "channel", "email", "state", "created_at")
    sent = Invitation.objects.filter(sender=user).values(*fields, "recipient__username")
    received = Invitation.objects.filter(recipient=user).values(*fields, "sender__username")
    return {"sent": list(sent), "received": list(received)}


def _move_blocks(guest: User, member: User) -> None:
    """A block outweighs a friendship or a request, whichever of the two users had which."""
    blocks = Block.objects.filter(Q(blocker=guest) | Q(blocked=guest))
    for block in blocks.select_related("blocker", "blocked"):
        pair = [member if each == guest else each for each in (block.blocker, block.blocked)]
        if pair != [member, member]:
            friends.block(*pair)
    blocks.delete()


def _move_friendships(guest: User, member: User) -> None:
    """A friendship outweighs a request, and two requests that cross make a friendship."""
    apart = friends.blocked_between(member.pk) | {member.pk}
    for moving in Friendship.objects.filter(Q(asker=guest) | Q(asked=guest)):
        other = moving.asked_id if moving.asker_id == guest.pk else moving.asker_id
        asker, asked = (other, member.pk) if moving.asker_id == other else (member.pk, other)
        moving.delete()
        if other in apart:
            continue
        pair = Friendship.objects.filter(asker__in=[asker, asked], asked__in=[asker, asked])
        own = pair.first() or Friendship(asker_id=asker, asked_id=asked)
        own.is_accepted |= moving.is_accepted or own.asker_id != asker
        own.save()


def _move_invitations(guest: User, member: User) -> None:
    Invitation.objects.filter(sender=guest).exclude(recipient=member).update(sender=member)
    Invitation.objects.filter(recipient=guest).exclude(sender=member).update(recipient=member)


def _withdraw_invitations(user: User) -> None:
    invitations = Invitation.objects.filter(Q(sender=user) | Q(recipient=user))
    Mail.objects.filter(invitation__in=invitations).delete()
    invitations.update(email="", state=Invitation.State.WITHDRAWN)


_ACCOUNT = Section("account", _account)
_FRIENDS = Section("friends", _friends)
_GUESTS_HAVE_NONE = LeftOut("A guest has none.")

for _model in (EmailAddress, Authenticator, ApiToken, Mail):
    declare(_model, "user", login=_GUESTS_HAVE_NONE, deletion=Erased(), download=_ACCOUNT)
for _model in (User.groups.through, User.user_permissions.through, LogEntry):
    declare(
        _model,
        "user",
        login=_GUESTS_HAVE_NONE,
        deletion=Erased(),
        download=LeftOut("It is the host's record of its staff, and names other people."),
    )
declare(
    Presence,
    "user",
    login=LeftOut("The member's pages connect again."),
    deletion=Erased(),
    download=LeftOut("It lasts only while a page is open."),
)
declare(
    DeviceLink,
    "user",
    login=LeftOut("It ends with the guest's login."),
    deletion=Erased(),
    download=LeftOut("It is a way to log in."),
)
# Before friendships and rooms, which ask who is blocked.
declare(Block, "blocker", "blocked", login=_move_blocks, deletion=Erased(), download=_FRIENDS)
declare(Friendship, "asker", "asked", login=_move_friendships, deletion=Erased(), download=_FRIENDS)
declare(
    Invitation,
    "sender",
    "recipient",
    login=_move_invitations,
    deletion=Unlinked(first=_withdraw_invitations),
    download=Section("invitations", _invitations),
)
