"""Why one move was worse than another, as a fact that its player could see at the table."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from cards_core.doudizhu.bots.certainty import can_be_followed, sure_wins
from cards_core.doudizhu.bots.hand_cost import plan
from cards_core.doudizhu.bots.view import View
from cards_core.doudizhu.plays import ACE, RANKS, Play
from cards_core.doudizhu.position import LANDLORD, without

Reason = Literal[
    "could_go_out",
    "sure_win",
    "over_partner",
    "rival_one_card",
    "rival_two_cards",
    "feed_partner",
    "needed_bomb",
    "early_bomb",
    "shield_partner",
    "rival_nearly_out",
    "free_discard",
    "gave_way",
    "kept_passing",
    "breaks_rocket",
    "breaks_bomb",
    "breaks_plane",
    "breaks_pair_straight",
    "breaks_straight",
    "breaks_triple",
    "breaks_pair",
    "spent_high_cards",
    "wrong_kicker",
    "too_high",
    "too_low",
    "keeps_lead",
    "more_cards",
    "way_back",
    "harder_hand",
    "better_to_wait",
    "wins_more_often",
]
Facts = dict[str, str | int]
_Found = Iterator[tuple[Reason, Facts]]

_CHAINS: dict[int, Reason] = {1: "breaks_straight", 2: "breaks_pair_straight", 3: "breaks_plane"}
_SETS: dict[int, Reason] = {2: "breaks_pair", 3: "breaks_triple"}
_NEARLY_OUT = 5
_SHORTEST_STRAIGHT = 5


class Choice(NamedTuple):
    """A move as it is read, None for a pass, and the ranks of the cards that make it."""

    play: Play | None
    cards: str

    @property
    def is_bomb(self) -> bool:
        return self.play is not None and self.play.kind in ("bomb", "rocket")


def reason_for(view: View, played: Choice, better: Choice) -> tuple[Reason, Facts]:
    """The most telling fact that holds. The search, not the fact, decided which move is better."""
    rest = _of_play(view, played, better) if played.play else _of_pass(view, better)
    found = chain(_of_the_end(view, played, better), rest)
    reason, facts = next(found, ("wins_more_often", {}))
    if view.variant.wild:  # The same cards may be better when read another way.
        moves = {"played": played.play, "better": better.play}
        facts |= {name: play.ranks if play else "" for name, play in moves.items()}
    return reason, facts | {"to_beat": view.to_beat.ranks if view.to_beat else ""}


def loose_cards(hand: str) -> str:
    """The single cards below the 2 that are in no straight."""
    runs = [RANKS[low : low + _SHORTEST_STRAIGHT] for low in range(ACE + 2 - _SHORTEST_STRAIGHT)]
    in_straights = "".join(run for run in runs if not without(run, hand))
    return "".join(r for r in RANKS[: ACE + 1] if hand.count(r) == 1 and r not in in_straights)


def _of_the_end(view: View, played: Choice, better: Choice) -> _Found:
    if view.goes_out(better.play):
        yield "could_go_out", {}
    sure = sure_wins(view, view.plays)
    if better.play in sure and played.play not in sure:
        yield "sure_win", {}
    # What the next player would have to beat after each move.
    left, instead = played.play or view.to_beat, better.play or view.to_beat
    is_own_sides = played.play or (view.follows_partner and view.next_seat == LANDLORD)
    if left and instead and is_own_sides and (count := len(left.ranks)) in view.rivals_to_go:
        is_safer = not left.same_shape(instead) or instead.low > left.low
        if is_safer and count <= 2 and can_be_followed(left, view):
            yield (
                "rival_one_card" if count == 1 else "rival_two_cards",
                {"left": view.rivals_left[view.rivals_to_go.index(count)], "under": left.ranks},
            )
    if view.partner and played.play and better.play and not view.to_beat:
        is_lower = not played.play.same_shape(better.play) or better.play.low < played.play.low
        if is_lower and len(better.cards) == view.left[view.partner] <= 2:
            answers = view.variant.selections(view.unseen, better.play).values()
            if any(each.same_shape(better.play) for each in answers):
                yield "feed_partner", {"left": len(better.cards)}


def _of_pass(view: View, better: Choice) -> _Found:
    assert view.owner is not None
    if not view.follows_partner and view.left[view.owner] <= _NEARLY_OUT:
        yield "rival_nearly_out", {"left": view.left[view.owner]}
    if better.is_bomb:
        yield "needed_bomb", {}
    if better.cards in set(_loose(view, view.hand)) and better.cards not in "KA":
        yield "free_discard", {}
    if not view.follows_partner:
        yield "gave_way", {}
    elif view.next_seat == LANDLORD:
        yield "shield_partner", {}


def _of_play(view: View, played: Choice, better: Choice) -> _Found:
    play, instead = played.play, better.play
    assert play is not None
    rest, rest_instead = without(view.hand, played.cards), without(view.hand, better.cards)
    if view.follows_partner and not instead:
        yield "over_partner", {}
    if played.is_bomb and not better.is_bomb:
        yield "early_bomb", {"left": min(view.rivals_left)}
    yield from _broken(view, played, better)
    if instead and instead.same_shape(play):
        if instead.low == play.low and played.cards != better.cards:
            kickers = without(played.cards, better.cards), without(better.cards, played.cards)
            yield "wrong_kicker", {"cards": kickers[0], "instead": kickers[1]}
        if instead.low < play.low:
            yield "too_high", {}
        if view.to_beat and instead.low > play.low and can_be_followed(play, view):
            yield "too_low", {}
    if high := "".join(rank for rank in without(played.cards, better.cards) if rank in "2LB"):
        yield "spent_high_cards", {"cards": high}
    if not instead:
        yield "better_to_wait", {}
        return
    if better.is_bomb and not played.is_bomb:
        yield "needed_bomb", {}
    if can_be_followed(play, view) and not can_be_followed(instead, view):
        yield "keeps_lead", {}
    if stranded := without(_loose(view, rest), _loose(view, rest_instead) + better.cards):
        yield "harder_hand", {"loose": stranded}
    if len(better.cards) >= len(played.cards) + 2:
        yield "more_cards", {"count": len(better.cards), "fewer": len(played.cards)}
    if not view.to_beat and (back := _way_back(view, better)) and not _way_back(view, played):
        yield "way_back", {"cards": back}
    if better.cards in set(_loose(view, view.hand)) and played.cards not in set(
        _loose(view, view.hand)
    ):
        yield "free_discard", {}


def _broken(view: View, played: Choice, better: Choice) -> _Found:
    """The parts of the hand's best split that ``played`` takes apart, and ``better`` does not."""
    best, rest = plan(view.hand, view.variant), without(view.hand, played.cards)
    whole = without(view.hand, better.cards), better.cards
    for group in sorted({*best.groups, *best.loose}, key=lambda g: (-g.length * g.width, g.low)):
        cards = "".join(rank * group.width for rank in RANKS[group.low :][: group.length])
        is_broken = without(cards, rest) and without(cards, played.cards)
        if not is_broken or all(without(cards, each) for each in whole):
            continue
        loose = "".join(rank for rank in _loose(view, rest) if rank in cards)
        facts: Facts = {"cards": cards, "loose": loose}
        if "L" in cards and "B" in cards:
            yield "breaks_rocket", facts
        elif group.length == 1:
            yield _SETS.get(group.width, "breaks_bomb"), facts
        elif loose or group.width > 1:
            yield _CHAINS[group.width], facts


def _loose(view: View, hand: str) -> str:
    """With a wild card in hand, any card may still find a place."""
    return "" if view.variant.wild and view.variant.wild in hand else loose_cards(hand)


def _way_back(view: View, lead: Choice) -> str:
    """A play of the lead's shape that the hand keeps, and that no rival can top."""
    assert lead.play is not None
    higher = view.variant.selections(without(view.hand, lead.cards), lead.play)
    tops = (
        c for c, p in higher.items() if p.same_shape(lead.play) and not can_be_followed(p, view)
    )
    return next(tops, "")
