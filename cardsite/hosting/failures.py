"""Answers requests that fail outside any app's own checks: JSON under /api/, else a page."""

import logging
import re

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from cards_core import Refusal
from cardsite import errors
from cardsite.hosting.health import health
from cardsite.lib import logs
from cardsite.lib.addresses import public_url
from cardsite.lib.responses import refused
from cardsite.live import outages

logger = logging.getLogger(__name__)

# These take a file, up to the server's own limit.
_UPLOAD_PATHS = ("/admin/settings/", "/setup/")

errors.register(
    400,
    {
        "bad_request": _("The server could not understand that request."),
        "wrong_host": _("This site’s address is %(url)s"),
    },
)
errors.register(
    403,
    {
        "forbidden": _("You don’t have permission to do that."),
        "address_not_set": _(
            "This site is behind a proxy, and has not been told its address, so no form works. "
            "Its host must set CARDSITE_URL=%(origin)s and start it again."
        ),
    },
)
errors.register(500, {"server_error": _("Something went wrong. The fault is the site’s.")})


class FailureMiddleware(MiddlewareMixin):
    # Listed last, this makes Django run the others in one thread, not each in a trip of its own.
    async_capable = False

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path.startswith(_UPLOAD_PATHS):
            return None
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return refused(request, Refusal("too_large"))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, outages.OUTAGES):
            return None
        outages.report(error)
        return _without_database(request, Refusal("unavailable"))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        worded = refused(request, Refusal("method_not_allowed"))
        worded["Allow"] = response.get("Allow", "")
        return worded


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        if request.path == "/healthz":  # Load balancers ask by whatever name they know.
            return health(request)
        return refused(request, Refusal("wrong_host", url=public_url("/")))
    is_too_large = isinstance(exception, RequestDataTooBig)
    return refused(request, Refusal("too_large" if is_too_large else "bad_request"))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, Refusal("forbidden"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refused(request, Refusal("not_found"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refused(request, csrf_refusal(request))


def csrf_refusal(request: HttpRequest) -> Refusal:
    """Tells an old page from one of the site's own that came through a proxy it doesn't know."""
    origin, host = request.headers.get("Origin", "")[:200], request.get_host()
    is_own_page = request.headers.get("Sec-Fetch-Site") == "same-origin" or origin.partition("://")[
        2
    ] in {host, request.headers.get("X-Forwarded-Host")}
    is_known = origin in {settings.CARDSITE_URL, f"{request.scheme}://{host}"}
    if is_known or not is_own_page or not re.fullmatch(r"https?://[\w.:\[\]-]+", origin):
        return Refusal("csrf_failed")
    logs.warn_once_a_minute(
        logger,
        "A form was refused, since it came through a proxy. If %s is this site's address, set "
        "CARDSITE_URL to it.",
        origin,
    )
    return Refusal("address_not_set", origin=origin)


def server_error(request: HttpRequest) -> HttpResponse:
    return _without_database(request, Refusal("server_error"))


def _without_database(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refused(request, refusal)
    return HttpResponse(render_to_string("500.html"), status=errors.status(refusal))
