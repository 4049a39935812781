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
    "arrange",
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
        stored = quote(value, safe="")
        response.set_cookie(f"cardsite_{name}", stored, max_age=_KEEP_SECONDS, samesite="Lax")
    return response


def zone_of(request: HttpRequest) -> ZoneInfo | None:
    """The browser's time zone, which is not known on its first page."""
    try:
        return ZoneInfo(unquote(request.COOKIES["cardsite_zone"]))
    except (KeyError, ValueError, OSError):
        return None


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        timezone.activate(zone_of(request) or site.time_zone)
