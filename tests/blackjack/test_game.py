"""A shared table: the clock, and people who come and go."""

import time

from blackjack.models import Round
from cardsite.lobby.play import clock, store
from cardsite.lobby.play.changes import change
from cardsite.lobby.seats import seating
from cardsite.wallet import ledger
from tests.blackjack.seats import accepted, refusal, run_out_the_clock, stack


def deal(*players, hands, dealer, then="", **options):
    stack(players[0].start(*players[1:], **options), *hands, dealer=dealer, then=then)
    for player in players:
        player.do("bet", amount=10)


def only_online(player):
    change(player.code, "test", lambda table: seating.mark_online(table, [player.user_id]))


def test_a_player_alone_is_not_hurried(mei):
    deal(mei, hands=["T2"], dealer="97")
    assert store.load(mei.code).table.timer is None


def test_the_clock_plays_the_dealers_hand(mei):
    deal(mei, hands=["TT"], dealer="98")
    mei.do("stand")
    run_out_the_clock(mei.code)
    assert (mei.game["phase"], mei.chips) == ("finished", 1010)


def test_one_who_does_not_bet_sits_the_round_out(mei, bo):
    stack(mei.start(bo), "T2", dealer="97")
    assert mei.snapshot["seconds_left"] is None
    assert mei.do("bet", amount=10)["phase"] == "betting"
    run_out_the_clock(mei.code)
    assert [hand["seat"] for hand in mei.game["hands"]] == [0]
    assert (bo.refusal("bet", amount=10), bo.chips) == ("round_in_progress", 1000)


def test_one_who_sits_down_as_the_betting_closes_is_told_and_not_blamed(mei, bo, lin, time_machine):
    stack(mei.start(bo), "T2", dealer="97")
    mei.do("bet", amount=10)
    time_machine.move_to(time.time() + 29)
    lin.join(mei.code)
    time_machine.move_to(time.time() + 2)
    clock.expire(mei.code, store.load(mei.code).table.timer)
    assert [notice["code"] for notice in lin.snapshot["notices"]] == ["bets_closed"]
    assert [seat["timeouts"] for seat in lin.snapshot["seats"][:3]] == [0, 1, 0]


def test_a_second_bet_does_not_restart_the_clock(mei, bo, lin):
    mei.start(bo, lin)
    mei.do("bet", amount=10, turn=0)
    timer = store.load(mei.code).table.timer
    bo.do("bet", amount=10, turn=0)
    assert store.load(mei.code).table.timer.ends_at == timer.ends_at


def test_an_idle_player_declines_insurance_and_stands(mei, bo):
    deal(mei, bo, hands=["T2", "T3"], dealer="A7")
    run_out_the_clock(mei.code)
    run_out_the_clock(mei.code)
    game = bo.game
    assert (game["to_act"], len(game["hands"][0]["cards"]), mei.chips) == (1, 2, 990)
    assert [seat["timeouts"] for seat in bo.snapshot["seats"][:2]] == [2, 1]
    bo.do("stand")
    assert [seat["timeouts"] for seat in bo.snapshot["seats"][:2]] == [2, 0]


def test_nobody_waits_for_a_bet_from_one_who_is_offline_or_cannot_pay(mei, bo, lin):
    ledger.adjust(bo.user_id, -9995, "test")
    stack(mei.start(bo, lin), "T2", dealer="97")
    assert mei.do("bet", amount=10)["phase"] == "betting"
    change(mei.code, "test", lambda table: seating.mark_online(table, [mei.user_id, bo.user_id]))
    assert mei.game["phase"] == "playing"


def test_a_table_without_a_clock_starts_none_for_one_who_is_offline(mei, bo):
    deal(mei, bo, hands=["T2", "T3"], dealer="97", turn_seconds=None)
    only_online(bo)
    run_out_the_clock(mei.code)
    assert (bo.snapshot["clock_seconds"], bo.game["to_act"]) == (None, 0)


