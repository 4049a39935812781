"""Tic-tac-toe and Battleship in their rooms, through the web API."""

import json
import re
from html import unescape

import pytest

from accounts.data import export
from cards_core.battleship.fleets import SQUARES
from cardsite.lobby.models import Room
from cardsite.lobby.play import store
from tests.blackjack.seats import Seat, accepted, refusal, run_out_the_clock
from tests.cards_core.battleship.hiding import ROWS

# In rows F to J, so that none of its squares is in the other fleet.
LOW_ROWS = {
    ship: [chr(ord(square[0]) + 5) + square[1:] for square in squares]
    for ship, squares in ROWS.items()
}


@pytest.fixture(autouse=True)
def _no_limit_on_actions(monkeypatch):
    monkeypatch.setattr("cardsite.lib.limits.Limit.spend", lambda limit, who: None)


@pytest.fixture
def start(host, guest):
    """Gives the players by seat, in a game that has begun."""

    def start(game, bot=None, **options):
        players = [Seat.of_user(host)] + ([] if bot else [Seat.of_user(guest)])
        code = accepted(players[0].send("POST", "rooms", {"game": game, "options": options}))[
            "code"
        ]
        for player in players:
            player.join(code)
        if bot:
            accepted(players[0].act("add_bot", level=bot))
        get_ready(players)
        return players

    return start


def get_ready(players):
    for player in players:
        accepted(player.act("ready"))


def move(players, kind, **fields):
    game = players[0].game
    return players[game["to_act"]].act(kind, turn=game["turn"], **fields)


def place_fleets(players):
    for player, ships in zip(players, (ROWS, LOW_ROWS), strict=False):
        accepted(player.act("fleet", turn=0, ships=ships))


def assert_replays(code):
    table = store.load(code).table
    assert store.replay(table) == table.state


def test_the_first_move_alternates_and_the_score_runs_across_games(start, host):
    players, firsts = start("tictactoe"), []
    for squares in ([0, 3, 1, 4, 2], [0, 1, 2, 4, 3, 5, 7, 6, 8], [0, 3, 1, 4, 2]):
        firsts.append(players[0].game["to_act"])
        for square in squares:
            accepted(move(players, "place", square=square))
        assert players[0].game["phase"] == "finished"
        get_ready(players)
    first = firsts[0]
    assert firsts == [first, 1 - first, first]
    totals = [seat["total"] for seat in players[0].snapshot["seats"]]
    assert (totals[first], totals[1 - first]) == (2, 0)
    tally = {"game": "tictactoe", "wins": totals[0], "losses": totals[1], "draws": 1}
    assert json.dumps(tally) in json.dumps(export.everything_about(host), default=str)
    assert_replays(players[0].code)


def test_with_three_pieces_out_a_move_says_where_it_is_from(start):
    players = start("tictactoe", three_pieces=True)
    for square in (0, 1, 2, 4, 3, 5):
        accepted(move(players, "place", square=square))
    assert refusal(move(players, "place", square=6)) == "must_move_piece"
    taken = move(players, "place", square=1, **{"from": 2})
    assert taken.json()["message"] == "That square is taken."
    first = players[0].game["to_act"]
    accepted(move(players, "place", square=6, **{"from": 2}))
    assert (players[0].game["board"], players[0].game["winner"]) == ("XO.XOOX..", first)


@pytest.mark.parametrize("three_pieces", [False, True])
def test_the_strong_bot_does_not_lose_to_timeouts_and_auto_play(start, three_pieces):
    [player] = start("tictactoe", bot="strong", three_pieces=three_pieces)
    while player.game["phase"] != "finished":
        run_out_the_clock(player.code)
    assert player.game["winner"] != 0
    assert_replays(player.code)


def test_a_bad_fleet_or_shot_is_refused_by_name(start):
    players = start("battleship")
    for cruiser, message in {
        "A5 A6 A7": "The cruiser and the carrier overlap at A5.",
        "G1 G2 H2": "The cruiser must lie along a row or a column, with no gap.",
        "G1 G2": "The cruiser takes 3 squares, not 2.",
        "G9 G10 G11": "The cruiser is off the board at “G11”.",
    }.items():
        reply = players[0].act("fleet", turn=0, ships=ROWS | {"cruiser": cruiser.split()})
        assert (reply.status_code, reply.json()["message"]) == (422, message)
    place_fleets(players)
    for _ in players:
        accepted(move(players, "shoot", square=" b7 "))
    again = move(players, "shoot", square="B7")
    assert (again.status_code, again.json()["message"]) == (409, "You have already shot at B7.")


def test_a_hidden_ship_reaches_nobody_else_until_the_game_ends(start, host, third, admin_client):
    players, spectator = start("battleship"), Seat.of_user(third)
    spectator.code = code = players[0].code
    place_fleets(players)
    room = Room.objects.get(code=code)
    admin_page = admin_client.get(f"/admin/lobby/room/{room.pk}/change/")
    seen = [players[0].snapshot, spectator.snapshot, export.everything_about(host), admin_page.text]
    assert code in admin_page.text
    assert not any(re.search(r"\bI2\W+I3\b", unescape(str(each))) for each in seen)
    assert re.search(r"\bI2\W+I3\b", str(players[1].snapshot))
    assert "submarine" not in admin_page.text + str(spectator.snapshot)
    assert players[1].game["fleets"] == [{}, LOW_ROWS]

    targets = [[each for ship in LOW_ROWS.values() for each in ship], list(SQUARES)]
    while (seat := players[0].game["to_act"]) is not None:
        accepted(move(players, "shoot", square=targets[seat].pop()))
    assert (spectator.game["winner"], spectator.game["fleets"]) == (0, [ROWS, LOW_ROWS])
    assert_replays(code)


def test_placing_has_four_turns_of_time_and_then_a_fleet_is_drawn(start):
    players = start("battleship", turn_seconds=15)
    assert players[0].snapshot["clock_seconds"] == 60
    place_fleets(players[:1])
    run_out_the_clock(players[0].code)
    snapshot = players[1].snapshot
    assert (snapshot["clock_seconds"], snapshot["game"]["phase"]) == (15, "shooting")
    assert len(snapshot["game"]["fleets"][1]) == 5
    assert "your fleet was placed at random" in str(snapshot["notices"])


def test_a_mark_that_the_clock_places_is_said(start):
    players = start("tictactoe")
    late = players[players[0].game["to_act"]]
    run_out_the_clock(late.code)
    assert "your mark was placed for you" in str(late.snapshot["notices"])


def test_a_bot_hides_a_fleet_and_shoots(start):
    [player] = start("battleship", bot="strong")
    place_fleets([player])
    for _ in range(3):
        run_out_the_clock(player.code)
    assert list(map(len, player.game["shots"])) == [1, 1]
    assert_replays(player.code)


def test_the_openapi_page_lists_both_games_with_their_options_and_moves(client, db):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    options = paths["/api/v1/rooms"]["post"]["description"]
    moves = paths["/api/v1/rooms/{code}/actions"]["post"]["description"]
    assert "- `battleship`" in options
    assert "`three_pieces`: Each has three pieces" in options
    assert "- `tictactoe`\n  - `place` with `turn`, `square`, `from`. Takes a square." in moves
    assert "`fleet` with `turn`, `ships`" in moves
    assert "`shoot` with `turn`, `square`" in moves
