"""Seeded evenings of joins, leaves, idling, the bench and the clock, and what must hold in each.

The room is kept in memory, so that an evening takes milliseconds. Its edits are the real ones.
"""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from accounts import presence
from accounts.logins import Caller
from cards_core import Refusal
from cardsite.lobby import games, win_counts
from cardsite.lobby.play import actions
from cardsite.lobby.seats import access, seating, settling, timeouts
from cardsite.lobby.table import Table

PEOPLE = range(1, 7)
SEEDS = range(8)
STEPS = 250


class Evening:
    """Plays a room, and keeps its own account of who is here and since when they are awaited."""

    def __init__(self, options, seed):
        self.random, self.game = random.Random(seed), games.named("matchsticks")
        options = self.game.default_options | options
        self.table = Table(1, "ROOM", self.game, options, [None] * 3, self.game.rules.new_state())
        self.now = 1000.0
        self.online, self.idle = set(), set()
        self.awaited_since, self.offline_since = {}, {}
        self.seen = Counter()

    def act(self, user, kind, **fields):
        frame = {"type": kind, **fields}
        with suppress(Refusal):
            self.change(partial(actions.act, Caller(user, f"p{user}"), frame, False), actor=user)

    def join(self, user):
        if not self.table.member(user):
            self.offline_since[user] = self.now
        self.act(user, "join", bench=True)
        self.connect(user)

    def connect(self, user):
        if user not in self.online:
            self.idle.discard(user)
        self.online.add(user)
        self.change(lambda table: seating.mark_online(table, self.online))

    def disconnect(self, user):
        if user in self.online and len(self.online) > 1:
            self.online.remove(user)
            self.offline_since[user] = self.now
            self.change(lambda table: seating.mark_online(table, self.online))

    def go_on(self, user):
        """Does what the table is waiting for."""
        if self.table.state.left:
            self.act(user, "take", turn=self.table.state.turn, count=min(3, self.table.state.left))
        else:
            self.act(user, "ready")

    def wait(self, seconds):
        end = self.now + seconds
        for _ in range(500):
            if (due := timeouts.wake_at(self.table)) is None or due > end:
                self.now = end
                return
            self.now = max(self.now, due)
            self.change(self._meet_deadlines)
        raise AssertionError("A timer fires again and again.")

    def do_anything(self):
        user, pick = self.random.choice(PEOPLE), self.random.choices
        seated = [seat.user_id for _, seat in self.table.people()]
        weights = {
            partial(self.join, user): 3,
            partial(self.act, user, "leave"): 0.7 * (len(list(self.table.members())) > 1),
            partial(self.disconnect, user): 1.5,
            partial(self.go_on, self.random.choice(seated or PEOPLE)): 9,
            partial(self.act, user, "hurry"): 2,
            partial(self.act, user, "sit_out"): 0.3,
            partial(self.act, user, "auto"): 0.7,
            partial(self.act, user, "add_bot"): 0.5,
            partial(self.wait, self.random.choice([1, 5, 20, 29, 31, 50, 90])): 5,
        }
        pick(list(weights), list(weights.values()))[0]()

    def change(self, edit, actor=None):
        before = self.table
        table = Table.load(1, "ROOM", self.game, 1, before.dump())
        table.now = self.now
        edit(table)
        settling.settle(table)
        self.table = table
        self.idle.discard(actor)
        if before.state.left and not table.state.left:
            self.idle |= {seat.user_id for _, seat in before.people() if seat.auto} - {actor}
        self._check(before, table, actor)
        self._note_waits(table)

    def _meet_deadlines(self, table):
        if table.timer and table.timer.ends_at <= table.now:
            timeouts.expire(table, table.timer, None)
        timeouts.mark_absent(table)

    def _is_here(self, user):
        return user in self.online and user not in self.idle

    def _check(self, before, after, actor):
        members = [each.user_id for each in after.members()]
        assert len(members) == len(set(members))
        assert after.host_id in members
        told = {(each.user_id, each.code): each.text["en"] for each in after.notices}
        for seat, step in after.steps:
            player = None if seat is None else before.seats[seat]
            if player and player.user_id not in (None, actor) and not player.auto:
                self._check_whole_wait(player.user_id, before.options["turn_seconds"], "a move")
                assert (player.user_id, "timeout") in told, step
                if not after.state.left and "took over" in told[player.user_id, "timeout"]:
                    self.idle.add(player.user_id)
        for index, person in before.people():
            user = person.user_id
            if after.seat_of(user) is None and user != actor and not person.sits_out:
                reason = told.get((user, "benched")) or told[user, "lost_place"]
                self._check_loss_of_seat(user, reason, after.seats[index], after)

    def _check_loss_of_seat(self, user, reason, heir, after):
        if heir and heir.user_id:
            assert self._is_here(heir.user_id), "a seat went to someone absent"
        if "not ready" in reason:
            self._check_whole_wait(user, 30 if after.options["public"] else None, "unready")
            self.idle.add(user)
        elif "You were away" in reason:
            assert not self._is_here(user)
            assert heir or self.now - self.offline_since[user] >= 60 or user in self.idle
            self.seen["away"] += 1
        else:
            absent = [each for _, each in after.people() if not self._is_here(each.user_id)]
            assert absent == [], "someone who is here was benched, and someone absent sits"
            self.seen["rotation"] += 1

    def _check_whole_wait(self, user, clock, what):
        """With no clock it is 45 seconds, and then the 30 that another player starts."""
        assert self.now - self.awaited_since[user][1] >= (clock or 75)
        self.seen[what] += 1

    def _note_waits(self, table):
        wait = table.state.turn, bool(table.state.left)
        awaited = [table.occupant(i).user_id for i in self.game.shared_view(table)["awaited"]]
        earlier = {user: since for user, since in self.awaited_since.items() if since[0] == wait}
        self.awaited_since = {user: earlier.get(user, (wait, self.now)) for user in awaited}


