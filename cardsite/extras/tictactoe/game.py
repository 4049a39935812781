"""Tic-tac-toe as the lobby runs it: its option, its move, its bots and its refusals."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from pydantic import Field

from cards_core.levels import Level
from cards_core.tictactoe import bots, rules
from cards_core.tictactoe.board import Position
from cards_core.tictactoe.rules import State
from cardsite.lobby.games import Option
from cardsite.lobby.schemas import Move, TurnOptions
from cardsite.lobby.table import Step, Table
from cardsite.lobby.turns import TurnBasedGame, View

REFUSALS = {
    409: {"square_taken": _("That square is taken.")},
    422: {
        "square_off_grid": _("The squares are numbered 0 to %(last)s."),
        "must_move_piece": _("All three of your pieces are out, so say which one moves."),
        "must_place_piece": _("Place a new piece: none can move now."),
        "not_your_piece": _("You have no piece on that square to move."),
    },
}


class Options(TurnOptions):
    three_pieces: bool = Field(False, description="Each has three pieces, which then move.")


class Place(Move):
    """Takes a square. They are numbered 0 to 8, row by row. With three pieces out, `from` is
    the square of the one that moves.
    """

    square: int
    origin: int | None = Field(None, alias="from")


class TicTacToe(TurnBasedGame[State]):
    name = "tictactoe"
    template = "tictactoe/room.html"
    seat_count = 2
    rules = rules
    moves = {"place": Place}
    options_model = Options
    option_fields = [
        Option("three_pieces", _("Three pieces"), help=_("Once your three are out, you move one."))
    ]

    def describe(self, options: Mapping[str, Any], /) -> list[str]:
        return [gettext("Three pieces")] if options["three_pieces"] else []

    def suits_quick_play(self, options: Mapping[str, Any], /) -> bool:
        return not options["three_pieces"]

    def opening_step(self, table: Table[State]) -> Step:
        first = 1 - table.state.first if table.state.positions else secrets.randbelow(2)
        return {"type": "start", "first": first, "three_pieces": table.options["three_pieces"]}

    def word_timeout(self, table: Table[State]) -> StrOrPromise:
        return _("Your time ran out, so your mark was placed for you.")

    def bot_move(self, view: View, level: Level, bot_result: None) -> Step:
        position = Position(view["board"], view["marks"][view["to_act"]], view["three_pieces"])
        move = bots.choose_move(position, level=level)
        return {"type": "place", "square": move.square, "from": move.origin}
