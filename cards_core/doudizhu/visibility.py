"""What a seat, or a spectator, may see of a deal."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from cards_core.doudizhu import bidding, fairness, scoring, turns
from cards_core.doudizhu.deal import Deal, ranks_of
from cards_core.doudizhu.plays import Play, classify
from cards_core.doudizhu.variants import VARIANTS, Variant


def public_view(deal: Deal) -> dict[str, Any]:
    """What everybody sees."""
    waiting = turns.waiting_for(deal)
    is_over = deal.phase == "finished"
    base, doublings = scoring.base(deal), scoring.doublings(deal)
    stake = base << len(doublings)
    return {
        "variant": deal.variant.name,
        "decks": deal.variant.decks,
        "wild": deal.variant.wild,
        "phase": deal.phase,
        "turn": deal.turn,
        "to_act": waiting[0] if len(waiting) == 1 else None,
        "waiting_for": waiting,
        "landlord": deal.landlord,
        "allowance": deal.allowance,
        "actions": [],
        "bids": bidding.as_actions(deal),
        "doubles": deal.doubles,
        "stake": stake,
        "base_stake": base,
        "multiplier": 1 << len(doublings),
        "doubled_by": doublings,
        "stakes": None if deal.landlord is None else scoring.stakes(deal, stake),
        "history": deal.history,
        "readings": None if deal.variant.has_classic_plays else _readings(deal),
        "hand": [],
        "open_hand": deal.hands[deal.player_of(0)] if deal.is_hand_open else None,
        "counts": [len(hand) for hand in deal.hands],
        "kitty": deal.kitty if deal.is_kitty_shown else [],
        "to_beat": None if is_over else deal.to_beat,
        "redeals": deal.redeals,
        "hash": fairness.commitment(deal.seed.secret),
        "scores": scoring.scores(deal) if is_over else None,
        "result": _result(deal, doublings) if is_over else None,
    }


def private_view(deal: Deal, seat: int | None) -> dict[str, Any]:
    """What one seat sees besides. A room can have gained a seat since its last deal."""
    if seat is None or seat >= deal.variant.seats:
        return {}
    return {"hand": deal.hands[seat], "actions": turns.allowed_actions(deal, seat)}


def view(deal: Deal, seat: int | None) -> dict[str, Any]:
    return public_view(deal) | private_view(deal, seat)


def variant_in(seen: Mapping[str, Any]) -> Variant:
    """The rules of the deal that a view shows."""
    variant = VARIANTS[seen["variant"]]
    return replace(variant, wild=seen["wild"]) if seen["wild"] else variant


def to_beat_in(seen: Mapping[str, Any]) -> Play | None:
    """The play that a view shows on the table, as it was read."""
    if not seen["to_beat"]:
        return None
    ranks = ranks_of(seen["to_beat"])
    read_as = next(filter(None, reversed(seen["readings"])))["as"] if seen["readings"] else ranks
    return variant_in(seen).play_of(ranks, read_as)


def _readings(deal: Deal) -> list[dict[str, str] | None]:
    read_as = deal.read_as or map(ranks_of, deal.history)
    return [_reading(ranks, deal.variant.decks) if ranks else None for ranks in read_as]


# Each snapshot of a deal shows all its plays again.
@lru_cache(maxsize=4096)
def _reading(ranks: str, decks: int) -> dict[str, str]:
    return {"kind": classify(ranks, decks).kind, "as": ranks}


def _result(deal: Deal, doublings: list[str]) -> dict[str, Any]:
    return {
        "landlord_won": scoring.landlord_won(deal),
        "hands": deal.hands,
        "base_stake": bidding.base_stake(deal),
        "bombs": doublings.count("bomb"),
        "rockets": doublings.count("rocket"),
        "spring": scoring.spring(deal),
        "secret": deal.seed.secret,
        "values": deal.seed.values,
    }
