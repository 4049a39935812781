"""Puzzles through their API and pages: defence, take-backs, help, ratings, streaks and guests."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model

from accounts.data import export, handover
from cardsite.live import compute
from doudizhu.puzzles import attempts, choosing, collection, standings
from doudizhu.puzzles.collection import Puzzle
from doudizhu.puzzles.models import Attempt, Difficulty
from tests.blackjack.seats import Seat, accepted, refusal

# The lone queen wins. The pair of threes loses to the queens, and then the four goes out.
EASY = ("33Q", "4QQ")


@pytest.fixture(autouse=True)
def puzzles(monkeypatch):
    """A small collection, solved in this process."""

    known = {number: Puzzle(number, 1000, EASY) for number in (1, 2, 3, 4)}
    monkeypatch.setattr(collection, "shipped", lambda: known)
    monkeypatch.setattr(compute.coach, "start", lambda: None)
    monkeypatch.setattr(compute.coach, "ask", lambda _user, job, *arguments: job(*arguments))
    return known


class Solver:
    def __init__(self, user, kind="run"):
        self.send, self.path = Seat.of_user(user).send, f"doudizhu/puzzles/{kind}"
        self.open()

    def open(self):
        self.state = accepted(self.send("POST", self.path))
        return self.state

    def ask(self, kind, **fields):
        action = {"type": kind, "turn": self.state["turn"], **fields}
        return self.send("POST", f"{self.path}/actions", action)

    def do(self, kind, **fields):
        self.state = accepted(self.ask(kind, **fields))
        return self.state

    def cards(self, ranks):
        hand = list(self.state["hands"][0])
        return [hand.pop([card[0] for card in hand].index(rank)) for rank in ranks]

    def play(self, *moves):
        for ranks in moves:
            self.do("play", cards=self.cards(ranks)) if ranks else self.do("pass")
        return self.state


def test_a_first_try_that_wins_is_rated_once(host):
    solver = Solver(host)
    won = solver.play("Q", "33")
    assert (won["status"], won["first_try"], won["rating"]) == ("won", "solved", 1028)
    assert won["rating_change"] == 128
    assert won["puzzle_rating"] == 974
    assert refusal(solver.ask("pass")) == "puzzle_over"

    solver.do("restart")
    again = solver.play("33", "")
    assert (again["status"], again["first_try"], again["rating"]) == ("lost", "solved", 1028)


def test_a_wrong_move_is_punished_by_play_and_can_be_taken_back(host):
    solver = Solver(host)
    punished = solver.play("33")
    assert [card[0] for card in punished["to_beat"]] == ["Q", "Q"]
    assert (punished["first_try"], punished["wrong_at"], punished["rating"]) == (None, None, 900)

    lost = solver.play("")
    assert (lost["status"], lost["wrong_at"], lost["rating_change"]) == ("lost", 0, -72)
    assert solver.do("take_back")["history"] == []
    won = solver.play("Q", "33")
    assert (won["status"], won["first_try"], won["rating"]) == ("won", "failed", 828)


@pytest.mark.parametrize("kind", ["take_back", "restart", "hint", "solution"])
def test_any_help_fails_the_first_try_and_goes_back_to_a_win(host, kind):
    solver = Solver(host)
    solver.play("33")
    helped = solver.do(kind)
    assert (helped["first_try"], helped["history"]) == ("failed", [])
    assert helped["hint"] == (solver.cards("Q") if kind == "hint" else None)
    line = [solver.cards("Q"), [], solver.cards("33")]
    assert helped["solution"] == (line if kind == "solution" else None)


@pytest.mark.parametrize("lead", ["4", "5"])
def test_any_winning_move_is_right(host, puzzles, lead):
    puzzles.update({number: Puzzle(number, 1000, ("3455KK", "345522")) for number in puzzles})
    solver = Solver(host)
    solver.play(lead)
    assert Attempt.objects.get().wrong_at is None


def test_both_farmers_answer_and_hints_lead_to_the_win(host, puzzles):
    puzzles.update({number: Puzzle(number, 1000, ("5TTAA", "KKA", "334")) for number in puzzles})
    solver = Solver(host)
    while solver.state["status"] == "playing":
        assert len(solver.state["history"]) % 3 == 0
        solver.play("".join(card[0] for card in solver.do("hint")["hint"]))
    assert solver.state["status"] == "won"


def test_bad_moves_are_refused_by_their_cause_and_cost_nothing(host):
    solver = Solver(host)
    three = solver.cards("3")
    asked = [
        solver.ask("pass"),
        solver.ask("take_back"),
        solver.ask("play", cards=[]),
        solver.ask("play", cards=["2S"]),
        solver.ask("play", cards=three * 2),
        solver.ask("play", cards=solver.cards("3Q")),
        solver.ask("play", cards=three, turn=7),
        solver.send("GET", "doudizhu/puzzles/daily"),
    ]
    assert [answer.json()["code"] for answer in asked] == [
        "leader_must_play",
        "nothing_to_take_back",
        "no_cards",
        "card_not_held",
        "card_named_twice",
        "illegal_play",
        "stale_turn",
        "no_puzzle",
    ]
    assert solver.open() == solver.state
    assert solver.do("play", cards=[f" {solver.cards('Q')[0].lower()}"])["first_try"] is None


def test_of_two_moves_at_once_one_is_stale(host):
    solver = Solver(host)
    late, cards = Attempt.objects.get(), solver.cards("33")
    solver.play("Q")
    with pytest.raises(Exception, match="stale_turn"):
        attempts.play(late, cards)


def test_the_run_cannot_be_dodged_repeats_nothing_and_keeps_the_daily_puzzle_back(host):
    solver, seen = Solver(host), []
    for _ in range(3):
        seen.append(solver.state["puzzle"])
        assert solver.open()["puzzle"] == seen[-1]
        solver.do("solution")
        solver.open()
    assert sorted([*seen, choosing.of_day(standings.today())]) == [1, 2, 3, 4]


def test_the_run_matches_the_rating(host, puzzles):
    puzzles.update({number: Puzzle(number, 10 * number, EASY) for number in range(1, 200)})
    assert abs(Solver(host).state["puzzle_rating"] - 900) <= 70


def test_the_streak_counts_days_in_a_row_and_a_puzzle_met_before_is_unrated(host, time_machine):
    time_machine.move_to(2_000_000_000, tick=False)
    seen = []
    for days in (1, 1, 2, 1):
        time_machine.shift(timedelta(days=days))
        solver = Solver(host, "daily")
        before = solver.state["streak"]
        won = solver.play("Q", "33")
        seen.append((before, won["streak"], won["rating_change"] is not None))
    assert seen == [(0, 1, True), (1, 2, True), (0, 1, True), (1, 2, False)]
    assert solver.open()["status"] == "won"


def test_a_stranger_plays_as_a_guest_and_brings_it_all_to_an_account(client, host):
    assert client.get("/doudizhu/puzzles/daily/").url == "/doudizhu/puzzles/"
    assert client.post("/doudizhu/puzzles/daily/", follow=True).status_code == 200
    guest = get_user_model().objects.get(is_guest=True)
    path = "/api/v1/doudizhu/puzzles/daily"
    queen, *threes = client.post(path).json()["hands"][0]
    for cards in ([queen], threes):
        client.post(f"{path}/actions", {"type": "play", "cards": cards}, "application/json")
    assert not Difficulty.objects.exists()

    assert handover.hand_over(guest, host) == []
    assert (standings.of(host.pk).rating, standings.streak(host.pk)) == (1028, 1)
    assert [each["first_try"] for each in export.everything_about(host)["puzzles"]["attempts"]] == [
        "solved"
    ]


def test_a_member_keeps_their_own_rating_and_gains_the_guests_day(host, guest):
    Solver(host, "daily").do("hint")
    Solver(guest, "daily").play("Q", "33")
    assert len(handover.hand_over(guest, host)) == 1
    assert (standings.of(host.pk).rating, standings.streak(host.pk)) == (828, 1)


def test_a_login_leaves_the_members_open_puzzle_open(host, guest):
    opened = Solver(host).state["puzzle"]
    Solver(guest).do("hint")
    handover.hand_over(guest, host)
    current = choosing.current(host.pk, daily=False)
    assert (current.puzzle, current.first_try) == (opened, "")
    assert Attempt.objects.filter(user=host).count() == 2


def test_a_daily_puzzle_opened_as_a_member_and_solved_as_a_guest_is_rated_once(host, guest):
    Solver(host, "daily")
    Solver(guest, "daily").play("Q", "33")
    handover.hand_over(guest, host)
    assert Solver(host, "daily").state["status"] == "won"
    assert (standings.of(host.pk).rating, standings.of(host.pk).tries) == (1028, 1)


def test_a_farmer_wins_when_their_partner_goes_out(host, puzzles):
    puzzles[5] = Puzzle(5, 1000, ("5A", "3KK", "4"), seat=1, theme="feed")
    solver = Solver(host, "run?theme=feed")
    solver.path = "doudizhu/puzzles/run"
    state = solver.state
    assert (state["puzzle"], state["landlord"], len(state["hands"][0])) == (5, 2, 3)
    assert state["theme"] is None
    state = solver.play("3")
    assert (state["status"], state["first_try"], state["theme"]) == ("won", "solved", "feed")


def test_a_theme_sets_an_open_puzzle_aside_but_does_not_dodge_it(host, puzzles):
    first = Solver(host).state["puzzle"]
    puzzles[5] = Puzzle(5, 1000, EASY, theme="count")
    themed = Solver(host, "run?theme=count")
    themed.path = "doudizhu/puzzles/run"
    assert themed.play("Q", "33")["puzzle"] == 5
    assert Solver(host).state["puzzle"] == first


def test_the_idea_names_no_move_and_the_solution_says_why(host):
    solver = Solver(host)
    state = solver.do("idea")
    assert (state["hint"], state["first_try"]) == (None, "failed")
    assert state["idea"] == "Look at their cards: you have a play that they can’t beat."
    why = solver.do("solution")["why"].replace("\xa0", " ")
    assert why == "They can’t beat Q. Playing 3 3 instead lets them in with Q Q."


def test_admins_read_puzzles(host, admin_client):
    Solver(host).play("Q", "33")
    for model in ("attempt", "standing", "difficulty"):
        assert admin_client.get(f"/admin/puzzles/{model}/").context["cl"].result_count == 1
    assert admin_client.get(f"/admin/puzzles/attempt/{Attempt.objects.get().pk}/change/").context
