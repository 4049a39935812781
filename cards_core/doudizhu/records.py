"""A finished deal as a record that people can keep, and the check that a record is true."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cards_core.doudizhu import bidding, fairness, scoring, turns
from cards_core.doudizhu.deal import Deal, high_to_low, new_deal
from cards_core.doudizhu.fairness import Seed
from cards_core.doudizhu.variants import CLASSIC, VARIANTS, Variant
from cards_core.refusal import Refusal

FORMAT = 2
#: What a record of format 1 means by the fields that it lacks.
_FORMAT_1_DEFAULTS: dict[str, Any] = {"wild": None, "as": []}

Record = Mapping[str, Any]


class FalseRecord(ValueError):
    """A record that no fair deal could have left. The message says what is wrong with it."""


def record_of(deal: Deal) -> dict[str, Any]:
    assert deal.phase == "finished"
    hands, kitty = fairness.dealt(deal.seed, deal.redeals, deal.variant)
    return {
        "format": FORMAT,
        "game": "doudizhu",
        "hash": fairness.commitment(deal.seed.secret),
        "secret": deal.seed.secret,
        "values": list(deal.seed.values),
        "redeals": deal.redeals,
        "hands": [list(high_to_low(hand)) for hand in hands],
        "kitty": list(high_to_low(kitty)),
        "bidding": deal.bidding,
        "doubling": deal.doubling,
        "bids": bidding.as_actions(deal),
        "landlord": deal.landlord,
        "doubles": list(deal.doubles),
        "history": [list(cards) for cards in deal.history],
        "scores": scoring.scores(deal),
        "variant": deal.variant.name,
        "wild": deal.variant.wild,
        "as": list(deal.read_as),
        "landlord_double": deal.landlord_double,
        "open_hand": deal.open_hand,
        "hand_opened": deal.is_hand_open,
    }


def variant_of(record: Record) -> Variant:
    return VARIANTS[record.get("variant", CLASSIC.name)]


def replay(record: Record) -> Iterator[Deal]:
    """The deal as dealt, then after each of the record's actions."""
    yield _as_dealt(record)
    yield from (deal for _seat, _action, deal in steps(record))


def steps(record: Record) -> Iterator[tuple[int, turns.Action, Deal]]:
    """Each action with its seat, and the deal after it."""
    deal = _as_dealt(record)

    def act(seat: int, action: turns.Action) -> tuple[int, turns.Action, Deal]:
        nonlocal deal
        deal = turns.apply(deal, seat, action)
        return seat, action, deal

    for bid in record["bids"]:
        yield act(bid["seat"], bid)
    while deal.phase == "doubling":
        seat = turns.waiting_for(deal)[0]
        kind = turns.allowed_actions(deal, seat)[0] if record["doubles"][seat] else "pass"
        yield act(seat, {"type": kind})
    if record.get("hand_opened"):
        yield act(record["landlord"], {"type": "open_hand"})
    read_as = iter(record.get("as", ()))
    for cards in record["history"]:
        if deal.phase != "playing":
            raise Refusal("wrong_phase")
        action = {"type": "play" if cards else "pass", "cards": cards, "as": next(read_as, None)}
        yield act(turns.waiting_for(deal)[0], action)


def _as_dealt(record: Record) -> Deal:
    return new_deal(
        Seed(record["secret"], tuple(record["values"])),
        record["bidding"],
        record["doubling"],
        record["bids"][0]["seat"],
        redeals=record["redeals"],
        variant=variant_of(record),
        landlord_double=record.get("landlord_double", False),
        open_hand=record.get("open_hand", False),
    )


def verify(record: Record) -> None:
    """Checks the hash, the shuffle, every action and the scores of a well-formed record."""
    if fairness.commitment(record["secret"]) != record["hash"]:
        raise FalseRecord("the secret does not have the hash that was shown before the deal")
    seed = Seed(record["secret"], record["values"])
    hands, kitty = fairness.dealt(seed, record["redeals"], variant_of(record))
    for seat, hand in enumerate(hands):
        _check_cards(f"seat {seat}'s hand", hand, record["hands"][seat])
    _check_cards("the kitty", kitty, record["kitty"])
    try:
        *_, deal = replay(record)
    except Refusal as refusal:
        raise FalseRecord(f"an action breaks the rules: {refusal}") from None
    if deal.phase != "finished":
        raise FalseRecord("the plays stop before the deal is over")
    true, told = record_of(deal), {**_FORMAT_1_DEFAULTS, **record}
    for field in ("redeals", "bidding", "landlord", "wild", "as", "doubles", "scores"):
        if true[field] != told[field]:
            raise FalseRecord(f"'{field}' should be {true[field]}, by the actions recorded")


def _check_cards(whose: str, dealt: Sequence[str], recorded: Sequence[str]) -> None:
    if sorted(dealt) != sorted(recorded):
        raise FalseRecord(f"{whose} is not what the secret and the players' values deal")
