"""Applies the site's settings to each request: its language, and the games that are off."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from cards_core import Refusal
from cardsite.hosting.admin import saved
from cardsite.lib import catalogue
from cardsite.lib.responses import refused
from cardsite.lib.site_settings import site
from cardsite.live import outages


class SiteSettingsMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        if settings.REDIS_URL:  # Another process may have saved a change a moment ago.
            with suppress(*outages.OUTAGES):
                saved.reload()
        request.LANGUAGE_CODE = site.language_for(request)
        translation.activate(request.LANGUAGE_CODE)

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        return None if catalogue.is_path_on(request.path) else refused(request, Refusal("game_off"))
