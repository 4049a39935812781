"""A room's run of deals: the deal in hand, the seed of the next one, and a match's score sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cards_core.doudizhu import scoring, turns, visibility
from cards_core.doudizhu.deal import Deal, new_deal
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.variants import CLASSIC, VARIANTS

#: A field that an older state lacks has its default.
FORMAT = 2

#: A user's id, or a bot's level.
Player = int | str


class GameState(NamedTuple):
    deal: Deal | None = None
    # How many deals have been started, not counting redeals.
    number: int = 0
    next_seed: Seed = Seed()
    # The deals in the match, if one is being played, and the scores of those finished.
    match_length: int | None = None
    sheet: Sequence[Sequence[int]] = ()
    # Who was dealt ``deal``, by seat.
    players: Sequence[Player] = ()
    # Whether ``deal`` began as a rated one.
    is_rated: bool = False
    # Who played the first rows of ``sheet``, before seats last changed hands. ``players`` played
    # the rest.
    lineups: Sequence[Sequence[Player]] = ()
    # Once a rated ``deal`` is settled, by seat: the new rating, and how far it moved.
    rating_changes: Sequence[Sequence[int]] = ()
    # Deals that come next, in place of sealed ones. Each has its ``secret`` and the seat that bids
    # ``first``, and may have ``values``, ``redeals`` and an ``origin``.
    given: Sequence[Mapping[str, Any]] = ()
    # Whether ``deal`` was one of those.
    is_given: bool = False
    # Whether others have yet to play the given deals, so that no secret or record may be shown.
    is_held: bool = False
    # The bids and turns of ``deal`` that no person chose for their seat, counted from the first.
    auto_turns: Sequence[int] = ()
    # If ``deal`` is a finished one played again: the ``url`` that it was opened from.
    origin: Mapping[str, Any] | None = None

    @property
    def next_secret(self) -> str:
        return str(self.given[0]["secret"]) if self.given else self.next_seed.secret

    @property
    def in_play(self) -> bool:
        return self.deal is not None and self.deal.phase != "finished"

    @property
    def is_match_over(self) -> bool:
        return len(self.sheet) == self.match_length

    @property
    def sheet_players(self) -> list[Sequence[Player]]:
        """Who played each row of the sheet."""
        return [*self.lineups, *[self.players] * (len(self.sheet) - len(self.lineups))]


def new_state() -> GameState:
    return GameState()


def in_play(state: GameState) -> bool:
    return state.in_play


def turn(state: GameState) -> int:
    return state.deal.turn if state.deal else 0


def waiting_for(state: GameState) -> list[int]:
    return turns.waiting_for(state.deal) if state.deal else []


def view(state: GameState, seat: int | None) -> dict[str, Any] | None:
    return visibility.view(state.deal, seat) if state.deal else None


def scores(state: GameState) -> list[int]:
    return scoring.scores(state.deal) if state.deal else []


def apply(state: GameState, seat: int | None, step: turns.Action) -> GameState:
    """The state after a player's action or one of the house's steps."""
    match step["type"]:
        case "seal":
            return state._replace(next_seed=Seed(step["secret"]))
        case "give":
            return state._replace(given=step["deals"], is_held=step.get("held", False))
        case "value":
            return _with_value(state, seat, step["value"])
        case "sit":
            return _with_value(state, seat, "")
        case "match":
            return state._replace(match_length=step["length"], sheet=(), lineups=())
        case "rename":
            return _renamed(state, step["old"], step["new"])
        case "rate":
            return state._replace(rating_changes=step["changes"])
        case "deal":
            return _deal(state, step)
    assert state.deal is not None
    assert seat is not None
    before, deal = state.deal, turns.apply(state.deal, seat, step)
    if deal.redeals != before.redeals:
        state = state._replace(auto_turns=())
    elif (step.get("auto") or step.get("timeout")) and _count(deal) > _count(before):
        state = state._replace(auto_turns=(*state.auto_turns, _count(before)))
    if deal.phase == "finished" and state.match_length:
        return state._replace(deal=deal, sheet=(*state.sheet, scoring.scores(deal)))
    return state._replace(deal=deal)


def dump(state: GameState) -> dict[str, Any]:
    deal, seed = state.deal and _dump_deal(state.deal), list(state.next_seed)
    return state._asdict() | {"format": FORMAT, "deal": deal, "next_seed": seed}


def load(stored: dict[str, Any]) -> GameState:
    deal, seed = stored["deal"], stored["next_seed"]
    fields = dict(stored)
    if fields.pop("format") > FORMAT:
        raise ValueError("This deal was stored by a newer release of Cardsite.")
    fields.update(deal=deal and _load_deal(deal), next_seed=Seed(*seed))
    return GameState(**fields)


def _count(deal: Deal) -> int:
    return len(deal.bids) + len(deal.history)


def _dump_deal(deal: Deal) -> dict[str, Any]:
    variant = [deal.variant.name, deal.variant.wild]
    return deal._asdict() | {"seed": list(deal.seed), "variant": variant}


def _load_deal(stored: dict[str, Any]) -> Deal:
    name, wild = stored.get("variant", (CLASSIC.name, None))
    variant = replace(VARIANTS[name], wild=wild) if wild else VARIANTS[name]
    fields: dict[str, Any] = {**stored, "seed": Seed(*stored["seed"]), "variant": variant}
    return Deal(**fields)


def _with_value(state: GameState, seat: int | None, value: str) -> GameState:
    assert seat is not None
    seed = state.next_seed
    values = list(_for_seats(seed, max(seat + 1, len(seed.values))).values)
    values[seat] = value
    return state._replace(next_seed=seed._replace(values=tuple(values)))


def _renamed(state: GameState, old: Player, new: Player) -> GameState:
    players, *lineups = (
        [new if player == old else player for player in lineup]
        for lineup in (state.players, *state.lineups)
    )
    return state._replace(players=players, lineups=lineups)


def _for_seats(seed: Seed, seats: int) -> Seed:
    """The seed with a value for each seat. The variant may have changed since it was sealed."""
    return seed._replace(values=(*seed.values, *[""] * seats)[:seats])


def _deal(state: GameState, step: turns.Action) -> GameState:
    """Deals. A match goes on with the same players, or with others if the step says ``rotated``."""
    variant = VARIANTS[step.get("variant", CLASSIC.name)]
    given = state.given[0] if state.given else {}
    seed = Seed(given["secret"], given.get("values", ())) if given else state.next_seed
    deal = new_deal(
        _for_seats(seed, variant.seats),
        step["bidding"],
        step["doubling"],
        given.get("first", step["first"]),
        state.deal.turn + 1 if state.deal else 0,
        given.get("redeals", 0),
        variant=variant,
        landlord_double=step.get("landlord_double", False),
        open_hand=step.get("open_hand", False),
    )
    is_same = step["players"] == state.players
    goes_on = (is_same or step.get("rotated", False)) and not state.is_match_over
    lineups = state.lineups if is_same else state.sheet_players
    return state._replace(
        deal=deal,
        number=state.number + 1,
        next_seed=Seed(),
        given=state.given[1:] or (),
        is_given=bool(given),
        auto_turns=(),
        origin=given.get("origin"),
        sheet=state.sheet if goes_on else (),
        lineups=lineups if goes_on else (),
        rating_changes=(),
        players=step["players"],
        is_rated=step["rated"],
    )
