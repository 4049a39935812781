"""Calls to the web service. One whose reply is lost is sent again with the same key."""

import time
import uuid
from typing import Any

import httpx

from blackjack.console.language import LANGUAGE
from blackjack.console.language import gettext as _

Json = dict[str, Any]
RETRY_PAUSES = (0.2, 0.6, 1.5, 3.0)
_GATEWAY_ERRORS = (502, 503, 504)


class Failure(Exception):
    """Play cannot go on. The message is one line for the player."""


class WrongToken(Failure):
    pass


class Refused(Failure):
    """The server said no, and nothing changed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def word_notices(reply: Json) -> str:
    """What a snapshot, or an error, says was done to the player."""
    return " ".join(notice["text"][LANGUAGE] for notice in reply.get("notices", ()))


class Service:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self._reached = False
        headers = {"Authorization": f"Bearer {token}", "Accept-Language": LANGUAGE}
        self._http = httpx.Client(
            base_url=f"{url}/api/v1/",
            headers=httpx.Headers(headers, encoding="utf-8"),
            timeout=httpx.Timeout(10, connect=4),
        )

    def get(self, path: str) -> Json:
        return self._send(self._http.build_request("GET", path))

    def post(self, path: str, body: Json | None = None, *, retry: bool = True) -> Json:
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        request = self._http.build_request("POST", path, json=body or {}, headers=headers)
        return self._send(request, retry=retry)

    def close(self) -> None:
        self._http.close()

    def _send(self, request: httpx.Request, *, retry: bool = True) -> Json:
        for pause in (0, *RETRY_PAUSES) if retry else (0,):
            time.sleep(pause)
            try:
                response = self._http.send(request)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if not self._reached:  # Not a restart: there is nothing to wait for.
                    break
            except httpx.RequestError:
                continue
            else:
                self._reached = True
                if response.status_code not in _GATEWAY_ERRORS:
                    return self._read(response)
        raise Failure(_("Cannot reach %(url)s. Is the server running?") % {"url": self.url})

    def _read(self, response: httpx.Response) -> Json:
        try:
            body = response.json()
        except ValueError:
            body = None
        if response.is_redirect:
            moved = {"url": self.url, "address": response.headers.get("Location", "")}
            raise Failure(_("%(url)s has moved to %(address)s. Change --url.") % moved)
        if not isinstance(body, dict) or (response.is_error and body.get("type") != "error"):
            answer = {"url": self.url, "status": response.status_code}
            raise Failure(_("%(url)s did not answer as Cardsite does (HTTP %(status)d).") % answer)
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise WrongToken(_("That API token is not valid. Run this again to enter another."))
        if response.is_error:
            raise Refused(body["code"], word_notices(body) or body["message"])
        return body
