"""The mail queue. A page only adds a row; each serving process sends the rows that are due.

A mail is marked as sent after the server has taken it, so a crash may repeat one but loses none.
"""

import logging
import threading
from datetime import timedelta

from django.db import connections
from django.db.models import Exists, QuerySet, Sum
from django.utils import timezone

from accounts import sockets
from accounts.mail.letters import Letter
from accounts.mail.server import hand_over
from accounts.models import Mail, User
from cardsite.lib import sql
from cardsite.lib.site_settings import MailServer, site
from cardsite.live import database

logger = logging.getLogger(__name__)

# How long a mail belongs to the process that is sending it, which may have died.
CLAIM = timedelta(minutes=5)
FIRST_PAUSE = timedelta(seconds=2)
LONGEST_PAUSE = timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(days=7)

_ANY_QUEUED = "SELECT 1 FROM accounts_mail WHERE state = %s LIMIT 1"
_THREAD_NAME = "mail-sender"


def enqueue(letter: Letter, address: str, user: User) -> Mail:
    mail = letter.addressed_to(address)
    mail.user = user
    mail.save()
    return mail


def resend(mails: QuerySet[Mail]) -> int:
    """Also ends a pause, since an admin does this once they have mended its cause."""
    now = timezone.now()
    _refused().update(pauses_queue=False)
    return mails.update(state=Mail.State.QUEUED, attempts=0, queued_at=now, due_at=now)


async def keep_sending() -> None:
    """Starts a sender if there is work. A daemon, so that a slow server cannot hold up a stop."""
    if any(thread.name == _THREAD_NAME for thread in threading.enumerate()):
        return
    if await database.read(_is_any_due):
        threading.Thread(target=_send_and_disconnect, name=_THREAD_NAME, daemon=True).start()


def send_due() -> None:
    # The least tried first, so that one mail which only looks like the sender's fault can't block.
    while (server := site.mail_server) and (mail := _due().order_by("attempts", "due_at").first()):
        if claim(mail):
            _send(mail, server)


def claim(mail: Mail) -> bool:
    """Of the processes that read this mail as due, only the first finds ``due_at`` unchanged."""
    as_read = Mail.objects.filter(pk=mail.pk, state=Mail.State.QUEUED, due_at=mail.due_at)
    mail.attempts += 1
    return bool(as_read.update(due_at=timezone.now() + CLAIM, attempts=mail.attempts))


def _is_any_due() -> bool:
    is_any_queued = site.mail_server and sql.rows(_ANY_QUEUED, Mail.State.QUEUED.value)
    return bool(is_any_queued) and _due().exists()


def _due() -> QuerySet[Mail]:
    now = timezone.now()
    is_paused = Exists(_refused().filter(due_at__gt=now))
    return Mail.objects.filter(~is_paused, state=Mail.State.QUEUED, due_at__lte=now)


def _refused() -> QuerySet[Mail]:
    """The mails that have met a fault of the sender's since any last got through."""
    return Mail.objects.filter(state=Mail.State.QUEUED, pauses_queue=True)


def _send_and_disconnect() -> None:
    try:
        send_due()
    except database.OUTAGES:
        logger.warning("Mail must wait: the database is not answering.")
    finally:
        connections.close_all()


def _send(mail: Mail, server: MailServer) -> None:
    answer = hand_over(mail, server)
    if answer.is_accepted:
        _record(mail, Mail.State.SENT, answer.text)
        _refused().update(pauses_queue=False)
        return
    logger.warning("Mail %d was not sent on try %d: %s", mail.pk, mail.attempts, answer.text)
    if answer.is_rejected or timezone.now() - mail.queued_at > GIVE_UP_AFTER:
        _record(mail, Mail.State.FAILED, answer.text)
    else:
        pauses_queue = answer.is_senders_fault and not _was_overtaken(mail)
        _record(mail, Mail.State.QUEUED, answer.text, pauses_queue=pauses_queue)


def _was_overtaken(mail: Mail) -> bool:
    """Whether it has been refused before, and later mail has got through."""
    later = Mail.objects.filter(state=Mail.State.SENT, due_at__gt=mail.queued_at, pk__gt=mail.pk)
    return mail.attempts > 1 and later.exists()


def _record(mail: Mail, state: Mail.State, answer: str, *, pauses_queue: bool = False) -> None:
    tries = mail.attempts
    if pauses_queue:
        tries += _refused().exclude(pk=mail.pk).aggregate(all=Sum("attempts", default=0))["all"]
    pause = min(FIRST_PAUSE * 2 ** min(tries - 1, 20), LONGEST_PAUSE)
    Mail.objects.filter(pk=mail.pk).update(
        state=state, answer=answer, due_at=timezone.now() + pause, pauses_queue=pauses_queue
    )
    if mail.user_id and state != Mail.State.QUEUED:
        sockets.notify(mail.user_id, "invitations")
