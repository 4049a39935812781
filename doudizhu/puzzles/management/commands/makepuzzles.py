"""``makepuzzles``: adds generated puzzles to a file, or checks those in it."""

from itertools import chain, islice
from pathlib import Path
from typing import Any, get_args

from django.core.management.base import BaseCommand, CommandError, CommandParser

from cards_core import Refusal
from cards_core.doudizhu.puzzles.generating import HARD, estimate_rating, generate, is_puzzle
from cards_core.doudizhu.puzzles.ideas import Theme, theme_of
from doudizhu.puzzles import collection
from doudizhu.puzzles.collection import Puzzle


class Command(BaseCommand):
    help = "Adds Dou Dizhu puzzles from seeded deals to a file, or checks a file by the solver."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", help="the site's own, for --check")
        parser.add_argument("--count", type=int, default=100, help="how many to add (100)")
        parser.add_argument("--seed", type=int, default=1, help="the same seed, the same deals")
        parser.add_argument("--farmer", action="store_true", help="the player is a farmer")
        parser.add_argument("--hard", action="store_true", help=f"rated {HARD} or more")
        parser.add_argument("--theme", choices=get_args(Theme), help="only those on this theme")
        parser.add_argument("--check", action="store_true", help="solve them all, and add none")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"] or collection.FILE
        try:
            if options["check"]:
                self._check(path)
            elif options["file"] is None:
                raise CommandError("Name the file to add the puzzles to.")
            else:
                kind = {name: options[name] for name in ("farmer", "hard", "theme")}
                self._add(path, options["count"], options["seed"], **kind)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}.") from error
        except (KeyError, ValueError, Refusal) as error:
            raise CommandError(f"{path} is not a file of puzzles: {error}") from error

    def _add(self, path: Path, count: int, seed: int, **kind: Any) -> None:
        if count < 1:
            raise CommandError("--count must be at least 1.")
        known = collection.read(path) if path.exists() else []
        found = islice(generate(seed, (puzzle.start for puzzle in known), **kind), count)
        numbered = enumerate(found, max((puzzle.number for puzzle in known), default=0) + 1)
        new = (
            Puzzle(number, estimate_rating(start), start.hands, start.seat, theme_of(start))
            for number, start in numbered
        )
        collection.write(path, chain(known, new))
        self.stdout.write(f"{path} now has {len(known) + count} puzzles.")

    def _check(self, path: Path) -> None:
        puzzles = collection.read(path)
        if bad := [str(p.number) for p in puzzles if not is_puzzle(p.start)]:
            raise CommandError(
                f"Not won by few leads with the obvious one losing: {', '.join(bad)}"
            )
        self.stdout.write(f"All {len(puzzles)} puzzles are sound.")
