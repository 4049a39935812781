"""The same deals for many players: a secret each, one commitment to them all, and the points."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence

from cards_core.doudizhu import fairness

#: Rounds can be added to an event, so it commits to the deals of as many as it could ever have.
MOST_ROUNDS = 20


def secret_of(event_secret: str, round_number: int, deal_number: int) -> str:
    """Knowing one deal's secret tells nothing of another's. Both numbers count from 1."""
    message = f"{round_number}:{deal_number}".encode()
    return hmac.new(event_secret.encode(), message, hashlib.sha256).hexdigest()


def points(score: int, scores: Mapping[int, int]) -> float:
    """A point for each lower score and half for each equal one. ``scores`` counts the others'."""
    return sum(count for other, count in scores.items() if other < score) + scores.get(score, 0) / 2


def first_bidder(deal_number: int, seats: int) -> int:
    return (deal_number - 1) % seats


def hashes(event_secret: str, deals_a_round: int) -> list[list[str]]:
    """Each deal's hash, by round and deal."""
    return [
        [
            fairness.commitment(secret_of(event_secret, round_number, deal_number))
            for deal_number in range(1, deals_a_round + 1)
        ]
        for round_number in range(1, MOST_ROUNDS + 1)
    ]


def commitment(deal_hashes: Sequence[Sequence[str]]) -> str:
    """SHA-256 of the hashes, a round to a line."""
    return fairness.commitment("\n".join(" ".join(row) for row in deal_hashes))
