"""What a browser remembers in cookies: its display settings and its time zone."""

import re
from urllib.parse import quote, unquote
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_POST

from cards_core import Refusal
from cardsite.lib.responses import refused
from cardsite.lib.site_settings import site

# The same as in preferences.js.
NAMES = (
    "theme",
    "print",
    "sound",
    "voice",
    "chat",
    "notify",
    "autopass",
    "bots",
    "tutorial",
    "zone",
)
_VALUE = re.compile(r"[\w/+-]{0,64}", re.ASCII)
_KEEP_SECONDS = 365 * 24 * 3600


@require_POST
def remember(request: HttpRequest) -> HttpResponse:
    """Sets the cookies that the form names. Safari drops a script's own after seven days."""
    response = HttpResponse(status=204)
    for name, value in request.POST.dict().items():
        if name not in NAMES or not _VALUE.fullmatch(value):
            return refused(request, Refusal("invalid", field=name[:40], reason="not a preference"))
        response.set_cookie(name, quote(value, safe=""), max_age=_KEEP_SECONDS, samesite="Lax")
    return response


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        try:
            timezone.activate(ZoneInfo(unquote(request.COOKIES["zone"])))
        except (KeyError, ValueError, OSError):
            timezone.activate(site.time_zone)
