"""The mail before an evening, for the members who have asked for it."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.core import signing
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import mail
from cardsite.lib.addresses import public_url
from cardsite.lib.site_settings import site
from doudizhu.clubs.models import Club, Evening, Member

SENT_BEFORE = timedelta(hours=24)
_AT_ONCE = 15


def address_of(user_id: int | None) -> str | None:
    verified = EmailAddress.objects.filter(user_id=user_id, verified=True, user__is_active=True)
    return verified.values_list("email", flat=True).first() if site.mail_server else None


def send_some(club: Club, evening: Evening) -> None:
    """Queues the next few, in the transaction that notes how far it has got."""
    asking = club.present.exclude(reminder_language="").filter(pk__gt=evening.reminded_up_to or 0)
    batch = list(asking.select_related("user").order_by("pk")[:_AT_ONCE])
    for member in batch:
        if member.user and (address := address_of(member.user_id)):
            with translation.override(member.reminder_language), timezone.override(club.zone):
                mail.enqueue(_letter(club, evening, member), address, member.user)
    evening.reminded_up_to = batch[-1].pk if len(batch) == _AT_ONCE else None


def member_of(token: str) -> Member | None:
    """Whom a mail's link to stop the reminders is for."""
    try:
        return Member.objects.filter(pk=signing.Signer(salt=__name__).unsign(token)).first()
    except signing.BadSignature:
        return None


def _letter(club: Club, evening: Evening, member: Member) -> mail.Letter:
    facts = {"club": club.name, "when": evening.when, "zone": club.time_zone}
    if evening.is_cancelled:
        subject, text = _("%(club)s: cancelled on %(when)s"), _("This evening is cancelled.")
    else:
        subject = _("%(club)s: %(when)s")
        text = _("The next evening starts on %(when)s (%(zone)s). Check in from the club’s page.")
    token = signing.Signer(salt=__name__).sign(str(member.pk))
    return mail.Letter(
        subject=subject % facts,
        paragraphs=[text % facts],
        button=_("Go to the club"),
        url=public_url(club.get_absolute_url()),
        opt_out_url=public_url(reverse("clubs:stop_reminders", args=[token])),
        opt_out_label=_("Stop this club’s reminders"),
    )
