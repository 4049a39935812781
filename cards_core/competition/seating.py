"""Seats the players of an event round by round, so that two meet again only where they must.

This is the social golfer problem. Seating each round as it comes runs into dead ends, so rounds are
planned ahead: from a known design where one fits, then by swapping players in a tabu search.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

#: The players by seat. None is a bot.
Lineup = list[int | None]
Round = list[Lineup]
# Within the search players are numbered from 0. A group that is short of a table sits with bots.
_Groups = list[list[int]]

#: How many swaps one plan may weigh, which bounds its time. A few players need far fewer.
_SWAPS = 120_000
_CLASHES_A_STEP = 12
# Kirkman's fifteen: the other six rounds turn 0 to 6 and 7 to 13 like two wheels.
_KIRKMAN = ((14, 0, 7), (1, 2, 4), (6, 8, 12), (5, 9, 10), (3, 11, 13))


def plan(
    players: Sequence[int], seats: int, past: Iterable[Lineup], rounds: int, random: Random
) -> list[Round]:
    """The next rounds, given the tables of the ``past`` ones. Bots fill each round's last table.

    It gives as many of ``rounds`` as it can seat with no second meeting. If that is none, it gives
    one, with as few as it can find. The bots always get those who have sat with them least.
    """
    people = random.sample(list(players), len(players))
    search = _Search(people, seats, past, random)
    for whole in _design(len(people), seats):
        groups = [[each for each in group if each < len(people)] for group in whole]
        if len(search.rounds) < rounds and search.cost_of(groups) == 0 and search.is_fair(groups):
            search.add(groups)
    planned = search.copy()
    while len(planned) < rounds:
        search.add(search.shuffled_round())
        best = search.improve()
        if search.cost:
            planned = planned or best
            break
        planned = best
    return [_with_seats(groups, people, seats, random) for groups in planned]


def repeats(tables: Iterable[Lineup]) -> int:
    """How often two people sat down together who had done so before."""
    pairs = [
        frozenset(pair)
        for table in tables
        for pair in combinations([each for each in table if each is not None], 2)
    ]
    return len(pairs) - len(set(pairs))


def _design(count: int, seats: int) -> Iterator[_Groups]:
    """Rounds that seldom or never repeat a meeting, where the tables come out even."""
    tables = -(-count // seats)
    if tables * seats - count > 1:
        return
    if (seats, tables) == (3, 5):
        for turn in range(7):
            yield [
                [each if each == 14 else each - each % 7 + (each + turn) % 7 for each in group]
                for group in _KIRKMAN
            ]
        return
    # The players in seat n move on by n tables a round.
    for turn in range(tables):
        yield [
            [seat * tables + (table + seat * turn) % tables for seat in range(seats)]
            for table in range(tables)
        ]


def _with_seats(groups: _Groups, people: Sequence[int], seats: int, random: Random) -> Round:
    lineups = []
    for group in groups:
        lineup: Lineup = [people[each] for each in group]
        lineups.append(random.sample(lineup + [None] * (seats - len(lineup)), seats))
    return sorted(lineups, key=lambda lineup: None in lineup)


class _Search:
    def __init__(
        self, people: Sequence[int], seats: int, past: Iterable[Lineup], random: Random
    ) -> None:
        self.rounds: list[_Groups] = []
        # What the planned rounds add. A pair's third meeting costs twice its second, and so on.
        self.cost = 0
        self._seats, self._random, self._count = seats, random, len(people)
        self._swaps_left = min(_SWAPS, 20 * len(people) ** 3)
        # For each pair, what one more meeting would cost.
        self._price = [[0] * self._count for _ in people]
        self._past_with_bots: Counter[int] = Counter()
        # Those who are as due as each other to sit with the bots in the newest round.
        self._equally_due: set[int] = set()
        numbers: dict[int | None, int] = {each: index for index, each in enumerate(people)}
        for table in past:
            group = [numbers[each] for each in table if each in numbers]
            self._meet(group)
            self._past_with_bots.update(group if None in table else ())
        self.cost = 0

    def copy(self) -> list[_Groups]:
        return [[list(group) for group in groups] for groups in self.rounds]

    def cost_of(self, groups: _Groups) -> int:
        return sum(self._price[a][b] for group in groups for a, b in combinations(group, 2))

    def is_fair(self, groups: _Groups) -> bool:
        """Whether this round would give the bots those who have sat with them least."""
        times, chosen = self._times_with_bots(), self._with_bots(groups)
        return sorted(times[each] for each in chosen) == sorted(times)[: len(chosen)]

    def shuffled_round(self) -> _Groups:
        times, short = self._times_with_bots(), self._count % self._seats
        order = self._random.sample(range(self._count), self._count)
        order.sort(key=lambda each: -times[each])
        self._equally_due = {each for each in order if times[each] == times[order[-short]]}
        order[: self._count - short] = self._random.sample(
            order[: self._count - short], self._count - short
        )
        return [order[start : start + self._seats] for start in range(0, len(order), self._seats)]

    def _with_bots(self, groups: _Groups) -> list[int]:
        return [each for group in groups if len(group) < self._seats for each in group]

    def _times_with_bots(self) -> list[int]:
        planned = Counter(each for groups in self.rounds for each in self._with_bots(groups))
        return [self._past_with_bots[each] + planned[each] for each in range(self._count)]

    def add(self, groups: _Groups) -> None:
        self.rounds.append(groups)
        for group in groups:
            self._meet(group)

    def improve(self) -> list[_Groups]:
        """Swaps players until nobody meets twice or time is up. Returns the best that it saw."""
        best, lowest = self.copy(), self.cost
        barred_until: dict[tuple[int, int, int], int] = {}
        step = 0
        while self.cost and self._swaps_left > 0 and len(self.rounds[0]) > 1:
            step += 1
            swaps = [
                (change, self._random.random(), key, group, other)
                for change, key, group, other in self._swaps()
                if barred_until.get(key, 0) < step or self.cost + change < lowest
            ]
            if not swaps:
                continue
            _, _, (index, one, two), group, other = min(swaps)
            self._swap(group, one, other, two)
            until = step + self._random.randint(3, 12)
            barred_until[index, one, two] = barred_until[index, two, one] = until
            if self.cost < lowest:
                best, lowest = self.copy(), self.cost
        return best

    def _swaps(self) -> Iterator[tuple[int, tuple[int, int, int], list[int], list[int]]]:
        """Swaps that move a player who meets someone twice, and how each changes the cost."""
        burdens = [
            {each: self._burden(each, group) for group in groups for each in group}
            for groups in self.rounds
        ]
        clashes = [
            (index, group, one)
            for index, groups in enumerate(self.rounds)
            for group in groups
            for one in group
            if burdens[index][one]
        ]
        self._swaps_left -= len(self.rounds) * self._count
        for index, group, one in self._random.sample(clashes, min(len(clashes), _CLASHES_A_STEP)):
            self._swaps_left -= self._count
            mine, burden = self._price[one], burdens[index]
            is_newest = index == len(self.rounds) - 1
            staying = [self._price[each] for each in group if each != one]
            for other in self.rounds[index]:
                there = sum([mine[each] for each in other]) - burden[one]
                has_bots = min(len(group), len(other)) < self._seats
                for two in () if other is group else other:
                    if not has_bots or (is_newest and {one, two} <= self._equally_due):
                        here = sum([prices[two] for prices in staying]) - burden[two]
                        yield there - mine[two] + here, (index, one, two), group, other

    def _burden(self, one: int, group: list[int]) -> int:
        """What would be saved if this player left this table."""
        prices = self._price[one]
        return sum([prices[each] - 1 for each in group if each != one])

    def _swap(self, group: list[int], one: int, other: list[int], two: int) -> None:
        self._part(group)
        self._part(other)
        group[group.index(one)], other[other.index(two)] = two, one
        self._meet(group)
        self._meet(other)

    def _meet(self, group: Iterable[int]) -> None:
        for a, b in combinations(group, 2):
            self.cost += self._price[a][b]
            self._price[a][b] = self._price[b][a] = self._price[a][b] + 1

    def _part(self, group: Iterable[int]) -> None:
        for a, b in combinations(group, 2):
            self._price[a][b] = self._price[b][a] = self._price[a][b] - 1
            self.cost -= self._price[a][b]
