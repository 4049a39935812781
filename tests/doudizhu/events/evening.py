"""An event in the test's own database, run through the web API, whose clock the test winds."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from accounts.models import User
from cardsite.lobby.play import store
from cardsite.lobby.play.changes import change
from doudizhu.events import clock, rounds
from doudizhu.events.models import Event


class Evening:
    """The first of its players is the organiser."""

    def __init__(self, time_machine, count, **settings):
        self._time_machine, self._clients = time_machine, {}
        self.players = [User.objects.create(username=f"player{n}") for n in range(count)]
        self.organiser = self.players[0]
        body = {"rounds": 2, "deals": 1} | settings
        self.code = self.api(self.organiser, "POST", "doudizhu/events", body).json()["code"]
        self.url = f"/doudizhu/events/{self.code}/"
        for player in self.players:
            self.do("join", player)

    def client(self, user):
        if user not in self._clients:
            self._clients[user] = Client()
            self._clients[user].force_login(user)
        return self._clients[user]

    def api(self, user, method, path, body=None, **headers):
        send = getattr(self.client(user), method.lower())
        return send(f"/api/v1/{path}", body, content_type="application/json", headers=headers)

    def ask(self, action, user=None, **headers):
        path = f"doudizhu/events/{self.code}/{action}"
        return self.api(user or self.organiser, "POST", path, **headers)

    def do(self, action, user=None):
        response = self.ask(action, user)
        assert response.status_code == 200, response.json()
        return response.json()

    def refusal(self, action, user=None):
        response = self.ask(action, user)
        assert response.status_code >= 400
        return response.json()["code"]

    def view(self, user=None):
        return self.api(user or self.organiser, "GET", f"doudizhu/events/{self.code}").json()

    def page(self, user):
        return self.client(user).get(self.url).text

    def line_of(self, user):
        return next(line for line in self.view()["standings"] if line["user_id"] == user.pk)

    @property
    def event(self):
        return Event.objects.get(code=self.code)

    @property
    def rooms(self):
        return [table["room"] for table in self.view()["tables"]]

    def seated_at(self, room):
        return [User.objects.get(pk=seat.user_id) for _, seat in table_at(room).people()]

    def deal(self, room):
        """As when the time to get ready runs out."""
        change(room, "test", lambda table: table.game.on_deadline(table, None))

    def play_deal(self, *rooms):
        for room in rooms or self.rooms:
            if not table_at(room).state.in_play:
                self.deal(room)
            change(room, "test", lambda table: table.game.play_out(table))
        self.wait(0)

    def wait(self, seconds):
        self._time_machine.move_to(timezone.now() + timedelta(seconds=seconds), tick=False)
        for code in clock.due_events():
            clock.wake(code)

    def take_the_break(self):
        self.wait(rounds.BREAK.total_seconds())


def table_at(room):
    return store.load(room).table
