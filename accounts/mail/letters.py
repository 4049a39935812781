"""What each mail says. It is written in the active language, as both HTML and text."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import Mail, User
from cardsite.lib.addresses import public_url
from cardsite.lib.site_settings import site


@dataclass(frozen=True)
class Letter:
    subject: str
    paragraphs: Sequence[str]
    button: str
    url: str
    small_print: str = ""
    opt_out_url: str = ""
    opt_out_label: str = ""

    def addressed_to(self, address: str) -> Mail:
        context = {"letter": self}
        return Mail(
            to=address,
            subject=" ".join(self.subject.split()),
            text=render_to_string("accounts/mail/letter.txt", context).strip() + "\n",
            html=render_to_string("accounts/mail/letter.html", context),
            opt_out_url=self.opt_out_url,
        )


def verification(user: User, url: str) -> Letter:
    return Letter(
        subject=_("Verify your address on %(site)s") % {"site": site.name},
        paragraphs=[
            _("This address was given for the account “%(name)s”.") % _name_of(user),
            _("Verify it, and you can reset your password and invite friends by email."),
        ],
        button=_("Verify my address"),
        url=url,
        small_print=_("If that was not you, ignore this mail."),
    )


def password_reset(user: User, url: str) -> Letter:
    return Letter(
        subject=_("Choose a new password for %(site)s") % {"site": site.name},
        paragraphs=[
            _("Someone asked to reset the password of the account “%(name)s”.") % _name_of(user)
        ],
        button=_("Choose a new password"),
        url=url,
        small_print=_("The link works once. If that was not you, ignore this mail."),
    )


def invitation(sender: User, title: str, url: str, opt_out_url: str) -> Letter:
    return Letter(
        subject=_("%(name)s invites you to %(title)s") % (_name_of(sender) | {"title": title}),
        paragraphs=[
            _("You play in your browser, on a phone or a computer, with nothing to install.")
        ],
        button=_("See the invitation"),
        url=url,
        small_print=_("This link is for you alone. If you don’t know the sender, ignore it."),
        opt_out_url=opt_out_url,
    )


def trial() -> Letter:
    return Letter(
        subject=_("A test mail from %(site)s") % {"site": site.name},
        paragraphs=[_("Your site can send mail. Check that the button below leads to it.")],
        button=_("Open the site"),
        url=public_url("/"),
    )


def _name_of(user: User) -> dict[str, str]:
    # A dot that only looks like one, or mail programs would turn a name into a link.
    return {"name": user.username.replace(".", "\N{ONE DOT LEADER}")}
