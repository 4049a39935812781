"""Playing a match's deals, each from both sides, on several processes."""

import multiprocessing
import os
import random
import sys
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import cache, partial
from typing import NamedTuple

from cards_core.doudizhu import VARIANTS, referee, scoring, turns
from cards_core.doudizhu.deal import Bidding, new_deal
from cards_core.doudizhu.fairness import Seed
from doudizhu.arena import players

_OWN_FILES = __file__, referee.__file__


class Times(NamedTuple):
    """A bot's CPU time over some moves, in seconds."""

    moves: int
    total: float
    slowest: float


class Match(NamedTuple):
    bot: str
    against: str
    seed: int = 0
    variant: str = "classic"
    #: With None only the cards are played, and the first seat is the landlord's.
    bidding: Bidding | None = None


class Game(NamedTuple):
    """How the first bot did, over all the seats that it held."""

    points: int
    had_landlord: bool


class Result(NamedTuple):
    """One deal: the first bot in the first seat, and then in the others."""

    games: list[Game]
    times: tuple[Times, Times]  # of each bot


class Fault(Exception):
    """The move that ended a match."""

    def __init__(self, bot: str, deal: int, foul: referee.Foul, trace: str) -> None:
        super().__init__(bot, deal, foul, trace)
        self.bot, self.deal, self.foul, self.trace = bot, deal, foul, trace


class _Timed:
    """A bot that keeps the CPU time of each of its moves."""

    def __init__(self, name: str, variant: str) -> None:
        self.name = name
        self._bot = _load(name, variant)
        self._seconds: list[float] = []

    def __call__(self, seen: referee.View) -> turns.Action:
        start = time.process_time()
        move = self._bot(seen)
        self._seconds.append(time.process_time() - start)
        return move

    def times(self) -> Times:
        return Times(len(self._seconds), sum(self._seconds), max(self._seconds, default=0))


def play_match(match: Match, deals: int, workers: int) -> Iterator[Result]:
    """Each deal's result, in order. They don't depend on ``workers``.

    Raises UnknownBot or Fault, or BrokenProcessPool if a bot ends its process.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or each worker takes every core.
    # Loaded here first, so that a wrong name is said once, and code is compiled once.
    for name in match.bot, match.against:
        _load(name, match.variant)
    play, numbers = partial(_play_both_ways, match), range(1, deals + 1)
    if min(workers, deals) == 1:
        yield from map(play, numbers)
        return
    with ProcessPoolExecutor(min(workers, deals), multiprocessing.get_context("spawn")) as pool:
        try:
            yield from pool.map(play, numbers, chunksize=1 + deals // 2000)
        finally:
            pool.shutdown(cancel_futures=True)


@cache
def _load(name: str, variant: str) -> referee.Player:
    with redirect_stdout(sys.stderr):
        return players.load(name, VARIANTS[variant])


def _play_both_ways(match: Match, number: int) -> Result:
    variant, secret = VARIANTS[match.variant], f"arena {match.seed} {number}"
    seed, others = Seed(secret, ("",) * variant.seats), variant.seats - 1
    if match.bidding:
        deal = new_deal(seed, match.bidding, True, number % variant.seats, variant=variant)
    else:
        deal = referee.without_bidding(new_deal(seed, "points", False, 0, variant=variant))
    ours, theirs = _Timed(match.bot, match.variant), _Timed(match.against, match.variant)
    games = []
    for seats in [ours, *[theirs] * others], [theirs, *[ours] * others]:
        _seed(random.Random(secret).getrandbits(32))
        try:
            with redirect_stdout(sys.stderr):  # What a bot prints must not spoil the JSON.
                finished = referee.play_out(deal, seats)
        except referee.Foul as foul:
            raise Fault(seats[foul.seat].name, number, foul, _trace(foul.__cause__)) from None
        points = scoring.scores(finished)[0] * (1 if seats[0] is ours else -1)
        games.append(Game(points, seats[finished.player_of(0)] is ours))
    return Result(games, (ours.times(), theirs.times()))


def _seed(luck: int) -> None:
    """Seed the generators that bots are likely to draw from, so that a match can be repeated."""
    import numpy as np

    random.seed(luck)
    np.random.seed(luck)


def _trace(error: BaseException | None) -> str:
    """An exception's traceback from the bot's own frame on."""
    if error is None:
        return ""
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [each for each in summary.stack if each.filename not in _OWN_FILES]
    return "".join(summary.format())
