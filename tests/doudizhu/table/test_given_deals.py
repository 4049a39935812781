"""A room that is given its deals, in place of sealing its own."""

from cards_core.doudizhu import fairness
from cardsite.lobby.play.changes import change
from doudizhu.models import Result

GIVEN = {"secret": "known", "first": 2, "values": ["a", "b", "c"], "redeals": 1}


def give(room, **step):
    change(room.code, "give", lambda t: t.step(None, {"type": "give", "deals": [GIVEN], **step}))
    return room


def test_a_given_deal_ignores_the_players_values_and_is_unrated(full_room, host):
    room = give(full_room(hints=False))
    assert room.sees(host)["next_hash"] == fairness.commitment("known")
    room.start()
    hands, _kitty = fairness.dealt(fairness.Seed("known", ("a", "b", "c")), 1)
    assert [sorted(hand) for hand in room.deal.hands] == [sorted(hand) for hand in hands]
    assert (room.deal.first_bidder, room.sees(host)["given"]) == (2, True)
    room.move("bid", points=3)
    room.play_out()
    assert not Result.objects.get().is_rated
    room.start()
    assert (room.sees(host)["given"], room.sees(host)["rated"]) == (False, True)
    assert room.deal.seed.secret != "known"


def test_a_held_deal_has_no_result_and_keeps_its_secret(full_room, host):
    room = give(full_room(), held=True).start().play_out()
    assert room.sees(host)["game"]["result"]["secret"] is None
    assert not Result.objects.exists()
