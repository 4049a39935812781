"""The web service, route by route."""

import json
import re

import pytest

from cardsite.lobby.play import store
from tests.blackjack.seats import accepted, refusal, stack


def test_a_new_game_has_a_shuffled_shoe_and_waits_for_a_bet(mei):
    mei.start(decks=2)
    game = mei.game
    assert (game["phase"], game["actions"], game["last_round"]) == ("betting", ["bet"], None)
    assert game["shoe"] == {"size": 104, "left": 104, "shuffle_due": False}
    assert mei.chips == 1000


def test_a_round_from_bet_to_payout(mei):
    stack(mei.start(), "T2", dealer="97", then="84")
    game = mei.do("bet", amount=10)
    assert (game["dealer"], game["hands"][0]["cards"], mei.chips) == (["9S"], ["TS", "2S"], 990)
    assert mei.refusal("dealer-play") == "players_to_act"
    assert mei.do("hit")["hands"][0]["total"] == 20
    assert mei.do("stand")["phase"] == "dealer"
    game = mei.do("dealer-play")
    assert (game["phase"], game["dealer"]) == ("finished", ["9S", "7S", "4S"])
    assert (game["hands"][0]["net"], mei.chips) == (0, 1000)


@pytest.mark.parametrize(
    ("hand", "dealer", "then", "routes", "chips"),
    [
        ("AK", "97", "", [], 1007.5),
        ("65", "T9", "K", ["double"], 1010),
        ("T6", "T9", "", ["surrender"], 997.5),
        ("88", "T7", "3TT", ["split", "double", "stand"], 1015),
        ("T9", "AK", "", ["insurance"], 1000),
        ("T9", "TA", "", [], 995),
    ],
)
def test_the_wallet_follows_every_kind_of_stake(mei, hand, dealer, then, routes, chips):
    stack(mei.start(), hand, dealer=dealer, then=then)
    mei.do("bet", amount=5)
    for route in routes:
        mei.do(route, take=True)
    game = mei.do("dealer-play")
    assert mei.chips == game["chips"][0] == chips == 1000 + sum(h["net"] for h in game["hands"])


def test_no_reply_holds_a_hidden_card(mei, bo):
    stack(mei.start(), "T2", dealer="97", then="8")
    bo.code = mei.code
    replies = [mei.post("bet", amount=10).json(), bo.snapshot, mei.get("coach").json()]
    assert set(re.findall(r"\b[2-9TJQKA][SHDC]\b", json.dumps(replies))) == {"TS", "2S", "9S"}
    assert "stacked" not in json.dumps(replies)


@pytest.mark.parametrize(
    ("amount", "code"),
    [
        *[
            (bad, "bet_not_whole")
            for bad in (float("nan"), float("inf"), "10", True, 2.5, None, [])
        ],
        *[(bad, "invalid") for bad in (0, -1, 10**15, 1e300)],
        (4, "bet_outside_limits"),
        (2001, "bet_outside_limits"),
        (1001, "not_enough_chips"),
    ],
)
def test_a_bad_amount_is_refused_with_its_cause_and_moves_no_chips(mei, amount, code):
    mei.start(min_bet=5, max_bet=2000)
    assert mei.refusal("bet", amount=amount) == refusal(mei.act("bet", amount=amount)) == code
    assert (mei.chips, mei.game["hands"]) == (1000, [])


def test_a_whole_number_written_with_a_point_is_a_bet(mei):
    mei.start()
    assert mei.do("bet", amount=10.0)["hands"][0]["bet"] == 10


@pytest.mark.parametrize(
    "options",
    [
        {"decks": 3},
        {"decks": True},
        {"min_bet": 0},
        {"min_bet": 501},
        {"surrender": "no"},
        {"x": 1},
    ],
)
def test_bad_options_open_no_table(mei, options):
    response = mei.send("POST", "blackjack/games", {"options": options})
    assert refusal(response) in ("invalid", "limits_reversed")


