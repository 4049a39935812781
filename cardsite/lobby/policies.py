"""How each kind of room waits for someone who is missing. ``seats.timeouts`` applies it."""

from typing import Literal, NamedTuple

# With their page closed for this long, a person is away.
AWAY_SECONDS = 60
# So is one whose clock runs out this many times in a row.
TIMEOUTS_BEFORE_AWAY = 2
# The clock that ends a wait which had none.
HURRY_SECONDS = 30


class Policy(NamedTuple):
    # With no clock, how long a person may keep others waiting before one can start. None: for ever.
    patience: float | None = 45
    # The time to get ready, once someone waits for a full table. None: no clock.
    ready_seconds: float | None = None
    # What follows when that time runs out.
    unready: Literal["bench", "leave"] = "bench"
    # How soon a deal starts even if nobody is ready. None: never.
    deals_after: float | None = None
    # Whether a person who is away, with their page closed, loses their place to those who are here.
    evicts: bool = False
    # Whether play goes on whoever is there, since other tables wait. Clocks then start themselves.
    plays_on: bool = False
    # The longest turn of a person who is offline or away. None: the same as anybody's.
    away_turn_seconds: float | None = None
    # How long the seats are kept with nobody online. None: for ever.
    deserted_seconds: float | None = 24 * 3600
    may_pause: bool = True
    has_auto_play: bool = True
    # Whether a bot whose search is late is waited for. Otherwise it makes a simple move.
    waits_for_bots: bool = False


PRIVATE = Policy()
PUBLIC = Policy(ready_seconds=30, unready="leave", evicts=True, may_pause=False)
STANDING = Policy(evicts=True)
RESERVED = {
    "event": Policy(
        patience=150,
        deals_after=30,
        plays_on=True,
        away_turn_seconds=10,
        deserted_seconds=None,
        may_pause=False,
    ),
    "challenge": Policy(
        patience=None,
        deserted_seconds=600,
        may_pause=False,
        has_auto_play=False,
        waits_for_bots=True,
    ),
}
