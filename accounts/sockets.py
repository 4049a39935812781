"""What every socket of a logged-in player does, and the socket that each page keeps open."""

import logging
import time
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from typing import Any

import orjson
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import logins, presence
from accounts.logins import Caller
from cards_core import Refusal
from cardsite import errors
from cardsite.lib.site_settings import site
from cardsite.live import database, periodic
from cardsite.live.hub import Message, hub

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5
NEWS_SECONDS = 1
ACTIONS_PER_SECOND = 20
# A user this far past the limit, over all their sockets, is not listening to the refusals.
_FLOOD = 180

# Close codes are 4000 plus the HTTP status of the cause.
RECONNECT = 4503

_LOGINS_GROUP = "logins"
_EVERYONE_GROUP = "everyone"

errors.register(429, {"too_many_sockets": _("You have too many tabs open. Close some.")})


@dataclass(slots=True)
class _Rate:
    began_at: float = 0
    count: int = 0

    def add(self) -> int:
        """Counts one more, and gives this second's count."""
        now = time.monotonic()
        if now - self.began_at >= 1:
            self.began_at, self.count = now, 0
        self.count += 1
        return self.count


@dataclass(slots=True)
class _Visitor:
    """One user's sockets in this process, and how many of their frames came too fast."""

    sockets: list["PlayerConsumer"] = field(default_factory=list)
    excess: _Rate = field(default_factory=_Rate)


_visitors: dict[int, _Visitor] = {}
_open: set["PlayerConsumer"] = set()
# The pages that want the events for everyone, and those events that they have yet to be sent.
_watchers: set["SiteConsumer"] = set()
_news: set[str] = set()
# Closed sockets that the database could not be told of yet.
_unreported: set[int] = set()


class PlayerConsumer(AsyncWebsocketConsumer):
    """Checks the login, counts as being online, limits the rate and words refusals.

    A subclass names its ``place`` and groups in ``admit``, then gets ``welcome``, ``handle``
    for each frame and ``on_message`` for each message to its groups.
    """

    caller: Caller
    place = ""
    group_names: tuple[str, ...] = ()
    _language = "en"
    _presence_id: int | None = None
    _lease_id: int | None = None
    _visitor: _Visitor | None = None

    async def __call__(
        self,
        scope: dict[str, Any],
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        # Channels' own loop would cost a channel for each socket, and a task and a trip to
        # another thread for each frame. The hub does the listening for all sockets.
        self.scope = scope
        self.base_send = send
        self._rate = _Rate()
        try:
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)
        except StopConsumer:
            pass
        finally:
            self._clean_up()

    async def admit(self) -> None:
        """Raises a refusal, or sets ``place`` and ``group_names``."""

    def on_arrival(self) -> Any:
        """Runs in the transaction that records the socket, which is in its groups already."""

    async def welcome(self, found: Any, /) -> None:
        """Sends what a new socket needs first, given what ``on_arrival`` returned."""

    async def handle(self, frame: dict[str, Any]) -> None:
        raise Refusal("unknown_type", type=str(frame.get("type"))[:40])

    async def on_message(self, message: Message) -> None:
        await self.send(message["text"])

    def forget(self) -> None:
        """The socket has stopped listening."""

    async def connect(self) -> None:
        request = _as_request(self.scope)
        self._language = site.language_for(request)
        try:
            caller = await database.read(logins.of_socket, request)
            if caller is None:
                await self.close()
                return
            self.caller = caller
            await self.accept()
            await self._enter()
        except Refusal as refusal:
            await self.end(refusal)
        except database.OUTAGES:
            await self.close(RECONNECT)

    async def _enter(self) -> None:
        # The database counts the sockets of all processes, but this count costs nothing.
        visitor = _visitors.setdefault(self.caller.user_id, _Visitor())
        if len(visitor.sockets) >= presence.MAX_SOCKETS_PER_USER:
            raise Refusal("too_many_sockets")
        visitor.sockets.append(self)
        self._visitor = visitor
        await self.admit()
        for group in self.group_names:
            await hub.join(group, self.on_message)
        lease_id, presence_id = await presence.hold_lease(), presence.new_id()
        self._lease_id, self._presence_id = lease_id, presence_id

        def arrive() -> Any:
            presence.arrive(self.caller.user_id, self.place, lease_id, presence_id)
            return self.on_arrival()

        found = await database.write(arrive)
        if not _open:
            await hub.join(_LOGINS_GROUP, _recheck_user)
        _open.add(self)
        await self.welcome(found)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in _open:
            return
        frame = _parse(text_data)
        try:
            if self._rate.add() > ACTIONS_PER_SECOND:
                is_flood = _visitors[self.caller.user_id].excess.add() > _FLOOD
                too_fast = Refusal("too_fast")
                await (self.end(too_fast) if is_flood else self.refuse(too_fast, frame))
            elif frame is None:
                raise Refusal("malformed_json")
            elif frame.get("type") == "ping":
                await self.send_json({"type": "pong"})
            else:
                await self.handle(frame)
        except Refusal as refusal:
            await self.refuse(refusal, frame)
        except database.OUTAGES:
            await self.refuse(Refusal("unavailable"), frame)

    async def send_json(self, message: dict[str, Any]) -> None:
        await self.send(orjson.dumps(message).decode())

    async def refuse(self, refusal: Refusal, frame: dict[str, Any] | None = None) -> None:
        with translation.override(self._language):
            body = errors.body(refusal)
        action_id = frame.get("id") if frame else None
        await self.send_json(body | {"id": action_id if isinstance(action_id, str) else None})

    async def end(self, refusal: Refusal) -> None:
        """Says why, and closes."""
        await self.refuse(refusal)
        await self.close(4000 + errors.status(refusal))

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        # A client may ignore the closing handshake, so it stops hearing and acting now.
        self._stop_listening()
        await super().close(code, reason)

    def _stop_listening(self) -> None:
        was_open = self in _open
        _open.discard(self)
        self.forget()
        if was_open and not _open:
            hub.leave(_LOGINS_GROUP, _recheck_user)
        for group in self.group_names:
            hub.leave(group, self.on_message)

    def _clean_up(self) -> None:
        self._stop_listening()
        if self._visitor:
            self._visitor.sockets.remove(self)
            if not self._visitor.sockets:
                del _visitors[self.caller.user_id]
        if self._presence_id:
            _unreported.add(self._presence_id)
            periodic.spawn(_report_closed())


