"""The grid's squares, and the fleets that may lie on it."""

import random
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from cards_core.refusal import Refusal
from cards_core.text import tidy

SIZE = 10
SQUARES = tuple(f"{row}{column}" for row in "ABCDEFGHIJ" for column in range(1, SIZE + 1))
INDEX = {square: index for index, square in enumerate(SQUARES)}
SHIPS = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}

# Each ship's squares, from the top left.
Fleet = Mapping[str, Sequence[str]]

# The rows, then the columns.
LINES = [SQUARES[row * SIZE : (row + 1) * SIZE] for row in range(SIZE)]
LINES += [SQUARES[column::SIZE] for column in range(SIZE)]
# Every place where each ship may lie.
PLACEMENTS = {
    ship: [line[start : start + length] for line in LINES for start in range(SIZE - length + 1)]
    for ship, length in SHIPS.items()
}


class Shot(TypedDict):
    square: str
    result: Literal["miss", "hit", "sunk"]
    # Its name, once sunk.
    ship: str | None


def read_square(text: str) -> str:
    """What people type is understood too: ``read_square(" b7 ") == "B7"``."""
    square = tidy(text[:40]).upper().replace(" ", "")
    if square not in INDEX or len(text) > 40:
        raise Refusal("square_off_board", square=text.strip()[:12])
    return square


def read_fleet(ships: Fleet) -> Fleet:
    """A legal fleet in its clean form, or a refusal that names the ship at fault."""
    named = {name.strip().lower(): squares for name, squares in ships.items()}
    if unknown := [name for name in named if name not in SHIPS]:
        raise Refusal("unknown_ship", name=unknown[0][:20])
    fleet: dict[str, Sequence[str]] = {}
    for ship in SHIPS:
        if ship not in named:
            raise Refusal("ship_missing", ship=ship)
        squares = _read_ship(ship, named[ship])
        for other, taken in fleet.items():
            if shared := [square for square in squares if square in taken]:
                raise Refusal("ships_overlap", ship=ship, other=other, square=shared[0])
        fleet[ship] = list(squares)
    return fleet


def random_fleet(rng: random.Random | None = None) -> Fleet:
    """Any fleet, all equally likely. Drawing only the ship that overlaps again would not be."""
    rng = rng or random.SystemRandom()
    while True:
        fleet = {ship: list(rng.choice(PLACEMENTS[ship])) for ship in SHIPS}
        if len(set().union(*fleet.values())) == sum(SHIPS.values()):
            return fleet


def shoot(fleet: Fleet, earlier: Sequence[Shot], square: str) -> Shot:
    """What the shooter hears."""
    shot_at = {shot["square"] for shot in earlier}
    if square in shot_at:
        raise Refusal("already_shot", square=square)
    ship = next((ship for ship, squares in fleet.items() if square in squares), None)
    if ship and set(fleet[ship]) - shot_at == {square}:
        return {"square": square, "result": "sunk", "ship": ship}
    return {"square": square, "result": "hit" if ship else "miss", "ship": None}


def sunk_ships(shots: Sequence[Shot]) -> list[str]:
    return [shot["ship"] for shot in shots if shot["ship"]]


def is_on_edge(squares: Sequence[str]) -> bool:
    """Whether a ship lies wholly along one side of the grid."""
    return all({0, SIZE - 1} & set(divmod(INDEX[square], SIZE)) for square in squares)


def _read_ship(ship: str, named: Sequence[str]) -> tuple[str, ...]:
    if len(named) != SHIPS[ship]:
        raise Refusal("ship_wrong_length", ship=ship, length=SHIPS[ship], count=len(named))
    try:
        squares = tuple(sorted(map(read_square, named), key=INDEX.__getitem__))
    except Refusal as refusal:
        raise Refusal("ship_off_board", ship=ship, **refusal.params) from None
    if squares not in PLACEMENTS[ship]:
        raise Refusal("ship_not_straight", ship=ship)
    return squares
