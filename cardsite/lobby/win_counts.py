"""Wins, losses and draws, for the games that keep no results of their own."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.http import HttpRequest

from accounts.models import User
from cardsite.lib import catalogue
from cardsite.lobby import games
from cardsite.lobby.models import Tally
from cardsite.lobby.table import Table


def count(table: Table[Any], scores: Sequence[int]) -> None:
    # In id order, since the same players' games in two rooms may end at once.
    by_user = sorted((seat.user_id, scores[i]) for i, seat in table.taken() if seat.user_id)
    for user_id, score in by_user:
        outcome = "wins" if score > 0 else "losses" if max(scores) > 0 else "draws"
        _add(user_id, table.game.name, {outcome: 1})


def panel(request: HttpRequest, user: User) -> dict[str, Any]:
    offered = [name for name in games.registered if catalogue.is_on(name)]
    own = Tally.objects.filter(user=user, game__in=offered).order_by("pk")
    return {"counts": [(games.named(each.game).title, each) for each in own]} if own else {}


def export(user: User) -> list[Any]:
    return list(Tally.objects.filter(user=user).values("game", "wins", "losses", "draws"))


def move_guest(guest: User, member: User) -> None:
    for amounts in export(guest):
        _add(member.pk, amounts.pop("game"), amounts)


def _add(user_id: int, game: str, amounts: dict[str, int]) -> None:
    tally, _ = Tally.objects.get_or_create(user_id=user_id, game=game)
    Tally.objects.filter(pk=tally.pk).update(**{name: F(name) + amounts[name] for name in amounts})
