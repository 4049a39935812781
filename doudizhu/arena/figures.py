"""A match's win rates, points and times, as data and as a table."""

import statistics
from typing import Any

from doudizhu.arena.match import Match, Result

_SIDES = {"landlord": "as landlord", "farmers": "as farmers", "overall": "overall"}


def summarise(match: Match, results: list[Result]) -> dict[str, Any]:
    """The first bot's figures. An error is over deals, as a deal's two games are linked."""
    return {
        **match._asdict(),
        "deals": len(results),
        "landlord": _side(results, had_landlord={True}),
        "farmers": _side(results, had_landlord={False}),
        "overall": _side(results, had_landlord={True, False}),
        "cpu_ms": {"bot": _times(results, 0), "against": _times(results, 1)},
    }


def _side(results: list[Result], had_landlord: set[bool]) -> dict[str, float | None] | None:
    """None if the bidding never put the bot on that side."""
    deals = [[g.points for g in each.games if g.had_landlord in had_landlord] for each in results]
    wins = [statistics.fmean(points > 0 for points in games) for games in deals if games]
    points = [statistics.fmean(games) for games in deals if games]
    if not wins:
        return None
    return {
        "win_rate": statistics.fmean(wins),
        "win_rate_error": _standard_error(wins),
        "points": statistics.fmean(points),
        "points_error": _standard_error(points),
    }


def _standard_error(values: list[float]) -> float | None:
    return statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else None


def _times(results: list[Result], player: int) -> dict[str, float]:
    moves, totals, slowest = zip(*(result.times[player] for result in results), strict=True)
    return {"mean": 1000 * sum(totals) / max(sum(moves), 1), "slowest": 1000 * max(slowest)}


def as_table(summary: dict[str, Any]) -> str:
    row = "{:<13}{:>15}{:>17}".format
    deals = "1 deal" if summary["deals"] == 1 else f"{summary['deals']:,} deals"
    lines = [
        f"{summary['bot']} against {summary['against']}: {deals} both ways, seed {summary['seed']}",
        row("", "win rate", "points a game"),
    ]
    for key, label in _SIDES.items():
        if not (side := summary[key]):
            continue
        win_rate = _with_error(f"{side['win_rate']:.3f}", side["win_rate_error"], 3)
        points = _with_error(f"{side['points']:+.2f}", side["points_error"], 2)
        lines.append(row(label, win_rate, points))
    lines += [
        f"{summary[player]}: {ms['mean']:.2f} ms of CPU a move, {ms['slowest']:.0f} at most"
        for player, ms in summary["cpu_ms"].items()
    ]
    return "\n".join(lines)


def _with_error(figure: str, error: float | None, places: int) -> str:
    return figure if error is None else f"{figure} ± {error:.{places}f}"
