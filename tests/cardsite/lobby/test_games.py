"""A game with no ``GameConfig``, and the rooms of events, challenges and clubs."""

from types import SimpleNamespace

import pytest

from accounts.logins import Caller
from cards_core import Refusal
from cardsite.lobby import games
from cardsite.lobby.models import Tally
from cardsite.lobby.play import rooms, store
from cardsite.lobby.play.changes import change
from cardsite.lobby.schemas import Action, RoomOptions
from cardsite.lobby.table import Reservation, Standing


class Counter(games.Game):
    """It has no ``GameConfig``, and registers itself."""

    name, title, blurb, emblem = "counter", "Counter", "Count up.", "AS"
    solo_url, template = "lobby:home", "lobby/room.html"
    seat_count, options_model, option_fields = 2, RoomOptions, ()
    actions = {"add": Action}
    rules = SimpleNamespace(new_state=int, apply=lambda state, *_: state + 1, dump=int, load=int)

    def views(self, table, seats):
        return [{"count": table.state} for _ in seats]

    def in_play(self, table):
        return False

    def act(self, table, seat, action):
        table.step(seat, {"type": "add"})

    def advance(self, table):
        pass


def test_a_game_that_registers_itself_has_a_tile_and_a_room(client, host, monkeypatch):
    monkeypatch.setattr(games, "registered", dict(games.registered))
    games.register(Counter())
    code = rooms.open_room(Caller.of(host), "counter", {}).code
    table = rooms.perform(code, Caller.of(host), {"type": "add"}).table
    assert table.state == store.replay(table) == 1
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
        reserved.wait(30)
        while reserved.sees(host)["in_play"]:
            reserved.wait(10)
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


def test_at_an_event_a_clock_starts_by_itself(reserved, host, guest):
    reserved.do(guest, "leave")
    reserved.connect(host)
    reserved.do(host, "ready")
    change(reserved.code, "test", lambda table: table.options.update(turn_seconds=None))
    reserved.wait(149)
    assert reserved.sees(host)["seconds_left"] is None
    reserved.wait(1)
    assert reserved.sees(host)["seconds_left"] == 30
    reserved.wait(30)
    assert reserved.table.seats[0].auto


def test_bots_finish_an_ended_table_a_few_moves_at_a_time(reserved, host):
    change(reserved.code, "test", lambda table: setattr(table.reservation, "is_ended", True))
    reserved.wait(0)
    assert reserved.table.state.turn <= 4
    assert reserved.refusal(host, "take", turn=reserved.turn, count=1) == "wrong_phase"
    for _ in range(9):
        if not reserved.table.closed:
            reserved.wait(0)
    assert (reserved.table.closed, [row.deals for row in reserved.table.sheet]) == (True, [2, 2, 2])


@pytest.fixture
def challenge(open_room, host):
    room = open_room()
    players, reservation = [Caller.of(host), "easy", "easy"], Reservation("/", 1, kind="challenge")
    options = {"turn_seconds": None, "spectators": False}
    room.code = rooms.open_reserved("matchsticks", options, players, reservation).code
    room.connect(host)
    return room


def test_a_challenge_waits_for_its_player_for_ever(challenge, host):
    challenge.wait(3600)
    assert not challenge.sees(host)["in_play"]
    challenge.start()
    assert challenge.refusal(host, "auto") == "no_auto_play"
    assert challenge.refusal(host, "pause") == "no_pause_in_public"
    challenge.disconnect(host)
    challenge.wait(30 * 24 * 3600)
    challenge.connect(host)
    assert challenge.table.state.left == 10
    for count in (3, 3):
        challenge.move("take", count=count)
        challenge.wait(2)
        challenge.wait(2)
    challenge.disconnect(host)
    challenge.wait(600)
    assert (challenge.table.sheet[0].deals, challenge.table.closed) == (1, True)


def test_leaving_a_challenge_closes_it_with_nothing_played(challenge, host):
    challenge.start().do(host, "leave")
    assert (challenge.table.closed, challenge.table.state.left) == (True, 10)
    assert not Tally.objects.exists()


def test_a_standing_table_stays_open_and_its_sheet_runs_on(full_room, host, guest, third):
    room = full_room()
    change(room.code, "test", lambda table: setattr(table, "standing", Standing("/", "Club")))
    room.win(1).start().disconnect(*room.users)
    room.wait(24 * 3600)
    assert (room.table.closed, room.seated) == (False, [None] * 3)
    for user in (third, guest, host):
        room.do(user, "join")
        room.connect(user)
    assert room.table.host_id == third.pk
    assert [row["deals"] for row in room.win(0).sees(host)["sheet"]] == [3, 3, 3]
    with pytest.raises(Refusal, match="standing_is_private"):
        room.do(third, "options", options={"public": True})
    for user in room.users:
        room.do(user, "leave")
    assert not room.table.closed
