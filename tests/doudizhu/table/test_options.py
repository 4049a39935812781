"""House rules: whose they are, and what they are called."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import translation

from cardsite.lobby import games
from cardsite.lobby.options import remember
from doudizhu import options

APPS = options.PRESETS[1].options


@pytest.mark.parametrize(
    ("chosen", "phrases"),
    [
        ({}, ["Traditional"]),
        (APPS, ["App-style"]),
        ({"big_joker": "red", "landlord_double": True}, ["Traditional", "Red joker is big"]),
        (APPS | {"doubling": False, "open_hand": True}, ["App-style", "No doubling", "Open hand"]),
        (
            {"variant": "four", "match_deals": 3, "hints": False},
            ["Four players", "Traditional", "Match of 3 deals", "No hints"],
        ),
    ],
)
def test_a_room_is_described_by_the_name_of_its_rules_and_what_differs(chosen, phrases):
    assert options.describe(options.Options(**chosen).model_dump()) == phrases


def test_house_rules_follow_the_language_until_a_person_has_chosen(host):
    with translation.override("zh-hans"):
        assert options.house_rules(AnonymousUser()) == APPS | {"open_hand": False}
        remember(host, games.named("doudizhu"), {"variant": "four", "open_hand": True})
        rules = options.house_rules(host)
    assert options.name_rules(rules) == ["Traditional", "Open hand"]
    assert "variant" not in rules
