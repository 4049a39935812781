"""The host's pages: the set-up, and those of the admin that are not tables."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import path

from cardsite.hosting.admin import backups, overview, settings_page
from cardsite.hosting.setup import views as setup

View = Callable[[HttpRequest], Any]


def _for_superusers(view: View) -> View:
    """Whoever has a backup, or chooses the mail server, can take over any account."""

    def guarded(request: HttpRequest) -> Any:
        if not getattr(request.user, "is_superuser", False):
            raise PermissionDenied
        return view(request)

    return admin.site.admin_view(guarded)


app_name = "hosting"
urlpatterns = [
    path("admin/", admin.site.admin_view(overview.page), name="overview"),
    path("admin/status/", admin.site.admin_view(overview.page), {"with_details": True}),
    path("admin/settings/", _for_superusers(settings_page.page), name="settings"),
    path("admin/backups/", _for_superusers(backups.page), name="backups"),
    path("setup/<slug:token>/", setup.new_site, name="setup"),
    path("setup/<slug:token>/restore/", setup.restore, name="restore"),
    path("setup/<slug:token>/upload/<int:offset>/", setup.upload_piece),
]
