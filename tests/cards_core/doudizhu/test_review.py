"""The review: its verdicts, the facts that it gives for them, and what they add up to."""

from collections import Counter

import pytest

from cards_core.doudizhu import VARIANTS, classify, review, turns, variant_bots, visibility
from cards_core.doudizhu.bots.view import read_view, view_of
from cards_core.doudizhu.deal import high_to_low, new_deal, ranks_of
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.plays import RANKS
from cards_core.doudizhu.puzzles.playing import with_suits
from cards_core.doudizhu.review import Judgement
from cards_core.doudizhu.review.reasons import Choice, reason_for
from doudizhu.replays import wording
from tests import doudizhu_reviews as deals

# The landlord has one card left, and the first farmer leads.
ONE_LEFT = ["3456789TJQKA", "", "", "3334", "", "", "555", "666", "", ""]


@pytest.mark.parametrize(
    ("hand", "history", "played", "better", "reason"),
    [
        ("34567K", [], "5", "K", "breaks_straight"),
        ("38888K", [], "88", "3", "breaks_bomb"),
        ("3TJLB", ["4"], "L", "T", "breaks_rocket"),
        ("3799K", ["4"], "9", "7", "breaks_pair"),
        ("379K", ["4"], "K", "7", "too_high"),
        ("37772K", [], "777K", "3777", "wrong_kicker"),
        ("358888", ["4"], "8888", "5", "early_bomb"),
        ("379K", ["4"], "", "7", "free_discard"),
        ("379K", ["4", "5"], "K", "", "over_partner"),
        ("99", ["44"], "", "99", "could_go_out"),
        ("4779", ONE_LEFT, "4", "77", "rival_one_card"),
        ("4779", ONE_LEFT, "4", "9", "rival_one_card"),
        ("3LB", [], "3", "LB", "sure_win"),
        ("459TT", ["3456789TJQKA", "", "", "333K", "", "", "8"], "", "9", "rival_nearly_out"),
    ],
)
def test_the_most_telling_reason_is_given(hand, history, played, better, reason):
    assert reason_for(read_view(hand, "", history), choice(played), choice(better))[0] == reason


def choice(ranks):
    return Choice(classify(ranks) if ranks else None, ranks)


def words(reason, facts, played, better, *, is_landlord=False):
    turn = Judgement(0, better=better, reason=reason, facts=facts)
    return wording.explain(turn, played, is_landlord=is_landlord).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("hand", "history", "played", "better", "sentence"),
    [
        ("56789K", [], "7", "K", "This breaks 5-6-7-8-9 and strands your 5, 6, 8 and 9."),
        ("38888K", [], "88", "3", "This breaks 8 8 8 8."),
        (
            "4779",
            ONE_LEFT,
            "4",
            "77",
            "The landlord had 1 card left. Your side left them 4 to go out on. Better was 7 7.",
        ),
    ],
)
def test_a_reason_names_its_cards(hand, history, played, better, sentence):
    found = reason_for(read_view(hand, "", history), choice(played), choice(better))
    assert words(*found, played, better) == sentence


def choice_of(deal, seat, action):
    after = turns.apply(deal, seat, action)
    cards = ranks_of(after.history[-1])
    return Choice(after.play_at(-1) if cards else None, cards), ranks_of(after.hands[seat])


def holds(hand, cards):
    return not Counter(cards) - Counter(hand)


