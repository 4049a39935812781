"""The forms of the site's settings. A setting that the environment gives is shown, but locked."""

import ipaddress
import zoneinfo
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import validate_domain_name
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.auth.forms import AddressField
from cards_core.text import tidy
from cardsite.hosting.admin import logo, saved
from cardsite.lib import catalogue
from cardsite.lib.site_settings import LONGEST_NAME, MAIL_PORTS, SETTINGS, MailServer, site
from cardsite.lib.visible_text import is_blank

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
# The setting that a field belongs to, where their names differ.
_SETTING_OF = {"games": "games_off"} | dict.fromkeys(
    ["mail_host", "mail_scheme", "mail_port", "mail_user", "mail_password"], "mail_server"
)


@cache
def _usual_zones() -> set[str]:
    regions = _REGIONS.split()
    return {zone for zone in zoneinfo.available_timezones() if zone.partition("/")[0] in regions}


def _zones() -> list[tuple[str, str]]:
    names = sorted(_usual_zones() | {"UTC", site.time_zone.key})
    return [(name, name.replace("_", " ")) for name in names]


class BasicsForm(forms.Form):
    """What the set-up asks for too."""

    name = forms.CharField(label=_("The site’s name"), max_length=LONGEST_NAME)
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("browser", _("That of each visitor’s browser")), *settings.LANGUAGES],
        help_text=_("Each visitor can still choose another."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        help_text=_("The daily games change at its midnight."),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.initial = self.present()
        for name, field in self.fields.items():
            setting = SETTINGS.get(_SETTING_OF.get(name, name))
            if setting and setting.given:
                field.disabled = True
                field.help_text = gettext("Set by the environment variable %(name)s.") % {
                    "name": setting.variable
                }

    def present(self) -> dict[str, Any]:
        return {"name": site.name, "language": site.language, "time_zone": site.time_zone.key}

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if is_blank(name):
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return name

    def as_text(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in ("name", "language", "time_zone")}

    def save(self) -> None:
        values = self.as_text().items()
        saved.save({name: text for name, text in values if not SETTINGS[name].given})


class SettingsForm(BasicsForm):
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_("A square picture looks best. PNG, JPEG, WebP or GIF."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )
    remove_logo = forms.BooleanField(label=_("Go back to the built-in logo"), required=False)
    signup = forms.ChoiceField(
        label=_("Who may sign up"),
        choices={
            "open": _("Anyone"),
            "invitation": _("Only people who are invited"),
            "closed": _("Nobody"),
        },
    )
    guests = forms.BooleanField(
        label=_("Let guests play without an account"),
        required=False,
        help_text=_("Only while anyone may sign up."),
    )
    games = forms.MultipleChoiceField(
        choices=lambda: [(game.label, game.verbose_name) for game in catalogue.games()],
        help_text=_("A game that is off keeps its results and chips, for when it is on again."),
        error_messages={"required": _("Leave at least one game on.")},
        widget=forms.CheckboxSelectMultiple,
    )
    mail_host = forms.CharField(
        label=_("Mail server"),
        max_length=253,
        required=False,
        help_text=_("Such as smtp.example.com. With none, the site sends no mail."),
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    mail_scheme = forms.ChoiceField(
        label=_("Encryption"),
        choices={"smtp+tls": "STARTTLS", "smtp+ssl": "SSL/TLS", "smtp": _("Not encrypted")},
    )
    mail_port = forms.IntegerField(
        label=_("Port"),
        min_value=1,
        max_value=65535,
        required=False,
        help_text=_("Leave it empty for the usual one."),
    )
    mail_user = forms.CharField(
        label=_("Login at the mail server"),
        max_length=254,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    mail_password = forms.CharField(
        label=_("Password at the mail server"),
        max_length=1000,
        required=False,
        # Or a browser would fill in the admin's own.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    mail_from = AddressField(
        label=_("Send mail from"),
        required=False,
        help_text=_("Leave it empty to use the login."),
    )
    test_address = AddressField(label=_("Send a test mail to"), required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        password = self.fields["mail_password"]
        if site.mail_server and site.mail_server.password and not password.disabled:
            password.help_text = gettext("A password is saved. Leave this empty to keep it.")

    def present(self) -> dict[str, Any]:
        server = site.mail_server or MailServer("", MAIL_PORTS["smtp+tls"], "smtp+tls")
        return super().present() | {
            "signup": site.signup,
            "guests": site.guests,
            "games": [game.label for game in catalogue.offered()],
            "mail_host": server.host,
            "mail_scheme": server.scheme,
            "mail_port": None if server.port == MAIL_PORTS[server.scheme] else server.port,
            "mail_user": server.user,
            "mail_from": site.mail_from,
        }

    def clean_logo(self) -> dict[str, bytes]:
        upload = self.cleaned_data["logo"]
        return logo.draw(upload) if upload else {}

    def clean_mail_host(self) -> str:
        host = tidy(self.cleaned_data["mail_host"]).replace("。", ".").lower()
        if host and not self.fields["mail_host"].disabled and not _is_host(host):
            raise forms.ValidationError(
                gettext("Give the server’s name alone, such as smtp.example.com.")
            )
        return host

    def clean_mail_password(self) -> str:
        """A saved password goes only to the server that it was given for."""
        data, old = self.cleaned_data, site.mail_server
        typed: str = data["mail_password"]
        if not typed.isascii():
            raise forms.ValidationError(
                gettext("A mail password can have only English letters, digits and punctuation.")
            )
        if typed or self.fields["mail_password"].disabled:
            return typed
        if not (data.get("mail_host") and data.get("mail_user")):
            return ""
        is_same = old and (old.host, old.user) == (data["mail_host"], data["mail_user"])
        if old and is_same and (data.get("mail_scheme") != "smtp" or old.scheme == "smtp"):
            return old.password
        raise forms.ValidationError(gettext("Give the password for this server and login."))

    def as_text(self) -> dict[str, str]:
        data = self.cleaned_data
        port = data["mail_port"] or MAIL_PORTS[data["mail_scheme"]]
        server = MailServer(
            data["mail_host"], port, data["mail_scheme"], data["mail_user"], data["mail_password"]
        )
        off = [game.label for game in catalogue.games() if game.label not in data["games"]]
        return super().as_text() | {
            "signup": data["signup"],
            "guests": "on" if data["guests"] else "off",
            "games_off": ",".join(off),
            "mail_server": server.url if server.host else "",
            "mail_from": data["mail_from"],
        }

    @transaction.atomic
    def save(self) -> None:
        super().save()
        if self.cleaned_data["logo"] or self.cleaned_data["remove_logo"]:
            logo.save(self.cleaned_data["logo"])


def _is_host(text: str) -> bool:
    """An address, a domain, or one word such as "localhost"."""
    try:
        return "%" not in str(ipaddress.ip_address(text))
    except ValueError:
        try:
            validate_domain_name(f"{text}.example")
        except forms.ValidationError:
            return False
    return True
