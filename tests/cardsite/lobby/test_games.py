"""What a game must give the lobby, today and as the first release asked."""

import pytest

from accounts.logins import Caller
from cardsite.lobby import games
from cardsite.lobby.play import rooms, store
from cardsite.lobby.schemas import Action, RoomOptions
from cardsite.lobby.table import Reservation, Wait
from cardsite.lobby.turns import READY_SECONDS, RESERVED_OFFLINE_SECONDS


class Counter(games.Game):
    """It has no ``rules`` and no ``GameConfig``, but registers itself."""

    name, title, blurb, emblem = "counter", "Counter", "Count up.", "AS"
    solo_label, solo_url, template = "Alone", "lobby:home", "lobby/room.html"
    seat_count, options_model, option_fields = 2, RoomOptions, ()
    actions = {"add": Action}

    def new_state(self):
        return 0

    def apply(self, state, seat, step):
        return state + 1

    def dump(self, state):
        return state

    def load(self, stored):
        return stored

    def views(self, table, seats):
        return [{"count": table.state} for _ in seats]

    def in_play(self, table):
        return False

    def act(self, table, seat, action):
        table.step(seat, {"type": "add"})

    def advance(self, table):
        pass

    def wait(self, table):
        return Wait("add", 5)

    def think(self, table):
        return int

    def on_deadline(self, table, idea):
        pass


def test_a_game_that_is_its_own_rules_has_a_tile_a_room_and_a_search(client, host, monkeypatch):
    monkeypatch.setattr(games, "registered", dict(games.registered))
    games.register(Counter())
    code = rooms.open_room(Caller.of(host), "counter", {}).code
    table = rooms.perform(code, Caller.of(host), {"type": "add"}).table
    assert table.state == store.replay(table) == 1
    assert table.game.bot_job(table).search is int
    client.force_login(host)
    assert "Count up." in client.get("/lobby/").text


@pytest.fixture
def reserved(open_room, host, guest):
    room = open_room(guest)
    players = [Caller.of(host), Caller.of(guest), "easy"]
    room.code = rooms.open_reserved("matchsticks", {}, players, Reservation("/event/", 2)).code
    return room


def test_a_reserved_room_has_no_host_and_no_place_for_others(reserved, host, outsider):
    assert reserved.sees(host)["host"] is None
    assert reserved.refusal(host, "remove", seat=1) == "not_host"
    assert reserved.refusal(outsider, "join", bench=True) == "room_full"


def test_a_reserved_room_plays_its_deals_though_nobody_comes(reserved, host):
    for _ in range(2):
        reserved.wait(READY_SECONDS)
        while reserved.sees(host)["in_play"]:
            reserved.wait(RESERVED_OFFLINE_SECONDS)
    reserved.wait(48 * 3600)
    assert [row["deals"] for row in reserved.sees(host)["sheet"]] == [2, 2, 2]
    assert reserved.table.timer is None


def test_a_reserved_seat_waits_for_someone_who_left(reserved, host, guest):
    reserved.do(guest, "leave")
    reserved.connect(host)
    reserved.do(host, "ready")
    assert reserved.table.seats[1].auto
    reserved.do(guest, "join")
    assert (reserved.sees(guest)["seat"], reserved.table.seats[1].auto) == (1, False)
