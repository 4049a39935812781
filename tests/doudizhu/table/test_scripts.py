"""The table's scripts name plays and check deals by themselves. They must agree with Python."""

import hashlib
import json
import random
import subprocess
from collections import Counter
from dataclasses import replace

import pytest

from cards_core import Deck, Refusal
from cards_core.doudizhu import classify, fairness, visibility
from cards_core.doudizhu.variants import CLASSIC, FOUR, VARIANTS, WILD
from doudizhu.templatetags.doudizhu import rules_of
from tests.cards_core.doudizhu.deals import random_deal
from tests.harness.site import ROOT

pytestmark = pytest.mark.usefixtures("node")


def in_node(module, function, calls, *shared):
    url = (ROOT / "doudizhu/table/static/table/rules" / module).as_uri()
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ {function} }} from "{url}";
        const [calls, shared] = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify(calls.map((call) => {function}(...call, ...shared))));
    """
    command = ["node", "--input-type=module", "--eval", script]
    done = subprocess.run(
        command, input=json.dumps([calls, shared]), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def rules(variant):
    return rules_of(variant) | {"wild": variant.wild}


def for_script(play):
    grade = play and play.tier
    return play and {"kind": play.kind, "ranks": play.ranks, "low": play.low, "grade": grade}


def clumps(rng, decks=1):
    """Cards of a few neighbouring ranks, which often make a play or just fail to."""
    ranks = ("3456789TJQKA2LB" * 2)[rng.randrange(15) :][: rng.randint(1, 7)]
    width = rng.randint(1, 4 * decks)
    counts = [
        rng.randint(1, decks) if rank in "LB" else rng.choice([width, width, 0, 1, 2])
        for rank in ranks
    ]
    return "".join(rank * count for rank, count in zip(ranks, counts, strict=True))


def some_hand(rng, variant, size):
    cards = [card for _ in range(variant.decks) for card in Deck.standard(jokers=True).draw(54)]
    return "".join(card[0] for card in rng.sample(cards, size))


def some_play(rng, variant):
    """Ranks that can be played, with their strongest reading. Each kind is as likely."""
    selections = variant.selections(some_hand(rng, variant, variant.hand_size))
    by_kind = {play.kind: (ranks, play) for ranks, play in selections.items()}
    return rng.choice(list(by_kind.values()))


EACH_RULEBOOK = pytest.mark.parametrize(
    "variant", [CLASSIC, replace(WILD, wild="7"), FOUR], ids=lambda variant: variant.name
)


@pytest.mark.parametrize(("variant", "outcomes"), [(CLASSIC, 14 + 8), (FOUR, 10 + 6)])
def test_a_selection_gets_the_servers_name_or_refusal(variant, outcomes):
    def named(ranks):
        try:
            return classify(ranks, variant.decks).kind
        except Refusal as refusal:
            return refusal.code

    rng = random.Random(1)
    too_rare = "3334445556667779"  # Kickers that would lengthen the chain.
    selections = [too_rare, *{clumps(rng, variant.decks) for _ in range(10_000)}]
    expected = {ranks: named(ranks) for ranks in selections}
    selections = [ranks for ranks in selections if expected[ranks] != "not_with_two_decks"]
    answers = in_node("plays.js", "classify", [[ranks] for ranks in selections], rules(variant))
    kinds = [answer if isinstance(answer, str) else answer["kind"] for answer in answers]
    assert kinds == [expected[ranks] for ranks in selections]
    assert len(set(kinds)) >= outcomes


@EACH_RULEBOOK
def test_a_selection_has_the_readings_that_the_server_would_take(variant):
    def verdict(ranks, to_beat):
        try:
            return {(play.kind, play.low) for play in variant.judge(ranks, to_beat)}
        except Refusal as refusal:
            return refusal.code

    rng = random.Random(2)
    plays = [some_play(rng, variant) for _ in range(80)]
    cases = [(rng.choice(plays)[0], rng.choice([None, rng.choice(plays)[1]])) for _ in range(1200)]
    calls = [[list(ranks), for_script(to_beat)] for ranks, to_beat in cases]
    answers = in_node("plays.js", "judge", calls, rules(variant))
    read = [a if isinstance(a, str) else {(p["kind"], p["low"]) for p in a} for a in answers]
    assert read == [verdict(*case) for case in cases]


@EACH_RULEBOOK
def test_the_table_says_cant_beat_it_just_when_nothing_does(variant):
    rng = random.Random(3)
    plays = [some_play(rng, variant)[1] for _ in range(100)]
    sizes = range(1, variant.hand_size + 4)
    cases = [(some_hand(rng, variant, rng.choice(sizes)), rng.choice(plays)) for _ in range(1200)]
    calls = [[list(hand), for_script(to_beat)] for hand, to_beat in cases]
    answers = in_node("selecting.js", "canBeat", calls, rules(variant))
    assert answers == [bool(variant.selections(*case)) for case in cases]
    assert min(Counter(answers).values()) > 150


@EACH_RULEBOOK
def test_a_helped_swipe_or_tap_leads_to_a_play_that_the_server_would_take(variant):
    rng = random.Random(4)
    plays = [some_play(rng, variant)[1] for _ in range(60)]
    cases = [(some_hand(rng, variant, variant.hand_size), rng.choice(plays)) for _ in range(200)]
    swipes = [[list(hand), for_script(to_beat)] for hand, to_beat in cases]
    taps = [[rng.choice(hand), hand, to_beat] for hand, to_beat in swipes]
    swept = in_node("selecting.js", "afterSwipe", swipes, rules(variant))
    tapped = in_node("selecting.js", "afterTap", taps, rules(variant))
    for case, tap, by_swipe, by_tap in zip(cases, taps, swept, tapped, strict=True):
        answers = [Counter(ranks) for ranks in variant.selections(*case)]
        assert Counter(by_swipe) in (answers or [Counter(case[0])])
        assert tap[0] in by_tap
        assert len(by_tap) == 1 or any(Counter(by_tap) <= answer for answer in answers)
    assert sum(len(cards) > 1 for cards in tapped) > 15


def helped(function, cases):
    calls = [[*touch, to_beat and for_script(classify(to_beat))] for *touch, to_beat, _ in cases]
    answers = in_node("selecting.js", function, calls, rules(replace(WILD, wild="4")))
    assert [sorted(answer) for answer in answers] == [sorted(case[-1]) for case in cases]


def test_a_swipe_takes_the_play_that_was_meant():
    cases = [
        ("QQJTT9887766", None, "QJT9876"),
        ("QQJJTT", None, "QQJJTT"),
        ("KKQQQJJ", None, "KKQQJJ"),
        ("QQJTT9887766", "56789", "T9876"),
        ("KQQJ", "99", "QQ"),
        ("KQ9", None, "KQ9"),
        ("4QQJ98", None, "4QJ98"),
    ]
    helped("afterSwipe", [(list(swept), *rest) for swept, *rest in cases])


def test_a_tap_takes_the_body_of_an_answer():
    hand = list("BLAAKKKQJT9855553")
    cases = [
        ("A", hand, "99", "AA"),
        ("A", hand, "9", "A"),
        ("A", hand, None, "A"),
        ("K", hand, "7773", "KKK"),
        ("3", hand, "7776", "3"),
        ("9", hand, "56789", "9TJQK"),
        ("A", hand, "56789", "TJQKA"),
        ("5", hand, "22", "5555"),
        ("5", hand, "33", "55"),
        ("L", hand, "22", "LB"),
        ("Q", list("4QJ"), "99", "Q4"),
    ]
    helped("afterTap", cases)


@pytest.mark.parametrize(
    ("hand", "groups"),
    [
        ("B2AAKKKQJT98776543", "QJT987 76543 KKK AA B2"),
        ("BL2KKKQQQJ9885555", "BL 5555 KKKQQQ 88 2J9"),
        ("AKQQJJTT987766553", "776655 AKQJT QJT98 3"),
        ("AKQJTT99876653", "AKQJT9 T98765 63"),
        ("2AKQJ", "2AKQJ"),
    ],
)
def test_a_hand_is_arranged_in_its_combinations(hand, groups):
    [found] = in_node("arranging.js", "byCombination", [[list(hand)]], rules(CLASSIC))
    assert " ".join(map("".join, found)) == groups


@EACH_RULEBOOK
def test_an_arranged_hand_has_all_its_cards_and_its_long_groups_are_plays(variant):
    rng = random.Random(6)
    hands = [some_hand(rng, variant, variant.hand_size + variant.kitty_size) for _ in range(100)]
    calls = [[list(hand)] for hand in hands]
    arranged = in_node("arranging.js", "byCombination", calls, rules(variant))
    for hand, groups in zip(hands, arranged, strict=True):
        assert sorted(card for group in groups for card in group) == sorted(hand)
        for group in groups[:-3]:  # The triples, the pairs and the singles come last.
            variant.judge("".join(group), None)


def test_sha256_is_sha256():
    texts = ["x" * length for length in range(200)] + ["斗地主"]
    expected = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert in_node("sha256.js", "sha256", [[text] for text in texts]) == expected


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_browsers_check_accuses_only_on_real_evidence(variant):
    deal = random_deal(random.Random(5), variant=variant.name)[-1]
    view = json.loads(json.dumps(visibility.view(deal, 0)))
    hands = [fairness.dealt(deal.seed, n, variant)[0][0] for n in range(deal.redeals + 1)]
    evidence = {"hash": view["hash"], "value": "a", "seat": 0, "hands": hands}

    def with_result(**changes):
        return view | {"result": view["result"] | changes}

    other_secret = with_result(secret="other") | {"hash": fairness.commitment("other")}
    cases = [
        (view, evidence, "fair"),
        (view, None, "consistent"),
        (view, evidence | {"hands": []}, "consistent"),
        (with_result(secret="other"), None, "hash"),
        (other_secret, evidence, "hash"),
        (view, evidence | {"value": "sent before a Ready on another device"}, "other_value"),
        (with_result(values=["x", *deal.seed.values[1:]]), evidence, "cards"),
        (view | {"wild": "3" if view["wild"] != "3" else "4"}, evidence, "cards"),
        (view, evidence | {"bots": [1]}, "value"),
        (with_result(values=["a", "x", *deal.seed.values[2:]]), evidence, "cards"),
        (view | {"history": [["XX"], *view["history"][1:]]}, evidence, "cards"),
        (view | {"kitty": hands[-1][:3]}, evidence, "cards"),
        (view, evidence | {"hands": [fairness.dealt(deal.seed, 0, variant)[0][1]]}, "cards"),
    ]
    verdicts = in_node("fairness.js", "check", [case[:2] for case in cases], rules(variant))
    assert verdicts == [case[2] for case in cases]
