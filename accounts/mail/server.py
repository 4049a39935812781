"""Hands one mail to the site's mail server, and reports what it said."""

import re
import smtplib
from contextlib import suppress
from dataclasses import dataclass
from email import policy
from email.message import EmailMessage
from email.utils import formataddr, formatdate
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from accounts.mail import letters
from accounts.models import Mail
from cardsite.lib.addresses import public_url
from cardsite.lib.site_settings import MailServer, site

TIMEOUT_SECONDS = 30
# Servers wait for the recipient, or the whole message, before they object to the sender. smtplib
# then reports a refused recipient, often with a plain 550, and every mail would be marked as
# failed for good. Reading the reply keeps them queued until the host has mended the settings.
# The codes are RFC 3463's: a sender's address, a quota or congestion, and a missing login.
_ABOUT_SENDER = re.compile(
    r"^(421|530|535) |^\d+ [45]\.(1\.[78]|4\.5|7\.8) "
    r"|relay(ing)? (access )?(denied|not (permitted|allowed))|(unable|not permitted) to relay"
    r"|(sending|daily|hourly|message|submission) ?(quota|limit)|sender address rejected"
    r"|sendasdenied|authentication (is )?required|client host rejected",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Answer:
    text: str
    is_accepted: bool = False
    # The server objects to this mail itself, so trying again would not help.
    is_rejected: bool = False
    # It can't be reached, or objects to the site, so any other mail would fare the same.
    is_senders_fault: bool = False


def hand_over(mail: Mail, server: MailServer) -> Answer:
    backend = EmailBackend(
        host=server.host,
        port=server.port,
        username=server.user,
        password=server.password,
        use_ssl=server.scheme == "smtp+ssl",
        use_tls=server.scheme == "smtp+tls",
        timeout=TIMEOUT_SECONDS,
    )
    try:
        backend.open()
        assert isinstance(backend.connection, smtplib.SMTP)
        return _converse(backend.connection, mail)
    except smtplib.SMTPResponseException as error:
        return Answer(_reply(error.smtp_code, error.smtp_error), is_senders_fault=True)
    except (OSError, ValueError) as error:
        return Answer(f"{type(error).__name__}: {error}", is_senders_fault=True)
    finally:
        with suppress(OSError):
            backend.close()


def send_test(address: str) -> str:
    """Sends a test mail at once, past the queue. Returns the server's answer, or the fault."""
    address = address.strip()
    if not (server := site.mail_server):
        return _("No mail server is set. Set one in the admin’s settings.")
    try:
        validate_email(address)
    except ValidationError:
        return _("“%(text)s” is not an email address.") % {"text": address[:60]}
    return hand_over(letters.trial().addressed_to(address), server).text


def sender_address() -> str:
    """The host's choice; else the login, as most servers demand; else one at this site."""
    login = site.mail_server.user if site.mail_server else ""
    host = urlsplit(public_url()).hostname or ""
    is_domain = host.rpartition(".")[2].isalpha()
    fallback = login if "@" in login else f"cardsite@{host if is_domain else 'localhost'}"
    return site.mail_from or fallback


def _converse(smtp: smtplib.SMTP, mail: Mail) -> Answer:
    # Step by step, since ``sendmail`` throws away the server's last word.
    smtp.ehlo_or_helo_if_needed()
    code, words = smtp.mail(sanitize_address(sender_address(), "utf-8"))
    if code >= 400:
        return Answer(_reply(code, words), is_senders_fault=True)
    code, words = smtp.rcpt(sanitize_address(mail.to, "utf-8"))
    if code < 400:
        code, words = smtp.data(_as_bytes(mail))
    reply = _reply(code, words)
    if code >= 400 and _ABOUT_SENDER.search(reply):
        return Answer(reply, is_senders_fault=True)
    return Answer(reply, is_accepted=code < 400, is_rejected=code >= 500)


def _as_bytes(mail: Mail) -> bytes:
    """All ASCII, since a server need not take anything else."""
    sender = sanitize_address(sender_address(), "utf-8")
    message = EmailMessage()
    message["Subject"] = mail.subject
    message["From"] = formataddr((site.name, sender))
    message["To"] = sanitize_address(mail.to, "utf-8")
    message["Date"] = formatdate()
    message["Message-ID"] = f"<{mail.message_id}@{sender.rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    if mail.opt_out_url:
        message["List-Unsubscribe"] = f"<{mail.opt_out_url}>"
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(mail.text, cte="quoted-printable")
    message.add_alternative(mail.html, subtype="html", cte="quoted-printable")
    # Folding would encode the long address in List-Unsubscribe, which mail programs can't read.
    return message.as_bytes(policy=policy.SMTP.clone(max_line_length=998))


def _reply(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return f"{code} {text}".replace("\0", "")[:500]
