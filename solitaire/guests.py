"""Finds the games that visitors began in 0.1.0, before guests were users."""

from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest

from accounts import guests
from accounts.data import handover
from accounts.models import User
from solitaire.models import Game

# Where the first release kept a visitor's secret.
_SESSION_KEY = "solitaire_guest"


def player_of(request: HttpRequest) -> User | None:
    """Whoever is logged in, or else the guest that an early visitor's cookie stands for."""
    if isinstance(request.user, User):
        return request.user
    visitor = _early_visitor(request)
    # Where guests are off, the cookie opens their Solitaire games and nothing else.
    if visitor and guests.are_allowed():
        auth.login(request, visitor)
    return visitor


def adopt_early_games(request: HttpRequest, user: User, **_signal: Any) -> None:
    """For an early visitor who logs in, or becomes a guest, before they come back to Solitaire."""
    visitor = _early_visitor(request)
    request.session.pop(_SESSION_KEY, None)
    if visitor and visitor != user:
        for note in handover.hand_over(visitor, user):
            messages.warning(request, note)


def _early_visitor(request: HttpRequest) -> User | None:
    if not (secret := request.session.get(_SESSION_KEY)):
        return None
    games = Game.objects.filter(guest=secret, user__is_guest=True, user__is_active=True)
    game = games.select_related("user").first()
    return game.user if game else None
