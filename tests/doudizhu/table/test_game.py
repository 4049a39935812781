"""Getting ready, deal after deal, matches, bots and auto-play."""

import pytest

from accounts import presence
from accounts.models import Presence
from cards_core.doudizhu import fairness, records, scoring
from cardsite.lobby.play import clock, store
from doudizhu.models import Result


def test_a_deal_starts_when_three_are_seated_online_and_ready(open_room, host, guest, third):
    room = open_room(guest).start()
    room.do(third, "join")
    room.do(third, "ready")
    assert room.sees(host)["game"] is None
    room.connect(third)
    assert room.sees(host)["game"]["counts"] == [17, 17, 17]


def test_a_socket_that_has_just_closed_holds_back_the_deal(full_room, host, guest, third):
    room = full_room()
    room.do(host, "ready")
    Presence.objects.filter(user=host).delete()
    presence.arrive(host.pk, room.code, presence._renew(None), closed := presence.new_id())
    presence.mark_disconnected([closed])
    room.do(guest, "ready")
    room.do(third, "ready")
    assert room.deal is None
    room.connect(host)
    assert room.deal.phase == "bidding"


def test_going_offline_or_new_options_clear_ready(full_room, host, guest):
    room = full_room()
    room.do(host, "ready")
    room.do(guest, "ready")
    room.disconnect(guest)
    assert [seat.ready for seat in room.table.seats] == [True, False, False]
    room.do(host, "options", options={"doubling": True})
    assert not any(seat.ready for seat in room.table.seats)


def test_the_next_deal_needs_all_three_and_moves_the_first_bidder_on(full_room, host, guest):
    room = full_room().start().play_out()
    last = room.deal
    room.do(host, "ready")
    room.do(guest, "ready")
    assert room.deal == last
    room.do(room.users[2], "ready")
    assert room.deal.first_bidder == (last.first_bidder + 1) % 3
    assert room.deal.turn > last.turn
    assert room.deal.seed.secret != last.seed.secret


def test_the_shuffle_follows_from_the_hash_shown_and_the_values_sent(full_room, host):
    room = full_room()
    shown = room.sees(host)["next_hash"]
    assert room.refusal(host, "ready", hash="0" * 64) == "stale_hash"
    assert room.refusal(host, "ready", value="a:b") == "invalid"
    for user, value in zip(room.users, ["one", "", "three"], strict=True):
        room.do(user, "ready", hash=shown, value=value)
    first_hand = room.sees(host)["game"]["hand"]
    result = room.play_out().sees(host)["game"]["result"]
    assert fairness.commitment(result["secret"]) == shown != room.sees(host)["next_hash"]
    hands, _ = fairness.dealt(fairness.Seed(result["secret"], ("one", "", "three")), 0)
    assert sorted(hands[0]) == sorted(first_hand)
    assert room.refusal(host, "ready", hash=shown) == "stale_hash"


@pytest.mark.parametrize("options", [{}, {"bidding": "rob", "doubling": True, "match_deals": 2}])
def test_replaying_the_stored_moves_gives_the_stored_results(full_room, options):
    room = full_room(**options)
    for number in (1, 2, 3):
        room.start().wait(31)
        room.play_out()
        replayed = store.replay(room.table)
        assert replayed.number == number
        result = Result.objects.get(number=number)
        assert records.record_of(replayed.deal) == result.record
        assert [part.score for part in result.parts.all()] == scoring.scores(replayed.deal)
    by_deal = [result.record["scores"] for result in Result.objects.all()]
    assert [seat.total for seat in room.table.seats] == list(map(sum, zip(*by_deal, strict=True)))


def test_a_match_has_a_sheet_and_then_starts_afresh(full_room, host):
    room = full_room(match_deals=2)
    scores = [room.start().play_out().sees(host)["game"]["scores"] for _ in range(2)]
    match = room.sees(host)["match"]
    assert (match["deals"], match["sheet"]) == (2, scores)
    assert room.start().sees(host)["match"]["sheet"] == []


def test_players_who_leave_and_come_back_keep_their_seats_totals_and_match(
    full_room, host, guest, third
):
    room = full_room(match_deals=3).start().play_out()
    before = room.sees(host)
    for kind, user in [("leave", guest), ("leave", third), ("join", third), ("join", guest)]:
        room.do(user, kind)
    after = room.sees(host)
    assert after | {"version": before["version"]} == before
    assert len(room.start().play_out().sees(host)["match"]["sheet"]) == 2


def test_a_match_outlasts_a_newcomer_who_is_never_dealt_in(full_room, host, guest, outsider):
    room = full_room(match_deals=3).start().play_out()
    before = room.sees(host)
    room.do(guest, "leave")
    room.do(host, "add_bot")
    assert room.sees(host)["has_newcomer"]
    room.do(host, "remove", seat=1)
    for kind, user in [("join", outsider), ("leave", outsider), ("join", guest)]:
        room.do(user, kind)
    assert room.sees(host) | {"version": before["version"]} == before


def test_a_deal_with_a_newcomer_starts_the_match_again_but_a_total_stays_its_players(
    full_room, host, guest, outsider
):
    room = full_room(match_deals=3).start().play_out()
    total = room.table.seats[1].total
    room.do(guest, "leave")
    room.do(outsider, "join")
    room.connect(outsider)
    room.users[1] = outsider
    assert room.start().sees(host)["match"]["sheet"] == []
    room.play_out().do(outsider, "leave")
    room.do(guest, "join")
    assert room.sees(host)["seats"][1]["total"] == total != 0