def check_fact(deal, seat, reason, facts, move, advice):
    """From the deal itself, with every hand open, and not from the view that gave the reason."""
    (played, rest), (better, rest_instead) = move, advice
    hand, top = ranks_of(deal.hands[seat]), deal.play_to_beat
    rivals = deal.farmers if seat == deal.landlord else [deal.landlord]
    left = [len(deal.hands[each]) for each in rivals]
    owner = next((deal.player_of(i) for i in range(len(deal.history))[::-1] if deal.history[i]), 0)
    following = (seat + 1) % deal.variant.seats

    def can_be_topped(play):
        answers = (deal.variant.selections(ranks_of(deal.hands[each]), play) for each in rivals)
        return any(answer.same_shape(play) for each in answers for answer in each.values())

    assert facts["to_beat"] == (top.ranks if top else "")
    for rank in facts.get("loose", ""):
        runs = [RANKS[low : low + 5] for low in range(8) if rank in RANKS[low : low + 5]]
        assert rest.count(rank) == 1
        assert not any(holds(rest, run) for run in runs)
    cards = facts.get("cards", "")
    match reason:
        case "could_go_out":
            return len(rest_instead) <= (deal.allowance or 0) * (seat != deal.landlord)
        case "sure_win" | "keeps_lead":
            return len(rest_instead) <= (deal.allowance or 0) or not can_be_topped(better.play)
        case "over_partner":
            return owner not in rivals and top and played.play and not better.play
        case "shield_partner":
            return owner not in rivals and following == deal.landlord and better.play.beats(top)
        case "rival_one_card" | "rival_two_cards":
            allowed = (deal.allowance or 0) * (seat == deal.landlord)
            assert played.play or following == deal.landlord
            return len(facts["under"]) + allowed == facts["left"] and facts["left"] in left
        case "feed_partner":
            partners = [len(deal.hands[each]) for each in deal.farmers if each != seat]
            assert "B" not in better.cards
            return not top and facts["left"] == len(better.cards) and facts["left"] in partners
        case "rival_nearly_out":
            return owner in rivals and len(deal.hands[owner]) == facts["left"] and not played.play
        case "gave_way":
            return owner in rivals and not played.play and better.play.beats(top)
        case "needed_bomb":
            return better.is_bomb and not played.is_bomb
        case "early_bomb":
            return played.is_bomb and facts["left"] == min(left)
        case "free_discard":
            return hand.count(better.cards) == len(better.cards) == 1
        case "spent_high_cards":
            return set(cards) <= set("2LB") and holds(played.cards, cards)
        case "wrong_kicker":
            return holds(played.cards, cards) and holds(better.cards, facts["instead"])
        case "too_high" | "too_low":
            is_lower = better.play.low < played.play.low
            return better.play.same_shape(played.play) and is_lower == (reason == "too_high")
        case "more_cards":
            return facts["count"] == len(better.cards) > len(played.cards) == facts["fewer"]
        case "way_back":
            back = deal.variant.selections(rest_instead, better.play)[cards]
            return not top and not can_be_topped(back)
        case "better_to_wait":
            return top and not better.play
        case "harder_hand":
            return facts["loose"]
        case "wins_more_often":
            return True
    is_kept = holds(rest_instead, cards) or holds(better.cards, cards)
    return (
        reason.startswith("breaks_") and holds(hand, cards) and is_kept and not holds(rest, cards)
    )


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_reason_is_a_fact_of_its_position(variant):
    found = Counter()
    for number in range(12):
        start, seat = deals.after_bidding(number, variant), number % variant.seats
        player = deals.plays_at_random if number % 2 else deals.bot("easy")
        for deal, action in deals.played_out(start, seat, player)[1]:
            seen, move = visibility.view(deal, seat), choice_of(deal, seat, action)
            for other in variant_bots.likely_actions(seen)[:3]:
                if (advice := choice_of(deal, seat, other)) != move:
                    reason, facts = reason_for(view_of(seen), move[0], advice[0])
                    assert check_fact(deal, seat, reason, facts, move, advice), (reason, deal)
                    assert "%" not in words(reason, facts, move[0].cards, advice[0].cards)
                    found[reason] += 1
    assert len(found) >= 12
    assert found["wins_more_often"] < found.total() / 3


@pytest.mark.parametrize(
    ("hand", "before", "points", "verdict", "why"),
    [
        ("345679TJKKAA222LB", 0, 3, "sound_bid", "Nobody had bid"),
        ("345679TJKKAA222LB", 1, 0, "too_timid", "before yours was 1"),
        ("334466889TJJQQK57", 0, 3, "too_bold", "bidding 3 averages −"),
        ("334466889TJQQKA22", 2, 0, "sound_pass", "before yours was 2"),
    ],
)
def test_a_bid_is_judged_by_its_hand_and_the_bid_before(hand, before, points, verdict, why):
    deal = new_deal(Seed("bids", ("",) * 3), "points", False, 0)
    hands = (deal.hands[0], high_to_low(with_suits([hand])[0]), deal.hands[2])
    deal = deal._replace(hands=hands, bids=(before,))
    action = {"type": "bid", "points": points} if points else {"type": "pass"}
    found = review.judge_bid([(deal, action)])
    assert found.verdict == verdict
    assert why in wording.explain_bid(found)
    assert review.judge_bid([]) is None


