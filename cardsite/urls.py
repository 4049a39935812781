"""Every HTTP route of the site."""

from django.contrib import admin
from django.urls import include, path

from cardsite.api import api
from cardsite.hosting import failures, health
from cardsite.hosting.admin import logo, manifest
from cardsite.lib import bundles, catalogue, preferences, script_translations

urlpatterns = [
    path("healthz", health.health),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("logo/<slug:digest>/<slug:use>.png", logo.picture, name="logo"),
    path("bundles/<slug:signature>/<slug:digest>/<path:listed>", bundles.serve, name="bundle"),
    path("preferences/", preferences.remember, name="preferences"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("i18n/<slug:language>.<slug:digest>.js", script_translations.script, name="catalog"),
    path("", include("cardsite.hosting.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("", include("accounts.urls")),
    path("clubs/", include("doudizhu.clubs.urls")),
    *(path(f"{game.label}/", include(f"{game.name}.urls")) for game in catalogue.games()),
    path("", include("cardsite.lobby.urls")),
]

handler400 = failures.bad_request
handler403 = failures.forbidden
handler404 = failures.not_found
handler500 = failures.server_error
