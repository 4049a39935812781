"""What games add to the wallet, from their ``ready()``."""

from collections.abc import Callable

from django_stubs_ext import StrOrPromise

# The label of each kind of ledger entry that a game posts, by its name of up to 16 characters.
entry_kinds: dict[str, StrOrPromise] = {}
# Each gives the code of a room where a user has a bet open, or "". That rules out a refill.
open_stakes: list[Callable[[int], str]] = []


def open_stake_at(user_id: int) -> str:
    return next(filter(None, (find(user_id) for find in open_stakes)), "")
