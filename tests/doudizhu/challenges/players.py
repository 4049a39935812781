"""People who play challenges in the test's own database, through pages or the API."""

from django.test import Client

from accounts import guests, presence
from accounts.logins import Caller
from accounts.models import ApiToken
from cards_core.competition import solo
from cards_core.doudizhu import game, records, turns
from cardsite.lobby.play import actions, changes, rooms, store
from doudizhu.challenges import par
from doudizhu.models import Result

_real_bot_action = solo.bot_action


def quick_bot_action(view, level, secret):
    """To stand for ``solo.bot_action``: each level is the easy bot with seeds of its own."""
    return _real_bot_action(view, "easy", f"{secret} {level}")


class Player:
    def __init__(self, user):
        self.user = user
        self.client = Client()
        self.client.force_login(user)
        self.caller = Caller.of(user)
        self.headers = {}

    @classmethod
    def guest(cls, name):
        return cls(guests.create(name))

    def as_program(self):
        program = Player(self.user)
        program.caller = Caller(self.user.pk, self.user.username, token_id=1)
        program.client.logout()
        program.headers = {"Authorization": f"Bearer {ApiToken.issue(self.user)}"}
        return program

    def get(self, path):
        return self.client.get(f"/api/v1/{path}", headers=self.headers)

    def post(self, path, body=None, **headers):
        return self.client.post(
            f"/api/v1/{path}",
            "" if body is None else body,
            "application/json",
            headers=self.headers | headers,
        )

    def open(self, **fields):
        return self.post("doudizhu/challenges", fields).json()["code"]

    def sees(self, code):
        return self.get(f"doudizhu/challenges/{code}").json()

    def start(self, code):
        """Opens the next deal and has it dealt. Returns the room's code."""
        return self.deal(self.post(f"doudizhu/challenges/{code}/play").json()["room"])

    def start_rated(self):
        return self.deal(room_behind(self.client.post("/doudizhu/rated/")))

    def connect(self, room):
        presence.touch_http(self.user.pk, room)
        rooms.sync_presence(room)

    def deal(self, room):
        self.connect(room)
        rooms.perform(room, self.caller, {"type": "ready"})
        return room

    def leave(self, room):
        rooms.perform(room, self.caller, {"type": "leave"})

    def finish(self, room, level="normal"):
        """Plays as the bot of that level would. With None, passes whenever that is allowed."""

        def play_out(table):
            while table.state.in_play:
                if table.game.bot_to_move(table):
                    job = table.game.bot_job(table)
                    table.game.on_deadline(table, job and job.search())
                    continue
                deal, seat = table.state.deal, table.seat_of(self.user.pk)
                action = (
                    solo.bot_action(game.view(table.state, seat), level, deal.seed.secret)
                    if level
                    else turns.timeout_action(deal, seat)
                )
                actions.act(self.caller, {**action, "turn": deal.turn}, False, table)

        self.connect(room)
        changes.change(room, "test", play_out)
        return Result.objects.filter(room__code=room).latest("pk")

    def play(self, code, level="normal"):
        return self.finish(self.start(code), level)


def room_behind(response):
    assert response.url.startswith("/rooms/"), response.url
    return response.url.split("/")[2]


def table_at(room):
    return store.load(room).table


def work_out_par():
    while play := par.claim():
        challenge = play.deal.challenge
        deal = solo.dealt(play.deal.given, challenge.options)
        while deal.phase != "finished":
            deal = solo.after_turn(deal, challenge.seat, play.level)
        par.save(play, records.record_of(deal))
