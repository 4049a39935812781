"""Who may call the web API, and the shape of its errors."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Header, Schema
from ninja.security import HttpBearer, SessionAuth
from pydantic import Field

from accounts import logins
from accounts.logins import Caller
from accounts.models import User
from accounts.sockets import ACTIONS_PER_SECOND
from cardsite.lib.limits import Limit


class Error(Schema):
    type: Literal["error"] = Field(description="Always `error`.")
    code: str = Field(description="The cause, as a fixed word for programs.")
    message: str = Field(description="The cause, in the language of `Accept-Language`.")


ACTIONS = Limit("http-actions", ACTIONS_PER_SECOND, 1)

# For a route's ``response``: ``{200: Snapshot, **REFUSALS}``.
REFUSALS: dict[Any, type[Error]] = {frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Error}

# For a route's parameter, ``key: IdempotencyKey = ""``, which it gives to ``receipts.once``.
IdempotencyKey = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        max_length=64,
        description="Any string. Sending a request again with the same one does it only once.",
    ),
]


class CallerRequest(HttpRequest):
    auth: Caller


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Caller | None:
        return logins.by_token(token)


class Cookie(SessionAuth):
    def __call__(self, request: HttpRequest) -> Caller | None:
        # Asked first, so that a wrong token is told so, and not that it failed the CSRF check.
        if "Authorization" in request.headers or not isinstance(request.user, User):
            return None
        super().__call__(request)
        return Caller.of(request.user)
