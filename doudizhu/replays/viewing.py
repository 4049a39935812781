"""Finished deals as people look at them again: who may, and what they get."""

from typing import Any

from django.db.models import Prefetch

from cards_core import Refusal
from cards_core.doudizhu import records, visibility
from cardsite.lib.addresses import public_url
from cardsite.lobby.play import codes
from doudizhu.challenges import access
from doudizhu.events import deals as event_deals
from doudizhu.models import Part, Result


def find(user_id: int | None, **where: object) -> Result:
    """A deal that the user may see. A private one looks the same as one that never was."""
    parts = Prefetch("parts", Part.objects.select_related("user"))
    results = Result.objects.select_related("room").prefetch_related(parts)
    result = results.filter(**where).first()
    if result is None or not (
        result.is_open
        or part_of(result, user_id)
        or access.may_watch(user_id, result)
        or event_deals.may_watch(user_id, result)
    ):
        raise Refusal("replay_private")
    return result


def find_in_room(user_id: int | None, code: str, number: int) -> Result:
    return find(user_id, room__code=codes.tidy(code), number=min(number, 2**31 - 1))


def part_of(result: Result, user_id: int | None) -> Part | None:
    return next((part for part in result.parts.all() if user_id and part.user_id == user_id), None)


def own_part(result: Result, user_id: int) -> Part:
    part = part_of(result, user_id)
    if part is None:
        raise Refusal("not_your_deal")
    return part


def share(part: Part) -> None:
    if access.is_held(part.result):
        raise Refusal("cards_held")
    Result.objects.filter(pk=part.result_id, is_open=False).update(is_open=True, is_shared=True)


def unshare(part: Part) -> None:
    """A public room's deal was never shared, and stays open."""
    Result.objects.filter(pk=part.result_id, is_shared=True).update(is_open=False, is_shared=False)


def download(result: Result, players: list[str] | None = None) -> dict[str, Any]:
    return {
        "format": result.record["format"],
        "replay": public_url(result.get_absolute_url()),
        "finished_at": result.finished_at.isoformat(),
        "players": players or [part.name for part in result.parts.all()],
        **result.record,
    }


def frames(result: Result) -> list[dict[str, Any]]:
    """The table after each action, with every hand open."""
    return [
        visibility.public_view(deal) | {"hands": deal.hands}
        for deal in records.replay(result.record)
    ]
