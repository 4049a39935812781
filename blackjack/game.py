"""Blackjack as the lobby runs it: when to deal, whom to wait for, and what follows a step."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from blackjack import coaching, stakes, steps
from blackjack.options import FIELDS, PRESETS
from blackjack.schemas import RULE_NAMES, BetAction, BlackjackOptions, InsuranceAction, TurnAction
from blackjack.wording import describe_rules
from cards_core import Refusal, blackjack
from cards_core.blackjack import Rules, State
from cards_core.blackjack.legality import PLAYS
from cardsite.live import compute
from cardsite.lobby.games import Game
from cardsite.lobby.schemas import Action
from cardsite.lobby.seats import notices
from cardsite.lobby.table import Awaited, Step, Table, Wait
from cardsite.wallet import ledger

DEALER_PAUSE_SECONDS = 0.6
# What the clock does, by phase.
_TIMEOUTS = {
    "betting": _("Your time ran out, so the round was dealt without you."),
    "insurance": _("Your time ran out, so you took no insurance."),
    "playing": _("Your time ran out, so you stood."),
}


class Blackjack(Game[State]):
    name = "blackjack"
    rules = steps
    solo_url = "blackjack:play"
    template = "blackjack/table.html"
    seat_count = blackjack.SEATS
    options_model = BlackjackOptions
    option_fields = FIELDS
    presets = PRESETS
    actions = {
        "bet": BetAction,
        "insurance": InsuranceAction,
        **dict.fromkeys((*PLAYS, "dealer-play"), TurnAction),
        "refill": Action,
        "recount": Action,  # Does nothing itself, but any change reads the wallets again.
    }

    def describe(self, options: Mapping[str, Any]) -> list[str]:
        return describe_rules(options, gettext, ngettext)

    def views(
        self, table: Table[State], seats: Sequence[int | None]
    ) -> list[dict[str, Any] | None]:
        return [blackjack.view(table.state, seat) for seat in seats]

    def in_play(self, table: Table[State]) -> bool:
        return not table.state.between_rounds

    def needs_seat(self, table: Table[State], seat: int) -> bool:
        return table.state.has_open_stake(seat)

    def act(self, table: Table[State], seat: int, action: Action) -> None:
        user_id, before = _player(table, seat), table.state
        if action.type == "refill":
            ledger.refill(user_id)
        if not isinstance(action, TurnAction) or _dealer_has_played(before, seat, action):
            return
        if action.turn not in (None, before.turn):
            raise Refusal("stale_turn")
        step = steps.SPLIT if action.type == "split" else action.model_dump(exclude={"turn"})
        _step(table, seat, step)
        table.occupant(seat).timeouts = 0
        coaching.note(table.code, user_id, before, seat, step)

    def advance(self, table: Table[State]) -> None:
        _read_wallets(table)
        if _bets_are_open(table.state) and not _yet_to_bet(table):
            _deal(table)
            _read_wallets(table)

    def wait(self, table: Table[State]) -> Wait | None:
        if table.state.phase != "dealer":
            return None
        return Wait(_wait_key(table.state), DEALER_PAUSE_SECONDS, shown=False)

    def on_deadline(self, table: Table[State], bot_result: Any) -> None:
        if table.state.phase == "dealer":
            _move_on(table)

    def awaited(self, table: Table[State]) -> Awaited | None:
        state = table.state
        if state.phase == "dealer" or not _someone_is_kept_waiting(table):
            return None
        seats = [
            index for index, _seat in table.people() if blackjack.allowed_actions(state, index)
        ]
        return Awaited(_wait_key(state), seats, table.options["turn_seconds"])

    def on_timeout(self, table: Table[State], late: Mapping[int, bool]) -> None:
        for seat, is_away in late.items():
            player = table.occupant(seat)
            player.timeouts += 1
            player.away |= is_away
            notices.tell(table, [player], "timeout", _TIMEOUTS[table.state.phase])
        if table.state.phase == "betting" and (awaited := self.awaited(table)):
            newcomers = [table.occupant(seat) for seat in awaited.seats if seat not in late]
            text = _("The betting was closing as you sat down, so you play from the next round.")
            notices.tell(table, newcomers, "bets_closed", text)
        _move_on(table)

    def on_sit(self, table: Table[State], seat: int) -> None:
        ledger.lock([_player(table, seat)])  # Opens the wallet of a first-time player.
        _step(table, None, {"type": "sit", "seat": seat})
        # So that the first question does not wait for the coach's process.
        transaction.on_commit(compute.coach.start, robust=True)

    def on_leave(self, table: Table[State], seat: int) -> None:
        _step(table, None, {"type": "leave", "seat": seat})

    def on_options(self, table: Table[State]) -> None:
        rules = {name: table.options[name] for name in RULE_NAMES}
        if Rules(**rules) != table.state.rules:
            bettors = [seat for index, seat in table.people() if table.state.has_open_stake(index)]
            text = _("The host has changed the rules, so your bet was returned.")
            notices.tell(table, bettors, "bet_returned", text)
            _release_stakes(table)
            _step(table, None, {"type": "rules", "rules": rules})
        if not table.state.shoe.cards:
            _shuffle(table)

    def on_close(self, table: Table[State]) -> None:
        _release_stakes(table)
        while not table.state.between_rounds:
            _move_on(table)


def _player(table: Table[State], seat: int) -> int:
    user_id = table.occupant(seat).user_id
    assert user_id is not None, "Blackjack has no bots."
    return user_id


def _step(table: Table[State], seat: int | None, step: Step) -> None:
    """Every step goes through here, so that none moves chips without the ledger."""
    before = table.state
    table.step(seat, step)
    stakes.record(table.code, before, table.state, None if seat is None else _player(table, seat))


def _move_on(table: Table[State]) -> None:
    """Goes on without whoever is being waited for."""
    if table.state.phase == "betting":
        _deal(table)
    else:
        _step(table, None, {"type": "dealer-play" if table.state.phase == "dealer" else "timeout"})


def _deal(table: Table[State]) -> None:
    if table.state.shoe.needs_shuffle:
        _shuffle(table)
    _step(table, None, {"type": "deal"})


def _shuffle(table: Table[State]) -> None:
    _step(table, None, blackjack.shuffle_action(table.state.rules.decks))


def _release_stakes(table: Table[State]) -> None:
    """Returns undealt bets, and stands dealt hands."""
    for seat in range(blackjack.SEATS):
        if table.state.has_open_stake(seat):
            _step(table, None, {"type": "leave", "seat": seat})


def _read_wallets(table: Table[State]) -> None:
    """Views are made without the database, so the table keeps a copy of each balance."""
    players = [seat.user_id if seat else None for seat in table.seats]
    known = ledger.balances(filter(None, players))
    balances = tuple(user_id and known[user_id] for user_id in players)
    if balances != table.state.balances:
        _step(table, None, {"type": "balances", "balances": balances})


def _bets_are_open(state: State) -> bool:
    return state.phase == "betting" and bool(state.hands)


def _wait_key(state: State) -> str:
    return f"{state.phase} {state.round} {state.turn}"


def _someone_is_kept_waiting(table: Table[State]) -> bool:
    state = table.state
    if state.between_rounds and not _bets_are_open(state):
        return False
    return sum(seat.online or state.has_open_stake(index) for index, seat in table.people()) > 1


def _yet_to_bet(table: Table[State]) -> bool:
    """Nobody waits for a player who is offline or away, or who cannot afford the lowest bet."""
    return any(
        seat.is_present and "bet" in blackjack.allowed_actions(table.state, index)
        for index, seat in table.people()
    )


def _dealer_has_played(state: State, seat: int, action: TurnAction) -> bool:
    """Whether this asks for what the clock, or a neighbour, has just done. That is no error."""
    return (
        action.type == "dealer-play"
        and state.between_rounds
        and state.last_round is not None
        and not state.has_open_stake(seat)
        and action.turn in (None, state.turn, state.turn - 1)
    )
