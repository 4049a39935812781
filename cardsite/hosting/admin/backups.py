"""The admin's page of backups, where a superuser makes and downloads one."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.core.management import CommandError
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cardsite.hosting.backup import folder, nightly
from cardsite.lib.json_files import file_chunks
from cardsite.models import Installation

_KINDS = {
    "nightly": _("Nightly"),
    "manual": _("Made on request"),
    "before-upgrade": _("Before an upgrade"),
    "before-restore": _("Before a restore"),
}


class DownloadForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        help_text=_("A backup holds every login and secret of the site. Keep it private."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, names: list[str], *args: Any) -> None:
        super().__init__(*args)
        self.request = request
        self.fields["backup"] = forms.ChoiceField(
            choices=[(name, name) for name in names], required=False
        )

    def clean_password(self) -> None:
        login = {"username": self.request.user.get_username()}
        typed = self.cleaned_data["password"]
        if get_adapter().authenticate(self.request, **login, password=typed) != self.request.user:
            raise forms.ValidationError(gettext("That password is not correct."))


def page(request: HttpRequest) -> HttpResponseBase:
    kept = {backup.path.name: backup for backup in folder.listing()}
    form = DownloadForm(request, list(kept), request.POST or None)
    if form.is_valid():
        name = form.cleaned_data["backup"]
        try:
            return _download(kept[name].path if name else folder.make("manual", beside_games=True))
        except CommandError as error:
            form.add_error(None, gettext("The backup failed: %(reason)s") % {"reason": error})
    context = {
        "form": form,
        "backups": [(backup, _KINDS[backup.kind]) for backup in kept.values()],
        "problems": list(problems(Installation.objects.first() or Installation())),
        "folder": folder.location(),
    }
    return render(request, "hosting/backups.html", context)


def last_made(installation: Installation) -> datetime | None:
    """Another machine may have made the nightly one."""
    times = [installation.backup_made_at, *(backup.made_at for backup in folder.listing())]
    return max(filter(None, times), default=None)


def problems(installation: Installation) -> Iterator[str]:
    if not folder.has_room_for_another():
        yield gettext("The disk has too little room for another backup. Free some space.")
    if installation.backup_fault not in ("", nightly.UNDER_WAY):
        yield gettext("The nightly backup failed, and is tried again each hour: %(reason)s") % {
            "reason": installation.backup_fault
        }
    elif nightly.is_overdue(installation):
        yield gettext("The nightly backup is overdue.")


def _download(path: Path) -> HttpResponseBase:
    headers = {
        "Content-Type": "application/gzip",
        "Content-Length": str(path.stat().st_size),
        "Content-Disposition": content_disposition_header(True, f"cardsite-{path.name}"),
        "Content-Encoding": "identity",  # Or the middleware would compress it again.
    }
    return StreamingHttpResponse(file_chunks(path.open("rb")), headers=headers)