def test_actions_out_of_turn_are_refused(mei, bo, lin):
    stack(mei.start(bo), "T2", "88", dealer="97")
    assert (mei.refusal("hit"), mei.refusal("dealer-play")) == ("no_hand_to_play", "nothing_dealt")
    mei.do("bet", amount=10)
    assert mei.refusal("bet", amount=10) == "already_bet"
    turn = bo.do("bet", amount=10)["turn"]
    lin.code = mei.code
    assert (bo.refusal("split"), lin.refusal("hit")) == ("not_your_turn", "not_seated")
    assert mei.refusal("hit", turn=turn - 1) == "stale_turn"
    assert (mei.chips, bo.chips) == (990, 990)


def test_what_a_player_cannot_pay_for_is_neither_offered_nor_done(mei):
    stack(mei.start(max_bet=1000), "88", dealer="A7")
    mei.do("bet", amount=900)
    assert mei.refusal("insurance", take=True) == "not_enough_chips"
    assert mei.do("insurance", take=False)["actions"] == ["hit", "stand", "surrender"]
    assert mei.refusal("split") == mei.refusal("double") == "not_enough_chips"
    assert len(mei.game["hands"][0]["cards"]) == 2


def test_the_same_request_sent_twice_is_done_once(mei):
    stack(mei.start(), "22", dealer="97", then="33")
    for _ in range(2):
        mei.do("bet", key="first", amount=10, turn=0)
        game = mei.do("hit", key="second")
    assert (mei.chips, len(game["hands"][0]["cards"])) == (990, 3)
    assert mei.refusal("bet", key="first", amount=20) == "id_reused"


def test_dealer_play_gives_the_result_when_someone_else_was_quicker(mei, bo):
    stack(mei.start(bo), "AK", "TT", dealer="97", then="2")
    mei.do("bet", amount=10)
    bo.do("bet", amount=10)
    turn = bo.do("stand")["turn"]
    bo.do("dealer-play")
    bo.do("bet", amount=10)
    assert mei.do("dealer-play", turn=turn)["last_round"]["hands"][0]["net"] == 15
    assert bo.refusal("dealer-play") == "nothing_dealt"


def test_the_moves_replay_to_the_tables_state(mei):
    mei.start(decks=1)
    for _ in range(8):
        mei.do("bet", amount=1)
        mei.finish()
    table = store.load(mei.code).table
    assert store.replay(table) == table.state
    assert table.state.round == 8


@pytest.mark.parametrize(
    ("cards", "value"),
    [("AS,5D", (16, True)), ("10h, a ,A", (12, False)), ("ＡＳ，Ｋ♥", (21, True))],
)
def test_a_hands_value_is_calculated_however_it_is_typed(mei, cards, value):
    reply = accepted(mei.send("GET", f"blackjack/hand-value?cards={cards}"))
    assert (reply["total"], reply["soft"]) == value


@pytest.mark.parametrize(
    ("cards", "code"),
    [("AS,XX", "unknown_card"), ("BJ", "no_jokers"), ("", "invalid"), ("AS," * 99, "invalid")],
)
def test_what_is_no_hand_has_no_value(mei, cards, code):
    assert refusal(mei.send("GET", f"blackjack/hand-value?cards={cards}")) == code


def test_the_operations_have_their_public_names(client, db):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    named = {
        operation["operationId"]: path.removeprefix("/api/v1/blackjack/")
        for path, methods in paths.items()
        for operation in methods.values()
    }
    expected = {
        "StartGame": "games",
        "StartPlayer": "games/{code}/bet",
        "GetNextCard": "games/{code}/hit",
        "Stand": "games/{code}/stand",
        "Double": "games/{code}/double",
        "Split": "games/{code}/split",
        "Surrender": "games/{code}/surrender",
        "Insurance": "games/{code}/insurance",
        "DealerPlay": "games/{code}/dealer-play",
        "CalculateHand": "hand-value",
        "Wallet": "wallet",
    }
    assert expected.items() <= named.items()
