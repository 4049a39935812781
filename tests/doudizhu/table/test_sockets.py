"""Dou Dizhu over real sockets."""

import json
import re
import time
from contextlib import ExitStack, contextmanager

from tests.harness.sockets import RoomSocket


def open_room(site, player, **options):
    return site.api(player, "POST", "rooms", {"game": "doudizhu", "options": options}).json()[
        "code"
    ]


@contextmanager
def dealt(site, players, **options):
    code = open_room(site, players[0], **options)
    for player in players[1:]:
        site.api(player, "POST", f"rooms/{code}/join")
    with ExitStack() as stack:
        seats = [stack.enter_context(RoomSocket(site, player, code)) for player in players]
        version = max(seat.do("ready")["version"] for seat in seats)
        for seat in seats:
            seat.at(version)
        yield code, seats


def simplest_move(seats):
    """Bids 3, passes or leads the lowest card, and waits until all have seen it."""
    mover = seats[seats[0].snapshot["game"]["to_act"]]
    game = mover.snapshot["game"]
    kind = "bid" if game["phase"] == "bidding" else game["actions"][-1]
    version = mover.do(kind, turn=game["turn"], points=3, cards=game["hand"][-1:])["version"]
    for seat in seats:
        seat.at(version)


def test_a_whole_deal_shows_nobody_a_hidden_card(site, new_player):
    with (
        dealt(site, [new_player() for _ in range(3)]) as (code, seats),
        RoomSocket(site, new_player(), code) as spectator,
    ):
        hands = [set(seat.snapshot["game"]["hand"]) for seat in seats]
        while seats[0].snapshot["game"]["phase"] != "finished":
            simplest_move(seats)
            time.sleep(0.02)  # To keep under the limit on actions.
        last = spectator.at(seats[0].snapshot["version"])["game"]
    assert sorted(last["scores"]) == [-6, -6, 12]
    for client, hand in zip([*seats, spectator], [*hands, set()], strict=True):
        for message in client.received:
            game = message.get("game") or {"kitty": [], "history": [], "scores": None}
            if not game["scores"]:
                public = {*game["kitty"], *(card for cards in game["history"] for card in cards)}
                text = json.dumps(message)
                assert set(re.findall(r'"([2-9TJQKALB][SHDCJ])"', text)) <= hand | public
                assert last["result"]["secret"] not in text


def test_a_killed_server_comes_back_to_the_same_deal_with_a_whole_turn(start_site):
    site = start_site()
    players = site.players("mei", "bo", "lin")
    with dealt(site, players, turn_seconds=5) as (code, seats):
        simplest_move(seats)
        simplest_move(seats)
        before = seats[0].snapshot["game"]
        site.kill()
    time.sleep(4)
    site.start()
    with RoomSocket(site, players[0], code) as again:
        assert again.until(lambda seen: seen["seconds_left"] > 2)["game"] == before
        timed_out = again.until(lambda seen: seen["game"]["turn"] > before["turn"])
        assert timed_out["game"]["history"][-1] == []
        again.until(lambda seen: [seat["online"] for seat in seen["seats"]] == [True, False, False])