def test_nobody_waits_for_a_third_bet_from_one_who_let_two_go_by(mei, bo):
    code = mei.start(bo)
    for _ in range(2):
        stack(code, "TT", dealer="98")
        mei.do("bet", amount=10)
        run_out_the_clock(code)
        mei.finish()
    assert "dealt without you" in bo.snapshot["notices"][0]["text"]["en"]
    stack(code, "TT", dealer="98")
    assert mei.do("bet", amount=10)["phase"] == "playing"


def test_the_others_can_end_a_stall_at_a_table_without_a_clock(mei, bo):
    deal(mei, bo, hands=["T2", "T3"], dealer="97", turn_seconds=None)
    run_out_the_clock(mei.code)
    assert (bo.snapshot["stalled"], bo.game["to_act"]) == (True, 0)
    accepted(bo.act("hurry"))
    run_out_the_clock(mei.code)
    assert bo.game["to_act"] == 1


def test_leaving_returns_an_undealt_bet(mei, bo):
    mei.start(bo)
    bo.do("bet", amount=10)
    accepted(bo.act("leave"))
    assert (bo.chips, mei.game["hands"], mei.snapshot["seats"][1]) == (1000, [], None)
    assert not Round.objects.exists()


def test_a_hand_left_behind_is_paid_to_its_owner_and_not_to_the_next_in_the_seat(mei, bo, lin):
    deal(mei, bo, hands=["T2", "TT"], dealer="98")
    accepted(bo.act("leave"))
    assert mei.snapshot["seats"][1]["left"]
    mei.finish()
    joined = lin.join(mei.code)
    assert (joined["seat"], joined["game"]["hands"][1]["former"]) == (1, True)
    assert (bo.chips, lin.chips) == (1010, 1000)


def test_leaving_a_table_alone_is_no_way_out_of_a_bad_hand(mei):
    deal(mei, hands=["T6"], dealer="A9")
    accepted(mei.act("leave"))
    assert (mei.chips, Round.objects.get().net) == (990, -100)


def test_closing_settles_dealt_hands(mei, bo):
    deal(mei, bo, hands=["TT", "T2"], dealer="A7")
    change(mei.code, "close", seating.close)
    assert (mei.chips, bo.chips) == (1010, 990)


def test_closing_returns_undealt_bets(mei, bo):
    mei.start(bo)
    mei.do("bet", amount=10)
    change(mei.code, "close", seating.close)
    assert mei.chips == 1000


def test_new_rules_return_the_bets_and_bring_a_new_shoe(mei, bo):
    mei.start(bo)
    bo.do("bet", amount=10)
    accepted(mei.act("options", options={"decks": 1, "natural_pays": "6:5"}))
    assert (bo.chips, bo.game["hands"], bo.game["shoe"]["left"]) == (1000, [], 52)
    assert [notice["code"] for notice in bo.snapshot["notices"]] == ["bet_returned"]


def test_the_rules_stay_while_cards_are_out(mei):
    deal(mei, hands=["T2"], dealer="97")
    assert refusal(mei.act("options", options={"decks": 1})) == "in_play"


def test_a_round_outlives_a_deleted_account(mei, bo, guest):
    deal(mei, bo, hands=["TT", "TT"], dealer="98")
    guest.delete()
    assert [hand["net"] for hand in mei.finish()["hands"]] == [10, 10]
    assert Round.objects.get().wallet_id == mei.user_id


def test_an_account_can_be_deleted_with_a_bet_on_the_table(mei, bo, guest):
    mei.start(bo)
    bo.do("bet", amount=10)
    guest.delete()
    assert mei.game["hands"] == []


def test_a_table_learns_of_chips_won_elsewhere_on_request(mei):
    first = mei.start()
    deal(mei, hands=["AK"], dealer="97")
    mei.finish()
    mei.code = first
    accepted(mei.act("recount"))
    assert mei.game["chips"][0] == 1015
