"""What apps put on the home page and in the top bar. Each adds its own from ``ready()``.

``game`` is the label of the game that an item belongs to: it is hidden while that game is off.
The functions run on every visit to the home page, so they make few queries and write nothing.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from accounts.models import User


@dataclass(frozen=True)
class Waiting:
    """Something that waits for a user, such as a friend's challenge or their club's evening."""

    title: StrOrPromise
    detail: StrOrPromise
    url: str
    # One word for its button.
    action: StrOrPromise
    # A symbol of cardsite/icons.svg.
    icon: str
    # Whether the button posts to the address, rather than opens it.
    posts: bool = False
    # The id under which the inbox has the same news, so that it need not open over the page.
    news_id: str = ""


@dataclass(frozen=True)
class Today:
    """One of the day's three things to play, and how far the visitor has got."""

    title: StrOrPromise
    # Up to about 14 letters: "2 of 6", "Solved", "87%".
    status: StrOrPromise
    url: str
    icon: str
    done: int = 0
    total: int = 1


@dataclass(frozen=True)
class Place:
    """A place in the top bar."""

    label: StrOrPromise
    url_name: str
    icon: str
    order: int
    game: str = ""
    # It is marked as the current place on the pages whose paths start so, and on its own.
    paths: tuple[str, ...] = ()


WaitingSource = Callable[[User], Iterable[Waiting]]
# It is given None for a visitor who has not played yet.
TodaySource = Callable[[User | None], Today | None]

places: list[Place] = []
# By game: draws the top of the page, in the place of that game's tile. The first that is on wins.
panels: dict[str, Callable[[HttpRequest], str]] = {}
waiting_sources: list[tuple[str, WaitingSource]] = []
today_sources: dict[int, tuple[str, TodaySource]] = {}


def add_waiting(source: WaitingSource, *, game: str) -> None:
    waiting_sources.append((game, source))


def add_today(source: TodaySource, *, game: str, order: int) -> None:
    today_sources[order] = (game, source)
