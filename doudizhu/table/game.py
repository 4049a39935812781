"""Dou Dizhu as the lobby runs it: sealing and dealing the cards, its bots, and its results."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from cards_core import Refusal
from cards_core.competition import solo
from cards_core.doudizhu import fairness, game, turns, visibility
from cards_core.doudizhu.game import GameState
from cards_core.doudizhu.variants import CLASSIC, VARIANTS
from cards_core.levels import Level
from cardsite.live import compute
from cardsite.lobby.bots import LEVELS, BotJob
from cardsite.lobby.schemas import Action
from cardsite.lobby.table import Step, Table
from cardsite.lobby.turns import TurnBasedGame, View, is_paused
from doudizhu import options, results
from doudizhu.signals import deal_finished, table_closing
from doudizhu.table import autoplay, lineups
from doudizhu.table.actions import MOVES, Ready

_RULE_OPTIONS = ("variant", "bidding", "doubling", "landlord_double", "open_hand")


class DouDizhu(TurnBasedGame[GameState]):
    name = "doudizhu"
    rules = game
    moves = MOVES
    solo_url = "doudizhu:practise"
    template = "table/table.html"
    other_ways = "events/offer.html"
    seat_count = CLASSIC.seats
    options_model = options.Options
    option_fields = options.FIELDS
    presets = options.PRESETS
    quick_options = {"hints": False}

    def describe(self, chosen: Mapping[str, Any], /) -> list[str]:
        return options.describe(chosen)

    def first_options(self) -> dict[str, Any]:
        return options.first_offered()

    def seats_for(self, chosen: Mapping[str, Any], /) -> int:
        return VARIANTS[chosen["variant"]].seats

    def suits_quick_play(self, chosen: Mapping[str, Any], /) -> bool:
        """One game for everybody, so that the players of a small site meet."""
        return bool(chosen["variant"] == CLASSIC.name)

    def views(
        self, table: Table[GameState], seats: Sequence[int | None]
    ) -> list[dict[str, Any] | None]:
        """Builds the public part once for all seats."""
        if (deal := table.state.deal) is None:
            return [None for _seat in seats]
        public = visibility.public_view(deal)
        if table.state.is_held and public["result"]:  # It would also give away the redeals.
            public["result"]["secret"] = None
        paused: dict[str, Any] = {"actions": []} if is_paused(table) else {}
        return [public | visibility.private_view(deal, seat) | paused for seat in seats]

    def shared_view(self, table: Table[GameState]) -> dict[str, Any]:
        state = table.state
        changes = [{"rating": rating, "change": change} for rating, change in state.rating_changes]
        return super().shared_view(table) | {
            "deal_number": state.number,
            "has_newcomer": lineups.has_newcomer(table),
            "players": lineups.players_view(table),
            "next_hash": None if state.in_play else fairness.commitment(state.next_secret),
            "given": state.is_given,
            "origin_url": state.origin and state.origin["url"],
            "match": lineups.match_view(table),
            "rated": state.is_rated if state.in_play else results.is_rated(table),
            "rating_changes": changes or None,
        }

    def advance(self, table: Table[GameState]) -> None:
        lineups.follow_logins(table)
        _seal(table)
        super().advance(table)

    def in_match(self, table: Table[GameState]) -> bool:
        return 0 < len(table.state.sheet) < (table.state.match_length or 0)

    def on_ready(self, table: Table[GameState], seat: int, action: Action) -> None:
        assert isinstance(action, Ready)
        if action.hash not in (None, fairness.commitment(table.state.next_secret)):
            raise Refusal("stale_hash")
        table.step(seat, {"type": "value", "value": action.value})

    def opening_step(self, table: Table[GameState]) -> Step:
        _seal(table)
        if any(seat.bot or seat.auto for _, seat in table.taken()):
            compute.expect_bots()
        last, seats = table.state.deal, len(table.seats)
        return {
            "type": "deal",
            "first": (last.first_bidder + 1) % seats if last else secrets.randbelow(seats),
            "players": lineups.seated(table),
            "rotated": lineups.is_rotation(table),
            "rated": results.is_rated(table),
            **{name: table.options[name] for name in _RULE_OPTIONS},
        }

    def bot_job(self, table: Table[GameState]) -> BotJob | None:
        """In a challenge every choice of a bot, even a bid, follows from the deal's secret."""
        deal, reservation = table.state.deal, table.reservation
        if not (deal and reservation and reservation.kind == "challenge"):
            return super().bot_job(table)
        if (due := self.bot_to_move(table)) is None:
            return None
        seat, level = due
        choose = partial(solo.bot_action, visibility.view(deal, seat), level, deal.seed.secret)
        return BotJob(choose, LEVELS[level].budget_seconds)

    def bot_search(self, view: View, level: Level) -> Callable[[], Any] | None:
        return autoplay.search(view, level)

    def bot_move(self, view: View, level: Level, bot_result: Any) -> Step:
        return autoplay.action(view, bot_result)

    def auto_level(self, table: Table[GameState]) -> Level:
        """Where hints are off, auto-play is no hint."""
        return "normal" if table.options["hints"] else "easy"

    def timeout_move(self, table: Table[GameState], seat: int) -> Step:
        assert table.state.deal is not None
        return dict(turns.timeout_action(table.state.deal, seat))

    def record(self, table: Table[GameState], scores: Sequence[int]) -> None:
        finished = results.Finished.at(table)
        result = None if table.state.is_held else results.settle(table, finished)
        deal_finished.send(type(self), table=table, finished=finished, result=result)

    def on_sit(self, table: Table[GameState], seat: int) -> None:
        table.step(seat, {"type": "sit"})

    def on_close(self, table: Table[GameState]) -> None:
        table_closing.send(type(self), table=table)
        super().on_close(table)

    def on_options(self, table: Table[GameState]) -> None:
        if table.options["match_deals"] != table.state.match_length:
            table.step(None, {"type": "match", "length": table.options["match_deals"]})


def _seal(table: Table[GameState]) -> None:
    if not table.state.in_play and not table.state.next_secret:
        table.step(None, {"type": "seal", "secret": secrets.token_hex(32)})
