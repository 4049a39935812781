"""The admin's page of settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import mail
from cardsite.hosting.admin.forms import SettingsForm
from cardsite.lib.site_settings import site
from cardsite.live import database


def page(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, request.FILES or None)
    form.initial["test_address"] = getattr(request.user, "email", "")
    is_test = "test" in request.POST
    form.fields["test_address"].required = is_test
    if not form.is_valid():
        form.fields["test_address"].required = False  # Or the browser would ask for it to save.
        context = {"form": form, "has_logo": bool(site.logo)}
        return render(request, "hosting/settings.html", context)
    database.write_from_thread(form.save)
    messages.success(request, _("The settings are saved, and in effect."))
    if is_test:
        answer = mail.send_test(form.cleaned_data["test_address"])
        if answer.startswith("250 "):
            messages.success(request, _("The mail server took it: %(answer)s") % {"answer": answer})
        else:
            messages.error(request, _("It was not sent: %(answer)s") % {"answer": answer})
    return redirect("hosting:settings")
