"""Makes and withdraws invitations, and keeps invitation mail from being used for spam."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import friends, mail, registry, sockets
from accounts.invitations import mailboxes
from accounts.mail import letters
from accounts.models import Invitation, Mail, OptOut, User
from accounts.models.invitations import InvitationQuerySet
from cards_core import Refusal
from cardsite.lib.addresses import public_url
from cardsite.lib.limits import Limit
from cardsite.lib.site_settings import site

DAY = timedelta(days=1)
LIFETIMES = {
    Invitation.Channel.LINK: 7 * DAY,
    Invitation.Channel.EMAIL: 7 * DAY,
    Invitation.Channel.FRIEND: DAY,
}
DAILY_MAILS_PER_SENDER = 20
DAILY_MAILS_PER_MAILBOX = 3
FRIEND_INVITATIONS = Limit("friend-invitations", 60, 3600, "too_many_tries")
NEW_LINKS = Limit("new-links", 30, 3600, "too_many_tries")

_MAIL_LOCK = 0x1A71E


@dataclass
class Mailing:
    """What became of each address on a list."""

    invited: list[str] = field(default_factory=list)
    invited_before: list[str] = field(default_factory=list)
    # Opted out, or sent enough for one day. The sender is not told which.
    unreachable: list[str] = field(default_factory=list)


def may_mail(user: User) -> bool:
    verified = EmailAddress.objects.filter(user=user, verified=True)
    return not user.is_guest and verified.exists()


class Inviter:
    """A member of a target, such as a player in a room, who invites others to it."""

    def __init__(self, user: User, kind: str, target: str) -> None:
        if kind not in registry.invitation_kinds:
            raise Refusal("not_found")
        self.user = user
        self.kind = registry.invitation_kinds[kind]
        self.target = target
        self.offer = self.kind.describe(target)
        if not self.kind.url_for_member(user, target):
            raise Refusal("inviter_not_member")

    def link(self) -> Invitation:
        """The link that serves every seat. It is the same each time, until its last day."""
        links = self._all().pending().filter(channel=Invitation.Channel.LINK)
        fresh = links.filter(expires_at__gt=timezone.now() + DAY).order_by("pk").first()
        return fresh or self._create(Invitation.Channel.LINK)

    def withdraw_link(self) -> None:
        NEW_LINKS.spend(self.user.pk)
        withdraw(self._all().filter(channel=Invitation.Channel.LINK))

    def sent(self) -> InvitationQuerySet:
        """The invitations to particular people, the latest first."""
        personal = self._all().exclude(channel=Invitation.Channel.LINK)
        return personal.exclude(state=Invitation.State.WITHDRAWN).order_by("-pk")

    @transaction.atomic
    def invite_friend(self, friend: User) -> None:
        if friends.standing(self.user.pk, friend.pk) != friends.Standing.FRIEND:
            raise Refusal("not_a_friend")
        if not self.kind.admits(friend, self.target):
            raise Refusal("friend_kept_out", name=friend.username)
        self.kind.check_open(self.target)
        if not self._all().pending().filter(recipient=friend).exists():
            FRIEND_INVITATIONS.spend(self.user.pk)
            self._all().filter(channel=Invitation.Channel.FRIEND, recipient=friend).delete()
            self._create(Invitation.Channel.FRIEND, recipient=friend)
            sockets.notify(friend.pk, "invitations")

    @transaction.atomic
    def invite_by_mail(self, addresses: list[str]) -> Mailing:
        """Mails those who may be mailed. If that would pass a daily limit, mails nobody."""
        if not site.mail_server:
            raise Refusal("no_mail_server")
        if not may_mail(self.user):
            raise Refusal("needs_account" if self.user.is_guest else "address_unverified")
        self.kind.check_open(self.target)
        _wait_for_other_senders()
        mailing = Mailing()
        for address in addresses:
            if self._all().pending().filter(email=address).exists():
                mailing.invited_before.append(address)
            elif _is_reachable(mailboxes.of(address), mailing.invited):
                mailing.invited.append(address)
            else:
                mailing.unreachable.append(address)
        self._check_daily_limits(len(mailing.invited))
        for address in mailing.invited:
            self._mail(address)
        return mailing

    def _check_daily_limits(self, count: int) -> None:
        left = max(0, DAILY_MAILS_PER_SENDER - _mailed_today().filter(sender=self.user).count())
        if count > left:
            raise Refusal("sender_mail_limit", limit=DAILY_MAILS_PER_SENDER, left=left)
        if count and _mailed_today().count() + count > settings.CARDSITE_DAILY_INVITATIONS:
            raise Refusal("site_mail_limit")

    def _mail(self, address: str) -> None:
        mailbox = mailboxes.of(address)
        invitation = self._create(Invitation.Channel.EMAIL, email=address, mailbox=mailbox)
        # A block drops the mail in silence: a refusal would show that the address has an account.
        blocked = EmailAddress.objects.filter(user__in=friends.blocked_between(self.user.pk))
        if mailbox in map(mailboxes.of, blocked.values_list("email", flat=True)):
            return
        letter = letters.invitation(
            self.user,
            str(self.offer.title),
            public_url(invitation.path),
            mailboxes.opt_out_url(mailbox),
        )
        invitation.mail = mail.enqueue(letter, address, self.user)
        invitation.save(update_fields=["mail"])

    def _all(self) -> InvitationQuerySet:
        return Invitation.objects.filter(sender=self.user, kind=self.kind.name, target=self.target)

    def _create(self, channel: Invitation.Channel, **fields: object) -> Invitation:
        return Invitation.objects.create(
            sender=self.user,
            kind=self.kind.name,
            target=self.target,
            channel=channel,
            expires_at=timezone.now() + LIFETIMES[channel],
            **fields,
        )


@transaction.atomic
def withdraw(invitations: QuerySet[Invitation]) -> int:
    """Withdraws those still usable, and stops any of their mail that has not left yet."""
    still_open = Invitation.objects.usable().filter(pk__in=invitations.values("pk"))
    links = still_open.filter(channel=Invitation.Channel.LINK, kind__in=registry.invitation_kinds)
    for kind, target in links.values_list("kind", "target").distinct():
        with suppress(Refusal):  # The target has gone.
            registry.invitation_kinds[kind].on_withdrawn(target)
    Mail.objects.filter(invitation__in=still_open, state=Mail.State.QUEUED).delete()
    for user_id in still_open.exclude(recipient=None).values_list("recipient", flat=True):
        sockets.notify(user_id, "invitations")
    return still_open.update(state=Invitation.State.WITHDRAWN)


def _mailed_today() -> QuerySet[Invitation]:
    since = timezone.now() - DAY
    return Invitation.objects.filter(channel=Invitation.Channel.EMAIL, created_at__gt=since)


def _is_reachable(mailbox: str, about_to_mail: list[str]) -> bool:
    count = _mailed_today().filter(mailbox=mailbox).count()
    count += sum(mailboxes.of(address) == mailbox for address in about_to_mail)
    return count < DAILY_MAILS_PER_MAILBOX and not OptOut.objects.filter(mailbox=mailbox).exists()


def _wait_for_other_senders() -> None:
    """Senders who counted at once would all pass the limits. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MAIL_LOCK])
