"""The bots of a challenge: their every choice follows from the deal's secret and their view."""

import hashlib
from collections.abc import Mapping
from typing import Any

from cards_core.doudizhu import game, records, variant_bots, visibility
from cards_core.levels import Level

OPPONENTS: Level = "strong"
#: The bot whose score in the players' seat is par.
PAR: Level = "strong"


def bot_action(view: Mapping[str, Any], level: Level, secret: str) -> dict[str, Any]:
    moment = f"bot:{secret}:{view['redeals']}:{len(view['bids'])}:{len(view['history'])}"
    seed = int.from_bytes(hashlib.sha256(moment.encode()).digest()[:8], "big")
    return variant_bots.choose_action(view, level, seed)


def play_deal(
    given: Mapping[str, Any], rules: Mapping[str, Any], seat: int, level: Level
) -> dict[str, Any]:
    """The record of a given deal, with a bot of ``level`` in the players' seat."""
    state = game.apply(game.new_state(), None, {"type": "give", "deals": [given]})
    opening = {**rules, "type": "deal", "first": 0, "players": [], "rated": False}
    state = game.apply(state, None, opening)
    while state.deal and state.in_play:
        actor = game.waiting_for(state)[0]
        view = visibility.view(state.deal, actor)
        action = bot_action(view, level if actor == seat else OPPONENTS, given["secret"])
        state = game.apply(state, actor, action)
    assert state.deal
    return records.record_of(state.deal)
