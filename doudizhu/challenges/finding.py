"""The ways to a challenge: its code, an invitation, and the home page."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts import friends, registry
from accounts.models import User
from cards_core import Refusal
from cardsite.lib.site_settings import site
from cardsite.live import database
from cardsite.lobby.pages import home_items
from cardsite.lobby.play import codes
from doudizhu.challenges import opening, playing
from doudizhu.challenges.models import Attempt, Challenge, Entry
from doudizhu.options import VARIANT_NAMES, name_rules

_WAITING = 3


def public() -> QuerySet[Challenge]:
    """Those that a code opens. A rated deal is its player's alone."""
    return Challenge.objects.exclude(kind=Challenge.Kind.RATED)


def find(typed: str, user_id: int | None, address: str = "") -> Challenge:
    found = codes.find(public(), typed, user_id, address, missing="challenge_not_found")
    if not found.is_shown_to(user_id):
        raise Refusal("kept_to_club")
    return found


def describe(challenge: Challenge) -> list[str]:
    count, variant = challenge.deal_count, challenge.options["variant"]
    deals = ngettext("%(count)s deal", "%(count)s deals", count) % {"count": count}
    if challenge.kind != Challenge.Kind.FRIENDS:
        return [deals, _("Points bidding")]
    variants = [] if variant == "classic" else [str(VARIANT_NAMES[variant])]
    return [deals, *variants, *name_rules(challenge.options)]


def entered(user_id: int) -> QuerySet[Any]:
    """The user's entries in friends' challenges, the latest first, each with its deals ``done``."""
    entries = Entry.objects.filter(user=user_id, challenge__kind=Challenge.Kind.FRIENDS)
    done = Count("attempts", filter=Q(attempts__ended_at__isnull=False))
    return entries.annotate(done=done).select_related("challenge__opener").order_by("-pk")


def waiting(user: User) -> Iterator[home_items.Waiting]:
    still_open = entered(user.pk).filter(challenge__closes_at__gt=timezone.now())
    for entry in still_open.filter(done__lt=F("challenge__deal_count"))[:_WAITING]:
        challenge = entry.challenge
        counts = {"done": entry.done, "deals": challenge.deal_count}
        detail = _("%(done)s of %(deals)s deals played") % counts
        url = challenge.get_absolute_url()
        yield home_items.Waiting(
            title(challenge), detail, url, pgettext("a challenge", "Play"), "flag"
        )


def title(challenge: Challenge) -> str:
    if challenge.kind == Challenge.Kind.FRIENDS and challenge.opener:
        return _("%(name)s’s challenge") % {"name": challenge.opener.username}
    if challenge.day and challenge.is_closed:
        day = formats.date_format(challenge.day, "MONTH_DAY_FORMAT")
        return _("The deals of %(day)s") % {"day": day}
    return str(challenge)


def today(user: User | None) -> home_items.Today:
    day = site.today() - timedelta(days=user is None or user.is_guest)
    ended = Attempt.objects.filter(entry__challenge__day=day, ended_at__isnull=False)
    done, deals = ended.filter(entry__user=user).count() if user else 0, opening.DAILY_DEALS
    status = _("%(done)s of %(deals)s") % {"done": done, "deals": deals}
    url = reverse("doudizhu:challenges:today")
    return home_items.Today(pgettext("today’s", "Deals"), status, url, "cards", done, deals)


class ChallengeInvitation(registry.InvitationKind):
    name = "challenge"

    def describe(self, target: str) -> registry.Offer:
        challenge = self._find(target)
        return registry.Offer(
            title=_("a Dou Dizhu challenge"),
            details=describe(challenge),
            note=_("Everybody plays the same cards against bots, in their own time."),
            admits_guests=challenge.options["guests"],
        )

    def check_open(self, target: str) -> None:
        playing.check_may_play(self._find(target), None, is_guest=False)

    def admits(self, user: User, target: str) -> bool:
        return not friends.is_blocked(user.pk, self._find(target).opener_id or 0)

    def url_for_member(self, user: User, target: str) -> str | None:
        entry = entered(user.pk).filter(challenge__code=target).first()
        return entry.challenge.get_absolute_url() if entry else None

    def accept(self, request: HttpRequest, user: User, target: str) -> str:
        challenge = self._find(target)
        playing.check_may_play(challenge, user.pk, is_guest=user.is_guest)
        database.write_from_thread(challenge.entries.get_or_create, user=user)
        return challenge.get_absolute_url()

    def _find(self, code: str) -> Challenge:
        found = Challenge.objects.filter(
            kind=Challenge.Kind.FRIENDS, home_url="", code=code
        ).first()
        if found is None:
            raise Refusal("challenge_not_found")
        return found