class SiteConsumer(PlayerConsumer):
    """Tells a page, wherever it is on the site, that something which it may show has changed."""

    async def admit(self) -> None:
        self.group_names = (f"user.{self.caller.user_id}",)

    async def handle(self, frame: dict[str, Any]) -> None:
        """``watch`` asks for the events that go to everyone, which most pages have no use for."""
        if frame.get("type") != "watch":
            await super().handle(frame)
            return
        is_first = not _watchers
        _watchers.add(self)
        if is_first:
            await hub.join(_EVERYONE_GROUP, _note_news)

    def forget(self) -> None:
        _watchers.discard(self)
        if not _watchers:
            hub.leave(_EVERYONE_GROUP, _note_news)


class UnknownRoute(AsyncWebsocketConsumer):
    channel_layer_alias = None

    async def connect(self) -> None:
        await self.close()


def notify(user_id: int, event: str, **detail: str) -> None:
    """Raises ``site:<event>`` on the body of each page that the user has open."""
    hub.publish(f"user.{user_id}", _event(event, **detail))


def notify_everyone(event: str) -> None:
    """Raises ``site:<event>`` on each page that has an element with ``data-watch``."""
    hub.publish(_EVERYONE_GROUP, _event(event))


def recheck(user_id: int) -> None:
    """Closes the user's sockets whose login has lapsed, without waiting for the heartbeat."""
    hub.publish(_LOGINS_GROUP, {"user_id": user_id})


async def spread_news() -> None:
    """Each event makes every watching page fetch something, so the same ones are sent as one."""
    while _news:
        text = _news.pop()
        for consumer in list(_watchers):
            await consumer.send(text)


async def _note_news(message: Message) -> None:
    _news.add(message["text"])


async def check_logins() -> None:
    await _report_closed()
    for consumer in [each for each in _open if each._lease_id != presence.lease_id()]:
        await consumer.close(RECONNECT)
    async for consumers in periodic.in_slices(_open):
        await _close_lapsed(consumers)


async def _recheck_user(message: Message) -> None:
    if visitor := _visitors.get(message["user_id"]):
        periodic.spawn(_close_lapsed(list(visitor.sockets)))


async def _close_lapsed(consumers: Collection[PlayerConsumer]) -> None:
    asked = {consumer: consumer.caller for consumer in consumers}
    present = await database.read(logins.renewed, set(asked.values()))
    for consumer, caller in asked.items():
        if consumer not in _open:
            continue
        if caller in present:
            consumer.caller = present[caller]
        elif caller.is_guest and await database.read(logins.has_signed_up, caller):
            await consumer.close(RECONNECT)  # The browser has a new cookie for the same player.
        else:
            await consumer.end(Refusal("not_logged_in"))


async def _report_closed() -> None:
    closed = set(_unreported)
    _unreported.clear()
    try:
        if closed:
            await database.write(presence.mark_disconnected, closed)
    except database.OUTAGES:
        _unreported.update(closed)
        raise


def _event(name: str, **detail: str) -> Message:
    return {"text": orjson.dumps({"type": "event", "name": name, **detail}).decode()}


def _parse(text: str | None) -> dict[str, Any] | None:
    try:
        frame = orjson.loads(text or "")
    except orjson.JSONDecodeError:
        return None
    return frame if isinstance(frame, dict) else None


def _as_request(scope: dict[str, Any]) -> HttpRequest:
    request = HttpRequest()
    for name, value in scope["headers"]:
        request.META["HTTP_" + name.decode().upper().replace("-", "_")] = value.decode("latin-1")
    request.COOKIES = parse_cookie(request.META.get("HTTP_COOKIE", ""))
    return request
