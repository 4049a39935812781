"""The engine lists and makes moves as each variant's rules do. It runs here as plain Python."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from cards_core.doudizhu import VARIANTS
from cards_core.doudizhu.bots.engine.hands import pack, unpack
from cards_core.doudizhu.bots.engine.moves import encode, list_moves
from cards_core.doudizhu.bots.engine.reading import rules_of
from cards_core.doudizhu.position import without


def listed(variant, hand, to_beat):
    table = SimpleNamespace(**rules_of(variant), seat=0, to_beat=encode(to_beat))
    table.hands = [pack(hand, variant.wild)]
    moves = SimpleNamespace(cards={}, codes={}, pool={}, split=SimpleNamespace(stack={}))
    list_moves(moves, table)
    return [(unpack(moves.cards[n], variant.wild), moves.codes[n]) for n in range(moves.count)]


@pytest.mark.parametrize("name", ["classic", "wild", "four"])
def test_its_moves_are_legal_and_miss_no_body_that_needs_no_wild_card(name):
    rng = random.Random(1)
    for _ in range(150):
        variant = replace(VARIANTS[name], wild=rng.choice("37A2") if name == "wild" else None)
        deck = sorted(card[0] for card in variant.deck * variant.decks)
        some = rng.choice([deck, deck[rng.randrange(len(deck) // 2) :][: 28 * variant.decks]])
        hand = "".join(rng.sample(some, rng.randint(1, variant.hand_size + variant.kitty_size)))
        rest = without("".join(deck), hand)[rng.randrange(20) :]
        others = list(variant.selections("".join(rng.sample(rest[:24], 12))).values())
        top = rng.choice([None, rng.choice(others), others[-1]])

        moves = listed(variant, hand, top)
        assert len(set(moves)) == len(moves)
        assert (("", 0) in moves) == bool(top)
        for cards, code in filter(any, moves):
            assert all(cards.count(rank) <= hand.count(rank) for rank in cards)
            assert code in map(encode, variant.judge(cards, top))
        plain = variant.selections(hand.replace(variant.wild or "-", ""), top).values()
        # A bomb is listed only with all its cards, and several kickers come from a few ranks.
        whole = [p for p in plain if p.kind != "bomb" or len(p.ranks) == hand.count(p.ranks[0])]
        wanted = {encode(play) for play in whole if name != "four" or play.kind != "plane_pairs"}
        assert wanted <= {code for _, code in moves}
