"""What higher apps add to accounts, from their ``ready()``: invitations and profiles' panels."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from accounts.models import User


@dataclass(frozen=True)
class Offer:
    """What an invitation is to, in the reader's language."""

    # Fixed text, fit for mail: "Dou Dizhu", "a Poker Solitaire challenge".
    title: StrOrPromise
    # Short facts for the landing page, such as the room's options.
    details: Sequence[StrOrPromise] = ()
    players: Sequence[str] = ()
    # Where a spectator may go instead, if anywhere.
    watch_url: str = ""
    # What joining would mean just now, if not the obvious: a place on the bench, say.
    note: StrOrPromise = ""
    admits_guests: bool = True


class InvitationKind(ABC):
    """Something to invite people to. A target names one of them, such as a room's code."""

    name: str

    @abstractmethod
    def describe(self, target: str) -> Offer:
        """Raises a refusal if the target is gone. Changes nothing."""

    @abstractmethod
    def check_open(self, target: str) -> None:
        """Raises a refusal if a newcomer could not join now, as when the room is full."""

    def admits(self, user: User, target: str) -> bool:
        """False if something keeps this user out, such as a block. Nobody can then invite them."""
        return True

    def on_withdrawn(self, target: str) -> None:  # noqa: B027 (most kinds have nothing to do)
        """A link to it has been withdrawn. From now on its code alone should let nobody in."""

    @abstractmethod
    def url_for_member(self, user: User, target: str) -> str | None:
        """Where the user goes if they are in already. Only such users may invite others."""

    @abstractmethod
    def accept(self, request: HttpRequest, user: User, target: str) -> str:
        """Puts the user in, and says where they go. Raises a refusal if it cannot."""


@dataclass(frozen=True)
class ProfilePanel:
    """A section of the profile page. A context of ``{}`` leaves it out."""

    template: str
    context: Callable[[HttpRequest, User], dict[str, Any]]
    order: int


invitation_kinds: dict[str, InvitationKind] = {}
profile_panels: list[ProfilePanel] = []
# Each gives the ids of the people whom a user has lately played with, the latest first.
recent_partners: list[Callable[[User], Sequence[int]]] = []
# Each gives the ids, none of them null, of guests who are never deleted for being idle.
kept_guests: list[Callable[[], QuerySet[Any, Any]]] = []
