"""A bot of any level takes a sure win, and as a farmer plays with its partner."""

from functools import partial

import pytest

from cards_core.doudizhu import classify
from cards_core.doudizhu.bots import LEVELS, choose_play, hints, simple_play

BOTS = {level: partial(choose_play, level=level, seed=1) for level in LEVELS}
BOTS["simple"] = simple_play

LANDLORD_HAS_ONE = ["3456789TJQKA", "", "", "34567", "", "", "88"]
JOKERS_GONE = ["LB", "", ""]
PARTNER_HAS_ONE = ["3", "4", "5", "", "", "3456789TJQKA", "", "", "888", "", "JJJ", "", ""]


@pytest.fixture(params=BOTS)
def bot(request):
    return BOTS[request.param]


def test_goes_out_when_it_can(bot):
    assert bot("4445", "", []) == "4445"
    assert bot("KK", "", ["3", "4", "", "", "55"]) == "KK"


def test_takes_a_sure_win(bot):
    assert bot("3LB", "", ["2222"]) == "LB"


@pytest.mark.parametrize(
    ("hand", "history", "doubling"),
    [
        ("3LB", [], "LB"),
        ("222233", JOKERS_GONE, "2222"),  # rather than go out at once with four and two
        ("32222", [*JOKERS_GONE, "4", "5", ""], "2222"),
        ("2222LB", [], "2222 LB"),
        ("3379LB", PARTNER_HAS_ONE, "LB"),  # and only then feed the partner
        ("3379LB", [*PARTNER_HAS_ONE, "K", "", "2"], "LB"),
    ],
)
def test_takes_a_doubling_that_risks_nothing(bot, hand, history, doubling):
    assert bot(hand, "", history) in doubling.split()
    assert hints(hand, "", history)[0] in doubling.split()


@pytest.mark.parametrize("partners_play", ["9", "K", "2"])
def test_lets_a_partners_play_stand_once_the_landlord_has_passed(bot, partners_play):
    assert bot("4567TTTTA2B", "", ["3", "", partners_play, ""]) == ""


@pytest.mark.parametrize("history", [["3", "A"], ["3", "2"], ["33", "AA"], ["3333", "8888"]])
def test_does_not_beat_a_partners_high_play(bot, history):
    assert bot("4679TTTT22LB", "", history) == ""


def test_does_not_bomb_a_partner(bot):
    assert bot("3469TTTTLB", "", ["55", "77"]) == ""


def test_covers_a_partners_low_single_when_the_landlord_has_one_card(bot):
    history = [*LANDLORD_HAS_ONE, "99", "", "", "3"]
    assert bot("45TJB", "", history) == "B"


def test_feeds_a_partner_who_has_one_card(bot):
    assert bot("4667799KK", "", PARTNER_HAS_ONE) == "4"
    assert bot("4466677", "", PARTNER_HAS_ONE) == "4"


def test_feeds_a_partner_who_has_two_cards(bot):
    history = ["3", "4", "5", "", "", "3456789TJQKA", "", "", "88", "", "JJ", "", ""]
    assert len(bot("4456789TTT", "", history)) <= 2


@pytest.mark.parametrize("before", [["99", "", ""], ["", "99", "", ""]])
def test_leads_no_single_to_a_landlord_with_one_card(bot, before):
    assert classify(bot("345JJK", "", LANDLORD_HAS_ONE + before)).kind != "single"


def test_with_only_singles_leads_the_highest_to_a_landlord_with_one_card(bot):
    assert bot("35JK", "", [*LANDLORD_HAS_ONE, "", "99", "", ""]) == "K"


def test_hints_keep_to_it_too():
    assert hints("345JJK", "", [*LANDLORD_HAS_ONE, "99", "", ""]) == ["JJ"]
    assert hints("4667799KK", "", PARTNER_HAS_ONE) == ["4"]