@pytest.fixture
def open_evening(monkeypatch):
    monkeypatch.setattr(access, "blocked_between", lambda _user: ())
    monkeypatch.setattr(win_counts, "count", lambda *_: None)

    def start(options, seed):
        evening = Evening(options, seed)
        monkeypatch.setattr(presence, "at", lambda *_, **__: evening.online)
        random.seed(seed)
        evening.join(1)
        return evening

    return start


def deals_for_three_who_want_to(evening):
    """Everybody else stays as they are, and does nothing."""
    willing = evening.random.sample(PEOPLE, 3)
    for user in willing:
        evening.join(user)
        evening.act(user, "sit_out", on=False)
    for _ in range(100):
        for user in willing:
            was_between = not evening.table.state.left
            evening.act(user, "join", bench=True)
            evening.go_on(user)
            evening.act(user, "hurry")
            if was_between and evening.table.state.left:
                return True
        evening.wait(10)
    return False


@pytest.mark.parametrize("rotation", ["turns", "loser", "host"])
@pytest.mark.parametrize("turn_seconds", [30, None])
@pytest.mark.parametrize("is_public", [False, True])
def test_absence_is_fair_and_never_stops_a_room(open_evening, is_public, turn_seconds, rotation):
    options = {"public": is_public, "turn_seconds": turn_seconds, "rotation": rotation}
    seen = Counter()
    for seed in SEEDS:
        evening = open_evening(options, seed)
        for _ in range(STEPS):
            evening.do_anything()
        assert deals_for_three_who_want_to(evening), seed
        seen += evening.seen
    assert {"a move", "unready", "away"} <= set(seen)
    assert ("rotation" in seen) == (rotation != "host")


def test_six_who_take_turns_mix_and_play_as_many_deals(open_evening):
    evening = open_evening({}, seed=0)
    for user in PEOPLE:
        evening.join(user)
    trios = set()
    for _ in range(18):
        trio = [seat.user_id for _, seat in evening.table.people()]
        trios.add(frozenset(trio))
        for user in [*trio, *trio, trio[0]]:
            evening.go_on(user)
        evening.wait(4)
    deals = [row.deals for row in evening.table.sheet]
    assert (sum(deals), len(trios) >= 7, max(deals) - min(deals) <= 2) == (54, True, True)
    assert all(any({a, b} <= trio for trio in trios) for a in PEOPLE for b in PEOPLE)
