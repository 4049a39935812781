"""Fit the chances that bots bid by to deals that the policy plays, and write odds.json.

python -m cards_core.doudizhu.bots.training.odds
"""

import json
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cards_core.doudizhu.bots.bidding import ODDS_FILE, Odds, traits
from cards_core.doudizhu.bots.engine.hands import unpack
from cards_core.doudizhu.bots.engine.layout import weights_file
from cards_core.doudizhu.bots.engine.moves import PASS, encode
from cards_core.doudizhu.bots.engine.network import load_networks
from cards_core.doudizhu.bots.engine.playouts import play_out
from cards_core.doudizhu.bots.engine.records import WORKSPACE, aligned_zeros
from cards_core.doudizhu.bots.engine.tells import Floats
from cards_core.doudizhu.bots.training.deals import deal_tables
from cards_core.doudizhu.plays import RANKS
from cards_core.doudizhu.position import LANDLORD
from cards_core.doudizhu.variants import VARIANTS, Variant

DEALS = 8000


def landlord_wins(variant: Variant, tables: NDArray[np.void]) -> NDArray[np.bool_]:
    """Let the networks play every seat of each deal."""
    tables = tables.copy()
    # A play-out starts with a given move: here, the last farmer's pass that leaves the lead.
    tables["seat"], tables["passes"] = variant.seats - 1, variant.seats - 2
    tables["to_beat"] = encode(variant.rocket)
    networks, workspaces = load_networks(weights_file(variant)), aligned_zeros((1,), WORKSPACE)
    play_out(networks, workspaces, tables, (0, PASS), True, np.empty(len(tables)))
    wins: NDArray[np.bool_] = tables["seat"] == LANDLORD
    return wins


def traits_by_seat(variant: Variant, table: np.void) -> list[dict[str, float]]:
    """Of the hands before the kitty is given."""
    wild = RANKS[table["wild"]] if variant.has_wild else None
    hands = table["hands"][0] - table["kitty"], *table["hands"][1 : variant.seats]
    return [traits(unpack(hand, wild), replace(variant, wild=wild)) for hand in hands]


def _regression(rows: Floats, wins: NDArray[np.bool_]) -> Floats:
    """Logistic, by Newton's method. A column that never varies gets no weight."""
    weights, ridge = np.zeros(rows.shape[1]), 0.01 * np.eye(rows.shape[1])
    for _ in range(10):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * (chances * (1 - chances))) @ rows + ridge
        weights += np.linalg.solve(curvature, rows.T @ (wins - chances))
    return weights.round(3)


def fit(variant: Variant, deals: int) -> Odds:
    tables = deal_tables(variant, deals, np.random.default_rng(0), is_mixed=False)
    # Bidding by expected points is for strong players. People go by the hands' strengths too.
    strong_wins, tables["insight"] = landlord_wins(variant, tables), 0
    wins, named = landlord_wins(variant, tables), [traits_by_seat(variant, t) for t in tables]
    rows = np.array([[list(hand.values()) for hand in hands] for hands in named], float)
    robs = np.maximum(tables["allowance"] - 1, 0)
    weights = _regression(np.column_stack([rows[:, 0], robs]), wins)[:-1]
    own, *others = (rows @ weights).T
    table = _regression(np.column_stack([np.ones(deals), own, sum(others), robs]), strong_wins)
    spreads = np.round([own.mean(), own.std(), np.corrcoef(own, others[0])[0, 1]], 3).tolist()
    by_name = dict(zip(named[0][0], weights.tolist(), strict=True))
    return Odds(by_name, spreads[0], spreads[1], spreads[2], table.tolist())


def main() -> None:
    odds = {name: fit(variant, DEALS)._asdict() for name, variant in VARIANTS.items()}
    ODDS_FILE.write_text(json.dumps(odds, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