def test_wrong_actions_are_refused_and_change_nothing(full_room, host, outsider):
    room = full_room()
    assert room.refusal(host, "pass", turn=0) == "wrong_phase"
    room.start().move("bid", points=3)
    turn, landlord = room.deal.turn, room.to_act
    farmer = next(user for user in room.users if user != landlord)
    assert room.refusal(farmer, "pass", turn=turn) == "not_your_turn"
    assert room.refusal(landlord, "play", turn=turn - 1, cards=["3S"]) == "stale_turn"
    assert room.refusal(landlord, "play", turn=turn, cards=[]) == "no_cards"
    assert room.refusal(landlord, "play", turn=turn, cards="3S") == "invalid"
    assert room.refusal(landlord, "pass", turn=True) == "invalid"
    assert room.refusal(landlord, "pass", turn=turn) == "leader_must_play"
    assert room.refusal(landlord, "cheat") == "unknown_type"
    assert room.refusal(landlord, "ready") == "in_play"
    assert room.refusal(outsider, "pass", turn=turn) == "not_seated"
    assert room.refusal(outsider, "join") == "room_full"
    assert room.refusal(host, "options", options={"hints": False}) == "in_play"
    assert room.refusal(host, "remove", seat=1) == "in_play"


def test_the_clock_moves_for_an_idle_player_and_twice_means_auto_play(full_room):
    room = full_room(turn_seconds=10).start()
    room.move("bid", points=3)
    landlord, lowest = room.deal.landlord, room.deal.hands[room.deal.landlord][-1]
    room.wait(9)
    assert room.deal.history == []
    room.wait(1)
    assert room.deal.history == [[lowest]]
    assert not room.table.seats[landlord].auto
    room.move("pass")
    room.move("pass")
    room.wait(10)
    assert room.table.seats[landlord].auto


def test_a_deal_stops_while_all_three_are_away(full_room, host):
    room = full_room().start()
    room.disconnect(*room.users)
    room.wait(3600)
    room.connect(host)
    assert (room.deal.bids, room.sees(host)["seconds_left"]) == ([], 30)


def test_the_servers_downtime_costs_nobody_a_turn(full_room, host):
    room = full_room().start()
    room.wait(25)
    room.stop_server_for(600)
    room.sweep()
    assert (room.deal.bids, room.sees(host)["seconds_left"]) == ([], 30)


def test_auto_play_makes_one_move_a_turn_however_the_player_races_it(full_room):
    room = full_room().start()
    player = room.to_act
    room.do(player, "auto")
    room.stop_server_for(2)
    seen_due = room.table.timer
    room.move("bid", points=1)
    clock.expire(room.code, seen_due)
    clock.expire(room.code, seen_due)
    assert room.deal.bids == [1]
    assert not any(seat.auto for seat in room.table.seats)


def test_switching_auto_play_on_and_off_wins_no_time(full_room, host):
    room = full_room().start()
    room.wait(20)
    room.do(room.to_act, "auto")
    room.do(room.to_act, "auto", on=False)
    assert room.sees(host)["seconds_left"] == 10


def test_a_bot_finishes_the_deal_of_a_player_who_left(full_room, host, guest, third):
    room = full_room().start()
    room.do(host, "leave")
    assert (
        room.sees(guest)["seats"][0] | {"left": True, "auto": True} == room.sees(guest)["seats"][0]
    )
    assert room.sees(guest)["host"] == 1
    assert room.sees(host)["game"]["hand"] == []
    room.do(guest, "auto")
    room.do(third, "auto")
    while room.table.state.in_play:
        room.wait(2)
    assert room.table.seats[0] is None
    assert Result.objects.get().parts.get(seat=0).user == host


def test_a_player_who_left_can_come_back_to_the_deal(full_room, host):
    room = full_room().start()
    room.do(host, "leave")
    room.do(host, "join")
    assert len(room.sees(host)["game"]["hand"]) == 17
    assert not room.table.seats[0].auto


def test_anyone_pauses_and_anyone_resumes_in_a_private_room(full_room, host, guest):
    room = full_room().start()
    room.do(guest, "pause")
    room.wait(600)
    assert room.refusal(room.to_act, "pass", turn=0) == "paused"
    assert room.sees(room.to_act)["game"]["actions"] == []
    room.do(host, "resume")
    assert room.sees(host)["seconds_left"] == 30
    assert full_room(public=True).start().refusal(host, "pause") == "no_pause_in_public"


@pytest.mark.parametrize("options", [{}, {"bidding": "rob", "doubling": True}])
def test_bots_bid_double_and_play_a_deal_to_its_end(open_room, host, options):
    room = open_room(**options)
    room.do(host, "add_bot", level="easy", seat=2)
    room.do(host, "add_bot", level="strong")
    assert [seat["bot"] for seat in room.sees(host)["seats"]] == [None, "strong", "easy"]
    room.start().do(host, "auto")
    while room.table.state.in_play:
        room.wait(2)
    assert sum(room.sees(host)["game"]["scores"]) == 0
    room.do(host, "remove", seat=1)
    assert room.table.seats[1] is None


def test_a_bots_illegal_choice_does_not_hang_the_room(full_room):
    room = full_room().start()
    room.move("bid", points=3)
    room.do(room.to_act, "auto")
    room.stop_server_for(2)
    clock.expire(room.code, room.table.timer, bot_result={"type": "pass"})
    assert len(room.deal.history[0]) == 1


def test_only_the_host_adds_bots(open_room, guest):
    assert open_room(guest).refusal(guest, "add_bot") == "not_host"
