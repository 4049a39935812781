"""What a login, a deletion and a download do with a player's lessons."""

from typing import Any

from accounts.models import User
from accounts.relations import Erased, Moved, Section, declare
from doudizhu.learn.models import FinishedLesson, Retry


def _export(user: User) -> dict[str, Any]:
    retries = Retry.objects.filter(part__user=user)
    return {
        "lessons": list(FinishedLesson.objects.filter(user=user).values_list("name", flat=True)),
        "mistakes": retries.values("part__result__slug", "index", "is_right").iterator(),
    }


def _forget_retries(user: User) -> None:
    Retry.objects.filter(part__user=user).delete()


declare(
    FinishedLesson,
    "user",
    login=Moved(key=["name"]),
    deletion=Erased(first=_forget_retries),
    download=Section("learning", _export),
)
