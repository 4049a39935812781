"""The site's cookies have names of their own, since all sites on a host name share its cookies."""

from django.conf import settings
from django.contrib.messages.storage import cookie
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse


def adopt_old_names(request: HttpRequest) -> set[str]:
    """Reads what 0.2.0 stored in browsers under Django's own names. Returns the names it filled."""
    names = {
        "sessionid": settings.SESSION_COOKIE_NAME,
        "csrftoken": settings.CSRF_COOKIE_NAME,
        "django_language": settings.LANGUAGE_COOKIE_NAME,
    }
    found = {new: request.COOKIES[old] for old, new in names.items() if old in request.COOKIES}
    adopted = found.keys() - request.COOKIES.keys()
    request.COOKIES = found | request.COOKIES
    return adopted


class SessionMiddleware(middleware.SessionMiddleware):
    """Gives a browser its old cookies under their new names. A guest has no other key."""

    def process_request(self, request: HttpRequest) -> None:
        request.META["ADOPTED_COOKIES"] = adopt_old_names(request)
        super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        adopted, language = request.META["ADOPTED_COOKIES"], settings.LANGUAGE_COOKIE_NAME
        if settings.SESSION_COOKIE_NAME in adopted and request.session.accessed:
            # Another site's cookie names no session here, so it is empty.
            request.session.modified |= bool(request.session.keys())
        if language in adopted and language not in response.cookies:
            age = settings.LANGUAGE_COOKIE_AGE
            response.set_cookie(language, request.COOKIES[language], age, samesite="Lax")
        return super().process_response(request, response)


class MessageStorage(cookie.CookieStorage):
    cookie_name = "cardsite_messages"
