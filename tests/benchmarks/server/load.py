"""Plays rooms over real sockets, and times each move until its last seat has the update."""

import asyncio
import random
import time

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

# Keeps a room that plays flat out under the site's limit of actions a second.
SHORTEST_PAUSE = 0.03
PATIENCE_SECONDS = 120


class Seat(asyncio.Protocol):
    """A socket. A subclass speaks one server's protocol, in ``hear`` and ``move``."""

    def __init__(self, port, path, headers=None):
        self.port = port
        self.version = -1
        self.room = None
        self._uri = parse_uri(f"ws://127.0.0.1:{port}{path}")
        self._headers = headers or {}

    def hear(self, text):
        """Takes a frame, and raises ``version`` if it was an update."""
        raise NotImplementedError

    def move(self):
        """The frame to send, if it is this seat's move."""
        raise NotImplementedError

    def connection_made(self, transport):
        self.transport, self._protocol = transport, ClientProtocol(self._uri)
        request = self._protocol.connect()
        request.headers.update(self._headers)
        self._protocol.send_request(request)
        self._flush()

    def data_received(self, data):
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self.hear(bytes(event.data))
        self._flush()
        self.room.check()

    def send(self, text):
        self._protocol.send_text(text)
        self._flush()

    def _flush(self):
        for data in self._protocol.data_to_send():
            self.transport.write(data)


class Room:
    def __init__(self, seats):
        self.seats = seats
        self._goal = 0
        self._reached = None
        for seat in seats:
            seat.room = self

    async def connect(self):
        loop = asyncio.get_running_loop()
        for seat in self.seats:
            seat.version = -1
            await loop.create_connection(lambda seat=seat: seat, "127.0.0.1", seat.port)
        await self.reach(0)

    async def catch_up(self):
        await self.reach(max(seat.version for seat in self.seats))

    async def move(self):
        """Makes the next move, and returns the seconds until every seat had seen it."""
        seat, text = next((seat, text) for seat in self.seats if (text := seat.move()))
        began = time.perf_counter()
        seat.send(text)
        return await self.reach(seat.version + 1) - began

    async def reach(self, version):
        self._goal, self._reached = version, asyncio.get_running_loop().create_future()
        self.check()
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await self._reached

    def check(self):
        is_awaited = self._reached and not self._reached.done()
        if is_awaited and all(seat.version >= self._goal for seat in self.seats):
            self._reached.set_result(time.perf_counter())

    def close(self):
        for seat in self.seats:
            seat.transport.abort()


async def connect(rooms):
    for start in range(0, len(rooms), 10):
        await asyncio.gather(*(room.connect() for room in rooms[start : start + 10]))
    await asyncio.sleep(1)
    await asyncio.gather(*(room.catch_up() for room in rooms))


async def stagger(rooms, most_moves):
    """Brings each room to a random point of its deal, so that any stretch has a deal's mix."""

    async def play(room, moves):
        for _ in range(moves):
            await asyncio.sleep(SHORTEST_PAUSE - await room.move())

    rng = random.Random(1)
    await asyncio.gather(*(play(room, rng.randint(1, most_moves)) for room in rooms))


async def play(rooms, seconds, rate=None):
    """Each move's time. Moves come at random, ``rate`` a second in all, or else flat out."""
    rng, times = random.Random(2), []
    end = time.perf_counter() + seconds

    async def play_room(room):
        due = time.perf_counter()
        while True:
            due += rng.expovariate(rate / len(rooms)) if rate else 0
            if max(due, time.perf_counter()) >= end:
                return
            await asyncio.sleep(due - time.perf_counter())
            times.append(taken := await room.move())
            await asyncio.sleep(SHORTEST_PAUSE - taken)

    await asyncio.gather(*map(play_room, rooms))
    return times


async def play_until(rooms, is_over, rate):
    """As ``play``, until an event is set. There is at least one move."""
    rng, times = random.Random(3), [await rooms[0].move()]

    async def play_room(room):
        while not is_over.is_set():
            try:
                await asyncio.wait_for(is_over.wait(), rng.expovariate(rate / len(rooms)))
            except TimeoutError:
                times.append(taken := await room.move())
                await asyncio.sleep(SHORTEST_PAUSE - taken)

    await asyncio.gather(*map(play_room, rooms))
    return times
