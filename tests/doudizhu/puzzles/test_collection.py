"""The puzzles that come with the site, and the command that makes and checks them."""

import pytest
from django.core.management import CommandError, call_command

from cards_core.doudizhu.position import Position
from cards_core.doudizhu.puzzles.generating import is_puzzle
from cards_core.doudizhu.puzzles.ideas import obvious_move, theme_of
from doudizhu.puzzles import collection
from doudizhu.puzzles.wording import THEMES


@pytest.mark.parametrize(
    ("hands", "obvious", "verdict"),
    [
        (["33Q", "4QQ"], "33", True),
        (["33Q", "4JJ"], "33", False),  # Most leads win.
        (["33Q", "45"], "33", False),  # The obvious lead wins.
        (["345", "2"], "3", False),  # Nothing wins.
    ],
)
def test_a_puzzle_is_won_but_not_by_the_obvious_lead(hands, obvious, verdict):
    start = Position.start(hands)
    assert (obvious_move(start), is_puzzle(start)) == (obvious, verdict)


def test_a_sample_of_the_shipped_puzzles_is_sound():
    puzzles = list(collection.shipped().values())
    assert [puzzle.number for puzzle in puzzles] == list(range(1, len(puzzles) + 1))
    assert len({puzzle.hands for puzzle in puzzles}) >= 1000
    assert all(
        is_puzzle(each.start) and theme_of(each.start) == each.theme for each in puzzles[::60]
    )
    assert sum(each.rating >= 1600 for each in puzzles) >= 200
    assert all(sum(each.theme == theme for each in puzzles) >= 20 for theme in THEMES)


def test_the_command_adds_new_puzzles_and_finds_a_false_one(tmp_path):
    path = tmp_path / "puzzles.tsv"
    for _ in range(2):
        call_command("makepuzzles", path, "--count=1", "--seed=1")
    first, second = collection.read(path)
    assert (first.number, second.number, first.hands != second.hands) == (1, 2, True)
    call_command("makepuzzles", path, "--check")

    collection.write(path, [first, second, collection.Puzzle(3, 900, ("345", "2"))])
    with pytest.raises(CommandError, match=r"losing: 3$"):
        call_command("makepuzzles", path, "--check")
    path.write_text("not puzzles\nat all\n")
    with pytest.raises(CommandError, match="not a file of puzzles"):
        call_command("makepuzzles", path, "--check")
