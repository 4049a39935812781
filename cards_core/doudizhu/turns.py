"""Taking turns in a deal: who may do what, and what follows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from cards_core.cards import Card
from cards_core.doudizhu import bidding, fairness
from cards_core.doudizhu.deal import Cards, Deal, high_to_low, new_deal, ranks_of
from cards_core.refusal import Refusal

Action = Mapping[str, Any]

#: Wild kickers can give a selection hundreds of readings, too many for a sentence.
_MOST_NAMED = 16


def waiting_for(deal: Deal) -> list[int]:
    """The seats that may act. Only the farmers' doubling has several."""
    if deal.phase == "playing":
        return [deal.player_of(len(deal.history))]
    if deal.phase == "bidding":
        return [seat for seat in [bidding.next_bidder(deal)] if seat is not None]
    if deal.phase == "doubling":
        undecided = [seat for seat in deal.farmers if deal.doubles[seat] is None]
        return undecided or [deal.player_of(0)]
    return []


def allowed_actions(deal: Deal, seat: int | None) -> list[str]:
    if seat not in waiting_for(deal):
        return []
    if deal.phase == "bidding":
        return [bidding.offer(deal), "pass"]
    if deal.phase == "doubling":
        is_redouble = seat == deal.landlord and not deal.landlord_double
        return ["redouble" if is_redouble else "double", "pass"]
    if deal.open_hand and not (deal.history or deal.is_hand_open):
        return ["play", "open_hand"]
    return ["play", "pass"] if deal.to_beat else ["play"]


def timeout_action(deal: Deal, seat: int) -> Action:
    """What the clock does for a player: passes, or leads the lowest card that is not wild."""
    if "pass" in allowed_actions(deal, seat):
        return {"type": "pass"}
    hand = deal.hands[seat]
    plain = [card for card in hand if card[0] != deal.variant.wild]
    return {"type": "play", "cards": [(plain or hand)[-1]]}


def apply(deal: Deal, seat: int, action: Action) -> Deal:
    """The deal after an action, or a refusal."""
    kind = action["type"]
    allowed = allowed_actions(deal, seat)
    if not allowed:
        raise Refusal("wrong_phase" if deal.phase == "finished" else "not_your_turn")
    if kind not in allowed:
        raise Refusal("leader_must_play" if kind == "pass" else "wrong_phase")
    if deal.phase == "bidding":
        return _bid(deal, action)
    if deal.phase == "doubling":
        return _double(deal, seat, kind != "pass")
    if kind == "open_hand":
        return deal._replace(is_hand_open=True)
    if kind == "pass":
        return _with_turn(deal, (), "")
    return _play(deal, seat, action["cards"], action.get("as"))


def _bid(deal: Deal, action: Action) -> Deal:
    bid = action["points"] if action["type"] == "bid" else int(action["type"] != "pass")
    highest = max(deal.bids, default=0)
    if action["type"] == "bid" and not highest < bid <= bidding.HIGHEST_BID:
        raise Refusal("bad_bid", lowest=highest + 1)
    deal = deal._replace(bids=(*deal.bids, bid), turn=deal.turn + 1)
    if bidding.next_bidder(deal) is not None:
        return deal
    landlord = bidding.winner(deal)
    if landlord is None:
        return _redeal(deal)
    deal = deal._replace(landlord=landlord, phase="doubling")
    if deal.variant.has_wild:
        wild = fairness.wild_rank(deal.seed, deal.redeals)
        deal = deal._replace(variant=replace(deal.variant, wild=wild))
    return deal if deal.doubling else _give_kitty(deal)


def _redeal(deal: Deal) -> Deal:
    return new_deal(
        deal.seed,
        deal.bidding,
        deal.doubling,
        (deal.first_bidder + 1) % deal.variant.seats,
        deal.turn,
        deal.redeals + 1,
        variant=deal.variant,
        landlord_double=deal.landlord_double,
        open_hand=deal.open_hand,
    )


def _double(deal: Deal, seat: int, doubles: bool) -> Deal:
    deal = deal._replace(doubles=_with(deal.doubles, seat, doubles))
    # The farmers share one turn, so that one's answer does not make another's stale.
    if any(deal.doubles[farmer] is None for farmer in deal.farmers):
        return deal
    deal = deal._replace(turn=deal.turn + 1)
    is_landlord_next = seat != deal.landlord and (deal.landlord_double or any(deal.doubles))
    return deal if is_landlord_next else _give_kitty(deal)


def _give_kitty(deal: Deal) -> Deal:
    landlord = deal.player_of(0)
    hand = high_to_low((*deal.hands[landlord], *deal.kitty))
    return deal._replace(phase="playing", hands=_with(deal.hands, landlord, hand))


def _play(deal: Deal, seat: int, named: Sequence[str], read_as: Sequence[str] | None) -> Deal:
    cards, hand = take(deal.hands[seat], named)
    play, *others = deal.variant.judge(ranks_of(cards), deal.play_to_beat, read_as)
    if others:
        raise _ambiguous([each.ranks for each in (play, *others)])
    may_keep = 0 if seat == deal.landlord else deal.allowance or 0
    phase = "playing" if len(hand) > may_keep else "finished"
    return _with_turn(deal, cards, play.ranks, phase=phase, hands=_with(deal.hands, seat, hand))


def take(hand: Cards, named: Sequence[str]) -> tuple[Cards, Cards]:
    """The named cards, high to low, and the rest of the hand. A code named once takes one card."""
    cards, rest = [], list(hand)
    for card in map(Card, named):
        if card not in rest:
            raise Refusal("card_named_twice" if card in hand else "card_not_held", card=card)
        rest.remove(card)
        cards.append(card)
    return high_to_low(cards), tuple(rest)


def _ambiguous(readings: list[str]) -> Refusal:
    named = readings if len(readings) <= _MOST_NAMED else [*readings[:_MOST_NAMED], "…"]
    refusal = Refusal("ambiguous_play", readings=", ".join(named))
    refusal.fields = {"readings": readings}
    return refusal


def _with_turn(deal: Deal, cards: Cards, ranks: str, **changes: Any) -> Deal:
    if deal.variant.has_wild:
        changes["read_as"] = (*deal.read_as, ranks)
    return deal._replace(history=(*deal.history, cards), turn=deal.turn + 1, **changes)


def _with(by_seat: Sequence[Any], seat: int, value: Any) -> tuple[Any, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
