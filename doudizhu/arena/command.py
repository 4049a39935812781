"""The arena's command line: its arguments, progress bar and messages."""

import argparse
import json
import os
import sys
import traceback
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from cards_core.doudizhu import VARIANTS
from doudizhu.arena import figures, players
from doudizhu.arena.match import Fault, Match, Result, play_match

MOST_DEALS, MOST_WORKERS = 1_000_000, 256


def _from_one_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        value = int(text.replace(",", ""))
        if not 1 <= value <= most:
            raise argparse.ArgumentTypeError(f"must be from 1 to {most:,}")
        return value

    return number


def _plain(text: str) -> str:
    return text.strip().lower()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cardsite arena",
        description="Play a Dou Dizhu bot against another, each deal from both sides. A bot is a "
        'function of (hand, kitty, history) that returns ranks, or "" to pass. Exits with 1 if a '
        "bot crashes or plays illegally.",
    )
    add = parser.add_argument
    built_in = ", ".join(players.BUILT_IN)
    add("bot", type=players.tidy, metavar="MODULE:FUNCTION", help="such as my_bot:play")
    add(
        "--against",
        type=players.tidy,
        default="strong",
        metavar="BOT",
        help=f"another function, or one of {built_in} (default: strong)",
    )
    add("--deals", type=_from_one_to(MOST_DEALS), default=1000, metavar="N", help="default: 1000")
    add(
        "--bidding",
        type=_plain,
        choices=("points", "rob"),
        help="play whole deals, with bids and doubling (default: only the cards)",
    )
    add("--variant", type=_plain, choices=VARIANTS, default="classic", help="default: classic")
    add("--seed", type=int, default=0, metavar="N", help="picks the deals (default: 0)")
    add(
        "--workers",
        type=_from_one_to(MOST_WORKERS),
        default=os.cpu_count() or 1,
        metavar="N",
        help="processes (default: one for each core); with 1, a debugger works",
    )
    add("--json", action="store_true", help="print the figures, or the fault, as JSON")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    asked = parser.parse_args(arguments)
    match = Match(asked.bot, asked.against, asked.seed, asked.variant, asked.bidding)
    results: list[Result] = []
    status = 0
    try:
        _play(match, asked, results)
    except players.UnknownBot as error:
        if error.__cause__:
            traceback.print_exception(error.__cause__, limit=-3)
        parser.exit(2, f"cardsite arena: {error}.\n")
    except Fault as fault:
        _report(fault, as_json=asked.json)
        return 1
    except BrokenProcessPool:
        parser.exit(1, "cardsite arena: a bot ended its process. Look for it with --workers 1.\n")
    except KeyboardInterrupt:
        print(f"Stopped after {len(results)} of {asked.deals} deals.", file=sys.stderr)
        status = 130
    if results:
        summary = figures.summarise(match, results)
        print(json.dumps(summary, indent=2) if asked.json else figures.as_table(summary))
    return status


def _play(match: Match, asked: argparse.Namespace, results: list[Result]) -> None:
    """Add each deal's result as it comes, so that an interrupted match still has figures."""
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Loading the bots", total=asked.deals)
        for result in play_match(match, asked.deals, asked.workers):
            results.append(result)
            bar.update(task, advance=1, description="Deals")


def _report(fault: Fault, *, as_json: bool) -> None:
    foul = fault.foul
    call = players.as_code(fault.bot, foul)
    said = f"In deal {fault.deal}, as {foul.role}, {fault.bot} {foul.problem}."
    print(f"{fault.trace}{said}\nTo see it again:\n\n{call}", file=sys.stderr)
    if as_json:
        details = {"bot": fault.bot, "deal": fault.deal, "problem": foul.problem, **foul.arguments}
        print(json.dumps({"fault": {**details, "call": call}}, indent=2))
