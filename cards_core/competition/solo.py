"""The bots of a challenge: their every choice follows from the deal's secret and their view."""

import hashlib
from collections.abc import Mapping
from typing import Any

from cards_core.doudizhu import game, turns, variant_bots, visibility
from cards_core.doudizhu.deal import Deal
from cards_core.levels import Level

OPPONENTS: Level = "strong"
#: The bot whose score in the players' seat is par.
PAR: Level = "strong"


def bot_action(view: Mapping[str, Any], level: Level, secret: str) -> dict[str, Any]:
    moment = f"bot:{secret}:{view['redeals']}:{len(view['bids'])}:{len(view['history'])}"
    seed = int.from_bytes(hashlib.sha256(moment.encode()).digest()[:8], "big")
    return variant_bots.choose_action(view, level, seed)


def dealt(given: Mapping[str, Any], rules: Mapping[str, Any]) -> Deal:
    """A given deal, as a room with those options would deal it."""
    state = game.apply(game.new_state(), None, {"type": "give", "deals": [given]})
    opening = {**rules, "type": "deal", "first": 0, "players": [], "rated": False}
    deal = game.apply(state, None, opening).deal
    assert deal
    return deal


def after_turn(deal: Deal, seat: int, level: Level) -> Deal:
    """The deal after one bot's move, with a bot of ``level`` in the players' seat."""
    actor = turns.waiting_for(deal)[0]
    view = visibility.view(deal, actor)
    action = bot_action(view, level if actor == seat else OPPONENTS, deal.seed.secret)
    return turns.apply(deal, actor, action)
