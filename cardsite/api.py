"""The web API's root: the routers of the lobby and of each game, and how errors are answered."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from accounts.api import Cookie, Token
from cards_core import Refusal
from cardsite import errors
from cardsite.hosting.failures import csrf_refusal
from cardsite.lib import catalogue
from cardsite.lib.responses import refused
from cardsite.lib.site_settings import site
from cardsite.live import outages
from cardsite.lobby.api import router as rooms_router
from cardsite.wallet.api import router as wallet_router


class _SiteAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """With the site's name, and without the routes of games that are off."""
        schema = super().get_openapi_schema(**options)
        schema["info"]["title"] = site.name
        paths = schema["paths"].items()
        schema["paths"] = {path: each for path, each in paths if catalogue.is_path_on(path)}
        return schema


api = _SiteAPI(
    title="Cardsite",
    version="1",
    description="Make a token in Settings, and send it as `Authorization: Bearer TOKEN`.",
    auth=[Token(), Cookie()],
    urls_namespace="api",
)
api.add_router("", rooms_router)
api.add_router("", wallet_router)
for _game in catalogue.games():
    if _game.api_router:
        api.add_router(f"{_game.label}/", _game.api_router)


def _as_refusal(request: HttpRequest, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case AuthenticationError():
            return Refusal("not_logged_in")
        case ValidationError():
            first = error.errors[0]
            # A location starts with the part of the request, then for a body its parameter.
            skipped = 2 if first["loc"][0] == "body" else 1
            return errors.invalid_field(tuple(first["loc"][skipped:]), first["msg"])
        case RequestDataTooBig():
            return Refusal("too_large")
        case Http404():
            return Refusal("not_found")
        case HttpError(status_code=403):
            return csrf_refusal(request)
        case HttpError():
            return Refusal("malformed_json")
    outages.report(error)
    return Refusal("unavailable")


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    return refused(request, _as_refusal(request, error))


for _kind in (
    Refusal,
    AuthenticationError,
    ValidationError,
    RequestDataTooBig,
    Http404,
    HttpError,
    *outages.OUTAGES,
):
    api.add_exception_handler(_kind, _refuse)
