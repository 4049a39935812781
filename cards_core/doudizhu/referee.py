"""Refereeing a deal between functions, as the arena does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cards_core.doudizhu import bidding, turns, variant_bots, visibility
from cards_core.doudizhu.bots.bidding import bid_action
from cards_core.doudizhu.deal import Deal, pick, ranks_of
from cards_core.doudizhu.position import Position, without
from cards_core.refusal import Refusal

View = Mapping[str, Any]
#: Given a seat's view, it returns an action.
Player = Callable[[View], turns.Action]

#: After this many deals on which everybody passed, the first bidder has to bid.
MOST_REDEALS = 10


class Foul(Exception):
    """A bot raised an exception, which is then the cause, or gave an answer that is not allowed."""

    def __init__(self, problem: str, question: str, arguments: dict[str, Any]) -> None:
        super().__init__(problem, question, arguments)
        #: What the bot was asked to do (play, bid or double), and with what.
        self.problem, self.question, self.arguments = problem, question, arguments
        self.seat, self.role = 0, ""


@dataclass(frozen=True)
class RanksBot:
    """A player of the classic game, made of functions of ranks. See docs/doudizhu-bots.md."""

    play: Callable[[str, str, list[str]], object]
    bid: Callable[[str, list[int], str], object] | None = None
    double: Callable[[str, list[int], bool], object] | None = None

    def __call__(self, seen: View) -> turns.Action:
        hand, offer = ranks_of(seen["hand"]), seen["actions"][0]
        bids = [bid.get("points", int(bid["type"] != "pass")) for bid in seen["bids"]]
        if seen["phase"] == "playing":
            return self._play(seen, hand)
        if seen["phase"] == "bidding" and self.bid:
            allowed = range(seen["stake"] + 1, bidding.HIGHEST_BID + 1) if offer == "bid" else [1]
            asked = {"hand": hand, "bids": bids, "bidding": "points" if offer == "bid" else "rob"}
            return bid_action(seen, self._number("bid", asked, [0, *allowed]))
        if seen["phase"] == "doubling" and self.double:
            asked = {"hand": hand, "bids": bids, "landlord": offer == "redouble"}
            return bid_action(seen, self._number("double", asked, [False, True]))
        return variant_bots.choose_action(seen, "strong")

    def _ask(self, question: str, asked: dict[str, Any]) -> Any:
        copies = [value.copy() if isinstance(value, list) else value for value in asked.values()]
        try:
            return getattr(self, question)(*copies)
        except (Exception, SystemExit) as error:
            raise Foul(f"raised {error!r:.200}", question, asked) from error

    def _number(self, question: str, asked: dict[str, Any], allowed: list[int]) -> int:
        answer = self._ask(question, asked)
        if answer not in allowed:
            problem = f"returned {answer!r:.80} from {question}, not one of {allowed}"
            raise Foul(problem, question, asked)
        return int(answer)

    def _play(self, seen: View, hand: str) -> turns.Action:
        history = [ranks_of(cards) for cards in seen["history"]]
        asked = {"hand": hand, "kitty": ranks_of(seen["kitty"]), "history": history}
        move = self._ask("play", asked)
        if not isinstance(move, str):
            problem = f"returned {move!r:.80}, not a string of ranks or '' for a pass"
            raise Foul(problem, "play", asked)
        position = Position((hand,) * 3, to_beat=visibility.to_beat_in(seen))
        try:
            cards = pick(seen["hand"], without(hand, position.after(move).hands[0]))
        except Refusal as refusal:
            raise Foul(_explain(move, refusal, position), "play", asked) from None
        return {"type": "play", "cards": cards} if cards else {"type": "pass"}


def without_bidding(deal: Deal) -> Deal:
    """The deal at its first lead, with the first bidder as the landlord and no bids to read."""
    while (seat := bidding.next_bidder(deal)) is not None:
        deal = turns.apply(deal, seat, bid_action(visibility.view(deal, seat), int(not deal.bids)))
    return deal if deal.variant.has_allowance else deal._replace(bids=())


def play_out(deal: Deal, players: Sequence[Player]) -> Deal:
    """The finished deal, with a player for each seat. Raises Foul at the first bad action."""
    while waiting := turns.waiting_for(deal):
        seat, seen = waiting[0], visibility.view(deal, waiting[0])
        if deal.redeals == MOST_REDEALS and not deal.bids:
            deal = turns.apply(deal, seat, bid_action(seen, 1))
            continue
        try:
            deal = _act(deal, seat, players[seat], seen)
        except Foul as foul:
            roles = {None: "a bidder", seat: "the landlord"}
            foul.seat, foul.role = seat, roles.get(deal.landlord, "a farmer")
            raise
    return deal._replace(bids=deal.bids or (1,))


def _act(deal: Deal, seat: int, player: Player, seen: View) -> Deal:
    try:
        action = player(seen)
    except Foul:
        raise
    except (Exception, SystemExit) as error:
        raise Foul(f"raised {error!r:.200}", "play", {"game": seen}) from error
    try:
        return turns.apply(deal, seat, action)
    except (Refusal, KeyError, TypeError) as error:
        problem = f"returned {action!r:.80}, which is refused: {error}"
        raise Foul(problem, "play", {"game": seen}) from None


def _explain(move: str, refusal: Refusal, position: Position) -> str:
    if refusal.code == "leader_passed":
        return "passed when it had to lead"
    if refusal.code == "cards_not_held":
        reason = "it does not hold"
    elif refusal.code == "play_does_not_beat" and position.to_beat:
        reason = f"does not beat {position.to_beat.ranks!r}"
    else:
        reason = f"is no play: {refusal}"
    return f"played {move!r:.80}, which {reason}"
