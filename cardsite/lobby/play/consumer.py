"""A room's socket: snapshots out, actions in."""

from typing import Any

from accounts.sockets import PlayerConsumer
from cards_core import Refusal
from cardsite.lib import catalogue
from cardsite.live import database, periodic
from cardsite.live.hub import Message
from cardsite.lobby import schemas
from cardsite.lobby.play import chat, codes, rooms, snapshots, store
from cardsite.lobby.seats import access
from cardsite.lobby.table import Table

CATCH_UP_SECONDS = 2

_watching: dict[str, set["RoomConsumer"]] = {}


class RoomConsumer(PlayerConsumer):
    version = 0
    _is_member = False
    _is_acting = False

    async def admit(self) -> None:
        user_id = self.caller.user_id
        self.place = codes.tidy(self.scope["url_route"]["kwargs"]["code"])
        self.group_names = (snapshots.group(self.place),)
        self._is_member = await database.read(store.is_member, self.place, user_id)
        if not self._is_member:
            await database.read(_look, self.place, user_id)
            self.group_names += (f"user.{user_id}",)  # A spectator must go if a player blocks them.

    def on_arrival(self) -> Table[Any]:
        if self._is_member:
            table = rooms.sync_presence(self.place, self.caller)
        else:
            table = store.load(self.place).table
        catalogue.require_on(table.game.name)
        return table

    async def welcome(self, table: Table[Any], /) -> None:
        _watching.setdefault(self.place, set()).add(self)
        await self.on_message(snapshots.for_everyone(table))
        if lines := await database.read(chat.recent, table, self.caller.user_id):
            await self.send_json({"type": "chat", "lines": lines})

    async def handle(self, frame: dict[str, Any]) -> None:
        action_id = schemas.action_id(frame)
        self._is_acting = True
        try:
            outcome = await database.commit(
                rooms.perform, self.place, self.caller, frame, action_id
            )
        finally:
            self._is_acting = False
        await self.send_json({"type": "ack", "id": action_id, "version": outcome.version})

    async def on_message(self, message: Message) -> None:
        if message.get("group", "").startswith("user."):
            periodic.spawn(self._end_if_barred())
        elif "text" in message:
            if self.version and self.caller.user_id not in message["hidden_from"]:
                await self.send(message["text"])
        elif message["version"] > self.version:
            try:
                view = snapshots.pick(message, self.caller.user_id)
            except Refusal as refusal:
                # Someone who leaves is owed their ack first. Catching up then ends the socket.
                if not self._is_acting:
                    await self.end(refusal)
            else:
                self.version = message["version"]
                await self.send(view)

    async def _end_if_barred(self) -> None:
        try:
            await database.read(_look, self.place, self.caller.user_id)
        except Refusal as refusal:
            await self.end(refusal)

    def forget(self) -> None:
        watchers = _watching.get(self.place, set())
        watchers.discard(self)
        if not watchers:
            _watching.pop(self.place, None)


async def catch_up() -> None:
    """The channel layer may lose messages, so this sends whatever a socket has missed."""
    async for watched in periodic.in_slices(_watching):
        for code, version in await database.read(store.versions, watched):
            if behind := [each for each in _watching.get(code, ()) if each.version < version]:
                await _send_afresh(code, behind)


async def _send_afresh(code: str, consumers: list[RoomConsumer]) -> None:
    try:
        message = snapshots.for_everyone((await database.read(store.load, code)).table)
    except Refusal as refusal:  # The room has been pruned, which must not hold up the others.
        for consumer in consumers:
            await consumer.end(refusal)
    else:
        for consumer in consumers:
            await consumer.on_message(message)


def _look(code: str, user_id: int) -> None:
    access.check_may_look(codes.look_up(code, user_id), user_id)
