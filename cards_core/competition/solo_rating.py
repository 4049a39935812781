"""The solo rating: Elo's method, with each deal a game against the strong bot."""

from bisect import bisect_right

STRONG_BOT = 2000
START = 1500.0
#: Most deals end at par, so on Elo's scale of 400 all players would be within 150 points.
SCALE = 1600
#: The most that a deal can move a rating. It falls from the first to the last as deals add up.
FIRST_STEP, LAST_STEP = 80, 20
_HALVED_AFTER = 40
#: A rating is provisional until it rests on so many deals.
ESTABLISHED = 30
#: The lowest rating of each rank but the first.
RANKS = (1400, 1500, 1600, 1700, 1800, 1900, 2000, 2100)


def outcome(score: int, par: int) -> float:
    return 1 if score > par else 0.5 if score == par else 0


def rate(rating: float, deals: int, result: float) -> float:
    """The rating after one more deal, whose ``result`` is 1, 0.5 or 0."""
    expected = 1 / (1 + 10 ** ((STRONG_BOT - rating) / SCALE))
    step = max(LAST_STEP, FIRST_STEP / (1 + deals / _HALVED_AFTER))
    return float(rating + step * (result - expected))


def rank(rating: int) -> int:
    """From 0."""
    return bisect_right(RANKS, rating)
