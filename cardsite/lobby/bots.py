"""The bots' levels, for every game: their names, and how long each may search."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from cards_core.levels import Level


class BotLevel(NamedTuple):
    label: StrOrPromise
    bot_name: StrOrPromise
    # A search that has taken this long is ended, and the bot makes a simple move.
    budget_seconds: float


class BotJob(NamedTuple):
    """A search for another process. It must pickle."""

    search: Callable[[], Any]
    budget_seconds: float


LEVELS: dict[Level, BotLevel] = {
    "easy": BotLevel(_("Easy"), _("Easy bot"), 1),
    "normal": BotLevel(_("Normal"), _("Normal bot"), 1),
    "strong": BotLevel(_("Strong"), _("Strong bot"), 2),
}
# Uneven, as a person's are.
_PAUSES = (0.7, 1.0, 0.8, 1.2)
# For players who have asked for fast bots: just long enough to see each play land.
_FAST_PAUSE = 0.1


def number(seat: int, seat_count: int) -> int | None:
    """Tells bots apart, where there can be several. The host is usually in seat 0."""
    return (seat or seat_count) if seat_count > 2 else None


def name(level: Level, seat: int, seat_count: int) -> str:
    """In the reader's language."""
    return f"{LEVELS[level].bot_name} {number(seat, seat_count) or ''}".strip()


def pause_seconds(turn: int, *, is_fast: bool = False) -> float:
    """How long a bot waits before it moves, so that people can follow it."""
    share = _FAST_PAUSE if is_fast else _PAUSES[turn % len(_PAUSES)]
    return float(share * settings.CARDSITE_BOT_PAUSE_MS / 1000)