GOOD, FORCED = Judgement(0.6), Judgement(0.1, has_choice=False)
BLUNDER = Judgement(0.05, better="", better_chance=0.9)


def test_one_bad_turn_in_thirteen_costs_a_thirteenth_and_is_named_apart():
    judged = dict(enumerate([GOOD] * 6 + [BLUNDER, FORCED] + [GOOD] * 6))
    assert (review.accuracy(judged.values()), review.losing_turn(judged)) == (92, 6)


def test_only_the_players_own_choices_earn_anything():
    hinted = GOOD._replace(is_hinted=True)
    assert review.accuracy([FORCED, hinted]) is None
    assert review.accuracy([hinted] * 9 + [BLUNDER]) == 0
    assert "Well played" not in wording.sum_up([hinted] * 9, 0, has_won=True)
    assert "only 1 choice" in wording.sum_up([FORCED] * 7 + [GOOD], 0, has_won=False)


def test_the_summary_counts_what_is_marked_and_no_more():
    small = Judgement(0.38, better="3", better_chance=0.40, is_pass=True)
    judged = {0: small, 3: BLUNDER, 6: small, 9: Judgement(0.6, gain=0.1)}
    assert (review.costliest(judged), review.best_find(judged)) == ([3], 9)
    assert wording.sum_up(judged.values(), 0, has_won=False) == "1 turn had a better play."


@pytest.mark.parametrize(("passes", "accuracy"), [(2, 100), (3, 25)])
def test_putting_a_play_off_is_faulted_from_three_passes_in_a_row(passes, accuracy):
    idle = Judgement(0.3, is_pass=True, put_off="6", facts={"to_beat": "4"})
    judged = review.with_put_offs(dict(enumerate([idle, FORCED] * passes + [GOOD])))
    assert review.accuracy(judged.values()) == accuracy


@pytest.mark.slow
def test_a_farmer_who_only_passes_and_loses_is_told_so_and_hints_are_not_faulted():
    for number in range(4):
        start = deals.after_bidding(number)
        judged = deals.judged(deals.played_out(start, start.farmers[0], deals.always_passes)[1])
        assert review.accuracy(judged.values()) < 80

    def follows_hints(deal, seat):
        return variant_bots.likely_actions(visibility.view(deal, seat))[0]

    judged = deals.judged(deals.played_out(start, start.landlord, follows_hints)[1])
    assert review.accuracy(judged.values()) == 100


@pytest.mark.slow
def test_passing_up_a_rocket_that_wins_by_force_is_the_turn_that_lost():
    hands = ["57T33557888JQKKKKAAA", "334446899TTTJQQA2", "456667799JJQ222LB"]
    history = ["33555", "33TTT", "", "77KKK", "", "", "TJQKA", ""]
    turn = review.judge_turn(hands, "57T", history, "")
    assert (turn.better, turn.better_chance, turn.played_chance) == ("LB", 1, 0)
    assert (review.grade(turn), review.losing_turn({8: turn})) == ("blunder", 8)
    assert "8 8 8 A A" in words(turn.reason, turn.facts, "", "LB")


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_is_reviewed(variant):
    start = deals.after_bidding(1, variant)
    judged = deals.judged(deals.played_out(start, start.landlord, deals.plays_at_random)[1][:4])
    assert all(0 <= turn.played_chance <= 1 for turn in judged.values())
    assert any(turn.loss > 0 and turn.reason for turn in judged.values())


@pytest.mark.slow
def test_the_hidden_hands_change_nothing_but_what_the_solver_proves():
    deal = deals.after_bidding(2)
    first, second = deal.farmers
    hands = list(deal.hands)
    hands[first], hands[second] = hands[second], hands[first]
    action = deals.plays_at_random(deal, deal.landlord)
    assert review.judge(deal, action) == review.judge(deal._replace(hands=hands), action)
