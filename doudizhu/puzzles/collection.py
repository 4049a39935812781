"""The puzzles that come with the site. Attempts name them by number, so the file only grows."""

import csv
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cards_core.doudizhu.position import LANDLORD, Position

FILE = Path(__file__).with_name("puzzles.tsv")


class Puzzle(NamedTuple):
    number: int
    # The generator's estimate. A site's own players move it: see ``models.Difficulty``.
    rating: int
    # Ranks, in playing order from the landlord's.
    hands: tuple[str, ...]
    # The player's, who leads.
    seat: int = LANDLORD
    theme: str = ""

    @property
    def start(self) -> Position:
        return Position.start(self.hands)._replace(seat=self.seat)


def read(path: Path) -> list[Puzzle]:
    """A file that 0.2.0 made has no seats or themes."""
    with path.open(encoding="utf-8", newline="") as file:
        return [
            Puzzle(
                int(row["number"]),
                int(row["rating"]),
                tuple(row["hands"].split()),
                int(row.get("seat") or LANDLORD),
                row.get("theme", ""),
            )
            for row in csv.DictReader(file, delimiter="\t", restval="")
        ]


def write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    """Writes each as it comes, so that an interrupted run keeps what it found."""
    with path.open("w", encoding="utf-8", newline="", buffering=1) as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(Puzzle._fields)
        for number, rating, hands, seat, theme in puzzles:
            writer.writerow([number, rating, " ".join(hands), seat, theme])


@cache
def shipped() -> dict[int, Puzzle]:
    return {puzzle.number: puzzle for puzzle in read(FILE)}
