"""What the Play button deals: a variant and opponents, as the player last chose them."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from cards_core import Refusal, text
from cardsite.live.database import write_from_thread
from cardsite.lobby.models import HostOptions
from doudizhu.options import VARIANT_NAMES

BOTS = {"easy": _("Easy bots"), "normal": _("Normal bots"), "strong": _("Strong bots")}
OPPONENTS = {
    **BOTS,
    "rated": pgettext_lazy("opponents", "Rated"),
    "friends": pgettext_lazy("opponents", "Friends"),
    "anyone": pgettext_lazy("opponents", "Anyone"),
}
# Stored beside the options of the player's last room, which are under the game's own name.
_KEY = "doudizhu-play"


class Choice(NamedTuple):
    variant: str = "classic"
    opponents: str = "easy"


def last(user: User | AnonymousUser) -> Choice:
    stored = HostOptions.objects.filter(user_id=user.pk or 0, game=_KEY).first()
    return Choice(**stored.options) if stored else Choice()


def update(user: User, form: Mapping[str, Any]) -> Choice:
    """Remembers what a form chose. What it leaves out stays as it was."""
    before = last(user)
    choice = Choice(
        one_of(VARIANT_NAMES, "variant", form.get("variant") or before.variant),
        one_of(OPPONENTS, "opponents", form.get("opponents") or before.opponents),
    )
    if choice != before:
        values = {"options": choice._asdict()}
        write_from_thread(HostOptions.objects.update_or_create, values, user=user, game=_KEY)
    return choice


def one_of(names: Collection[str], field: str, typed: str) -> str:
    name = text.tidy(typed[:40]).lower()
    if name not in names:
        raise Refusal("invalid", field=field, reason=f"choose one of {', '.join(names)}")
    return name
