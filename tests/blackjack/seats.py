"""Players who use the web service, in this process or on a real site, and stacked shoes."""

import json
import sqlite3
import time
from contextlib import closing

from django.db.models import Sum
from django.test import Client

from accounts.models import ApiToken
from cardsite.lobby.play import clock, store
from cardsite.lobby.play.changes import change
from cardsite.wallet.models import Wallet
from tests.cards_core.blackjack.stacking import dealing_order, stacked_shuffle


class Seat:
    """One player's calls. ``send(method, path, body, headers)`` carries them."""

    def __init__(self, send, user_id):
        self.send = send
        self.user_id = user_id
        self.code = None

    @classmethod
    def of_user(cls, user):
        client = Client(headers={"Authorization": f"Bearer {ApiToken.issue(user)}"})

        def send(method, path, body=None, headers=None):
            text = "" if body is None else json.dumps(body)
            url = f"/api/v1/{path}"
            return client.generic(method, url, text, "application/json", headers=headers)

        return cls(send, user.pk)

    @classmethod
    def on_site(cls, site, player):
        def send(method, path, body=None, headers=None):
            return site.api(player, method, path, body, **headers or {})

        return cls(send, player.id)

    def start(self, *others, **options):
        body = {"options": options} if options else None
        self.code = accepted(self.send("POST", "blackjack/games", body))["code"]
        for other in others:
            other.join(self.code)
        return self.code

    def join(self, code):
        self.code = code
        return accepted(self.send("POST", f"rooms/{code}/join"))

    def post(self, route, key=None, **body):
        headers = {"Idempotency-Key": key} if key else None
        return self.send("POST", f"blackjack/games/{self.code}/{route}", body or None, headers)

    def do(self, route, **body):
        return accepted(self.post(route, **body))["game"]

    def refusal(self, route, **body):
        return refusal(self.post(route, **body))

    def act(self, kind, **fields):
        """An action as a socket would send it."""
        frame = {"id": str(time.time_ns()), "type": kind, **fields}
        return self.send("POST", f"rooms/{self.code}/actions", frame)

    def get(self, route):
        return self.send("GET", f"blackjack/games/{self.code}/{route}")

    def finish(self):
        """Plays a round out without risking more chips."""
        while (game := self.game)["phase"] != "finished":
            routes = {"insurance": "insurance", "playing": "stand", "dealer": "dealer-play"}
            self.do(routes[game["phase"]], take=False)
        return game

    @property
    def snapshot(self):
        return accepted(self.send("GET", f"rooms/{self.code}"))

    @property
    def game(self):
        return self.snapshot["game"]

    @property
    def chips(self):
        return accepted(self.send("GET", "blackjack/wallet"))["chips"]


def accepted(response):
    assert response.status_code == 200, response.content
    return response.json()


def refusal(response):
    assert 400 <= response.status_code < 500, response.content
    assert response.json()["type"] == "error"
    assert response.json()["message"]
    return response.json()["code"]


def stack(code, *hands, dealer, then=""):
    """Decides the next round's cards, in this process."""
    shuffle = stacked_shuffle(dealing_order(*hands, dealer=dealer, then=then))
    change(code, "test", lambda table: table.step(None, shuffle))


def stack_on_site(site, code, *hands, dealer, then=""):
    """The same for a site on SQLite, without the second that ``site.python`` takes."""
    cards = stacked_shuffle(dealing_order(*hands, dealer=dealer, then=then))["cards"]
    shoe = json.dumps({"cards": " ".join(cards), "seed": "stacked"})
    _update_room(site, code, "document = json_set(document, '$.state.shoe', json(?))", shoe)


def run_out_the_clock_on_site(site, code):
    ended = """(SELECT json_group_array(json_set(value, '$[0][1]', ?))
        FROM json_each(document, '$.timers'))"""
    _update_room(site, code, f"wake_at = 1, document = json_set(document, '$.timers', {ended})", 0)


def _update_room(site, code, assignments, value):
    (file,) = site.data_dir.glob("*.sqlite3")
    with closing(sqlite3.connect(file, timeout=20)) as database, database:
        database.execute(f"UPDATE lobby_room SET {assignments} WHERE code = ?", [value, code])


def run_out_the_clock(code):
    def wind_back(table):
        table.timers = [t._replace(started_at=time.time() - t.wait.seconds) for t in table.timers]

    change(code, "test", wind_back)
    clock.expire(code, store.load(code).table.timer)


def assert_ledger_adds_up():
    for wallet in Wallet.objects.annotate(total=Sum("entries__amount")):
        assert wallet.balance == wallet.total == wallet.entries.latest("id").balance
