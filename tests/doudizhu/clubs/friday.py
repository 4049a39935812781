"""A club in the test's own database, run through its API and pages, whose clock the test winds."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from accounts.models import User
from cardsite.lobby.play.changes import change
from doudizhu.clubs import clock
from doudizhu.clubs.models import Club, Evening
from doudizhu.events import clock as event_clock


class Friday:
    """The first of its members is the organiser."""

    def __init__(self, time_machine, *names):
        self._time_machine, self._clients = time_machine, {}
        self.users = [User.objects.create(username=name) for name in names]
        self.organiser = self.users[0]
        body = {"name": "Friday cards", "time_zone": "Europe/London"}
        self.id = Club.objects.get(code=self.api("", body, at="").json()["code"]).pk
        for user in self.users[1:]:
            self.do("join", user=user)

    @property
    def row(self):
        return Club.objects.get(pk=self.id)

    @property
    def url(self):
        return self.row.get_absolute_url()

    def client(self, user=None):
        user = user or self.organiser
        if user not in self._clients:
            self._clients[user] = Client()
        if "_auth_user_id" not in self._clients[user].session:
            self._clients[user].force_login(user)
        return self._clients[user]

    def api(self, path, body=None, user=None, method="post", at=None, **headers):
        self._time_machine.shift(timedelta(seconds=0.1))  # Within the limit on actions.
        parts = ["/api/v1/doudizhu/clubs", self.row.code if at is None else at, path]
        send, url = getattr(self.client(user), method), "/".join(filter(None, parts))
        return send(url, body, content_type="application/json", headers=headers)

    def do(self, path, body=None, user=None):
        response = self.api(path, body, user)
        assert response.status_code == 200, response.json()
        return response.json()

    def refusal(self, path, body=None, user=None):
        return self.api(path, body, user).json()["code"]

    def view(self, user=None):
        return self.api("", user=user, method="get").json()

    def page(self, path="", user=None):
        return self.client(user).get(self.url + path, follow=True).text

    def send(self, path, user=None, **fields):
        """Posts a form, and gives the page that it ends on."""
        self._time_machine.shift(timedelta(seconds=0.1))
        return self.client(user).post(self.url + path, fields, follow=True).text

    def tap(self, action, about=None, user=None):
        return self.send(f"do/{action}/", user, id=about.pk if about else "")

    def member(self, name):
        return self.row.members.get(name=name, claims=None)

    def schedule(self, starts="2027-03-19T19:00", **more):
        view = self.do("schedule", {"starts": starts, "rounds": 1, "deals": 1} | more)
        self.go_to(timezone.now())
        return view

    def paste(self, day, text, **more):
        return self.do("results", {"date": day, "text": text} | more)

    def table(self):
        """Of a season that takes in everything."""
        if not self.row.seasons.exists():
            self.do("seasons", {"name": "All", "from": "2000-01-01", "to": "2099-01-01"})
        lines = self.view()["seasons"][0]["table"]
        return [(line["place"], line["name"], line["total"]) for line in lines]

    def go_to(self, time):
        self._time_machine.move_to(time, tick=False)
        for _sweep in range(20):
            due, events = clock.due_evenings(), event_clock.due_events()
            if not (due or events):
                return
            for evening in Evening.objects.filter(pk__in=due).order_by("starts_at"):
                clock.wake(evening)
            for code in event_clock.due_events():
                event_clock.wake(code)
        raise AssertionError("The clock never rests.")

    def play(self):
        """Has bots play a deal at each table of the evening that is under way."""
        event = self.row.evenings.get(state="open", kind="event").event
        for table in event.tables.filter(round=event.round):
            change(table.room.code, "test", lambda room: room.game.on_deadline(room, None))
            change(table.room.code, "test", lambda room: room.game.play_out(room))
        self.go_to(timezone.now())
        return event
