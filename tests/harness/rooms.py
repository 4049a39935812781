"""A room of a turn-based game in the test's own database, whose clock the test winds."""

import time

from accounts import presence
from accounts.logins import Caller
from accounts.models import Presence
from cards_core import Refusal
from cardsite.lobby.play import clock, rooms, snapshots, store


class Room:
    game = "matchsticks"

    def __init__(self, time_machine, host, *guests, **options):
        self._time_machine = time_machine
        self.code = rooms.open_room(Caller.of(host), self.game, options).code
        self.users = [host, *guests]
        for user in self.users:
            self.do(user, "join", bench=True)
            self.connect(user)
        clock.tick()

    @property
    def table(self):
        return store.load(self.code).table

    @property
    def to_act(self):
        return self.seated[self.table.game.rules.waiting_for(self.table.state)[0]]

    @property
    def turn(self):
        return self.table.game.rules.turn(self.table.state)

    @property
    def seated(self):
        """The user in each seat, or None."""
        by_id = {user.pk: user for user in self.users}
        return [seat and by_id.get(seat.user_id) for seat in self.table.seats]

    @property
    def benched(self):
        by_id = {user.pk: user for user in self.users}
        return [by_id[person.user_id] for person in self.table.bench]

    def sees(self, user):
        return snapshots.for_user(self.table, user.pk)

    def do(self, user, kind, action_id="", **fields):
        return rooms.perform(self.code, Caller.of(user), {"type": kind, **fields}, action_id)

    def refusal(self, user, kind, **fields):
        """The code of the refusal, which must have changed nothing."""
        before = store.load(self.code)
        try:
            self.do(user, kind, **fields)
        except Refusal as refusal:
            assert (self.table.version, self.table.dump()) == (
                before.table.version,
                before.document,
            )
            return refusal.code
        raise AssertionError(f"{kind} was allowed")

    def connect(self, user):
        presence.touch_http(user.pk, self.code)
        rooms.sync_presence(self.code)

    def disconnect(self, *users):
        Presence.objects.filter(user__in=users, place=self.code).delete()
        rooms.sync_presence(self.code)

    def start(self):
        for user in filter(None, self.seated):
            self.do(user, "ready")
        return self

    def move(self, kind, **fields):
        return self.do(self.to_act, kind, turn=self.turn, **fields)

    def win(self, seat):
        """Plays a game of Matchsticks, which that seat wins."""
        self.start()
        for count in [(3, 3, 3, 1), (2, 2, 2, 2, 2), (2, 2, 2, 2, 1, 1)][seat]:
            self.move("take", count=count)
        return self

    def stop_server_for(self, seconds):
        self._time_machine.move_to(time.time() + seconds, tick=False)

    def wait(self, seconds):
        """Lets time pass with the server up, then sweeps once."""
        self.stop_server_for(seconds)
        clock.Clock.objects.update(ticked_at=time.time())
        self.sweep()

    def sweep(self):
        clock.tick()
        if self.code in clock.due_rooms():
            clock.expire(self.code, self.table.timer)
