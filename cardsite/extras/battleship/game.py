"""Battleship as the lobby runs it: its moves, its clock, its bots and its refusals."""

import secrets
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import Field

from cards_core.battleship import bots, fleets, rules
from cards_core.battleship.rules import State
from cards_core.levels import Level
from cardsite.lobby.schemas import Move
from cardsite.lobby.table import Step, Table
from cardsite.lobby.turns import TurnBasedGame, View

# Hiding a fleet takes longer than a shot.
TURNS_TO_PLACE = 4

REFUSALS = {
    409: {
        "already_shot": _("You have already shot at %(square)s."),
        "fleet_placed": _("Your fleet is already placed."),
    },
    422: {
        "square_off_board": _("“%(square)s” is not a square: they go from A1 to J10."),
        "unknown_ship": _("There is no ship called “%(name)s”."),
        "ship_missing": _("The fleet has no %(ship)s."),
        "ship_wrong_length": _("The %(ship)s takes %(length)s squares, not %(count)s."),
        "ship_off_board": _("The %(ship)s is off the board at “%(square)s”."),
        "ship_not_straight": _("The %(ship)s must lie along a row or a column, with no gap."),
        "ships_overlap": _("The %(ship)s and the %(other)s overlap at %(square)s."),
    },
}


class PlaceFleet(Move):
    """Hides the fleet, both players in one turn. `ships` gives the squares of the `carrier` (5),
    `battleship` (4), `cruiser` (3), `submarine` (3) and `destroyer` (2), as in `["A1", "A2"]`.
    """

    ships: dict[str, Annotated[list[str], Field(max_length=20)]] = Field(max_length=20)


class Shoot(Move):
    """Shoots at a square: a row from A to J, then a column from 1 to 10, as in `"B7"`."""

    square: str


class Battleship(TurnBasedGame[State]):
    name = "battleship"
    template = "battleship/room.html"
    seat_count = 2
    rules = rules
    moves = {"fleet": PlaceFleet, "shoot": Shoot}

    def opening_step(self, table: Table[State]) -> Step:
        first = 1 - table.state.first if table.state.phase else secrets.randbelow(2)
        return {"type": "start", "first": first}

    def turn_seconds(self, table: Table[State]) -> float | None:
        seconds = super().turn_seconds(table)
        return seconds * TURNS_TO_PLACE if seconds and table.state.phase == "placing" else seconds

    def word_timeout(self, table: Table[State]) -> StrOrPromise:
        if table.state.phase == "placing":
            return _("Your time ran out, so your fleet was placed at random.")
        return _("Your time ran out, so a shot was fired for you.")

    def bot_move(self, view: View, level: Level, bot_result: None) -> Step:
        if view["phase"] == "placing":
            return {"type": "fleet", "ships": fleets.random_fleet()}
        square = bots.choose_shot(view["shots"][view["to_act"]], level=level)
        return {"type": "shoot", "square": square}
