"""A result and a match name those who played, while seats change hands."""

from accounts import guests
from accounts.data import handover


def names(entries):
    return [each["name"] for each in entries]


def test_the_result_and_the_match_keep_the_name_of_a_player_who_has_gone(
    full_room, host, guest, third, outsider
):
    room = full_room(match_deals=1).start().play_out()
    before = room.sees(host)
    room.do(guest, "leave")
    room.do(outsider, "join")
    after = room.sees(host)
    assert after["game"]["result"]
    played = [host.username, guest.username, third.username]
    assert names(after["players"]) == names(after["match"]["players"]) == played
    assert [each["total"] for each in after["match"]["players"]] == before["game"]["scores"]


def test_a_match_goes_on_while_the_bench_rotates(full_room, host, outsider):
    room = full_room(match_deals=3)
    room.do(outsider, "join", bench=True)
    room.connect(outsider)
    everybody = {user.pk: user for user in (*room.users, outsider)}
    for _ in range(3):
        room.start().play_out()
        room.wait(5)
        room.users = [everybody[seat.user_id] for seat in room.table.seats]
        assert not room.sees(host)["has_newcomer"]
    rows = room.sees(host)["match"]["players"]
    assert sorted(row["scores"].count(None) for row in rows) == [0, 1, 1, 1]
    assert rows[3]["name"] == outsider.username
    assert sum(row["total"] for row in rows) == 0
    room.start()
    assert room.sees(host)["match"]["players"] == []


def test_a_guest_who_logs_in_keeps_their_part_in_the_match(open_room, host, third, outsider):
    visitor = guests.create("Visitor")
    room = open_room(visitor, third, match_deals=3).start().play_out()
    handover.hand_over(visitor, outsider)
    room.users[1] = outsider
    room.connect(outsider)
    rows = room.start().play_out().sees(host)["match"]["players"]
    assert (rows[1]["name"], len(rows), len(rows[1]["scores"])) == (outsider.username, 3, 2)
