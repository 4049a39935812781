"""Takes a player to their next deal of a challenge, or back to the one in play."""

from dataclasses import replace

from django.db.models import QuerySet
from django.urls import reverse

from accounts import friends
from accounts.logins import Caller
from accounts.models import User
from cards_core import Refusal
from cards_core.competition import solo
from cards_core.doudizhu import VARIANTS
from cards_core.levels import Level
from cardsite.lib.limits import Limit
from cardsite.live import database, receipts
from cardsite.lobby.play import rooms
from cardsite.lobby.play.changes import Edit
from cardsite.lobby.table import Reservation, Table
from doudizhu.challenges import access, opening, par
from doudizhu.challenges.models import Attempt, Challenge, Deal, Entry
from doudizhu.options import house_rules

# Each new deal may cost the site three deals between bots.
_DEALS = Limit("challenge-deals", 150, 3600, "too_many_challenge_deals")


def play(caller: Caller, challenge: Challenge, key: str = "") -> str:
    """Returns the room's code."""

    def take_seat() -> str:
        return _room_for(caller, _lock(caller), challenge)

    return receipts.once("challenge", caller.user_id, key, ["play", challenge.code], take_seat)


def play_rated(caller: Caller) -> str:
    def take_seat() -> str:
        user = _lock(caller)
        return _room_for(caller, user, opening.next_rated(user.pk))

    return database.write_from_thread(take_seat)


def has_rated_deal(user_id: int | None) -> bool:
    return Challenge.objects.filter(opener=user_id or 0, closes_at=None).exists()


def check_may_play(challenge: Challenge, user_id: int | None, *, is_guest: bool) -> None:
    """A guest plays only days that are over, so a second browser shows nobody today's cards."""
    if challenge.is_closed and not (is_guest and challenge.day):
        raise Refusal("challenge_closed")
    is_rated = challenge.kind != Challenge.Kind.FRIENDS and not challenge.is_closed
    if is_guest and (is_rated or not challenge.options["guests"]):
        raise Refusal("challenge_for_members")
    if user_id and challenge.opener_id and friends.is_blocked(user_id, challenge.opener_id):
        raise Refusal("challenge_not_allowed")
    if challenge.parent:
        challenge.parent.admit(user_id or 0)


def in_play(challenge: Challenge) -> QuerySet[Attempt]:
    return Attempt.objects.filter(entry__challenge=challenge, ended_at=None).select_related("room")


def open_table(
    caller: Caller, options: dict[str, object], seat: int, reservation: Reservation, prepare: Edit
) -> Table[object]:
    """A room that nobody else can see into, with strong bots in the other seats."""
    players: list[Caller | Level] = [solo.OPPONENTS] * VARIANTS[str(options["variant"])].seats
    players[seat] = caller
    chosen = options | opening.FIXED_OPTIONS
    return rooms.open_reserved("doudizhu", chosen, players, reservation, prepare)


def _lock(caller: Caller) -> User:
    """So that two taps at once open one deal."""
    return User.objects.select_for_update(no_key=True).get(pk=caller.user_id)


def _room_for(caller: Caller, user: User, challenge: Challenge) -> str:
    current = in_play(challenge).filter(entry__user=user).first()
    if current and current.room and not challenge.closed_since(current.started_at):
        return current.room.code
    check_may_play(challenge, user.pk, is_guest=user.is_guest)
    entry, _is_new = Entry.objects.get_or_create(challenge=challenge, user=user)
    deal = challenge.deals.exclude(pk__in=entry.attempts.values("deal")).first()
    if deal is None:
        raise Refusal("no_deals_left")
    _DEALS.spend(user.pk)
    is_in_time = not challenge.is_closed
    is_for_rating = challenge.kind != Challenge.Kind.FRIENDS
    attempt = Attempt(entry=entry, deal=deal, is_program=caller.is_program)
    attempt.is_rated = is_in_time and is_for_rating and not caller.is_program
    attempt.is_counted = is_in_time and not access.knew_cards([user.pk], attempt)
    caller = replace(caller, name=challenge.club_names.get(user.pk, caller.name))
    table = _open_deal(caller, user, deal)
    attempt.room_id = table.id
    attempt.save()
    par.request(deal)
    return table.code


def _open_deal(caller: Caller, user: User, deal: Deal) -> Table[object]:
    challenge, names = deal.challenge, [deal.challenge.code, deal.number]
    options = dict(challenge.options)
    if challenge.kind != Challenge.Kind.FRIENDS:
        options["big_joker"] = house_rules(user)["big_joker"]
    reservation = Reservation(
        challenge.get_absolute_url(),
        deals=1,
        round=challenge.deal_count,
        number=deal.number,
        kind="challenge",
        panel_url=reverse("doudizhu:challenges:result", args=names),
        leave_url=reverse("doudizhu:challenges:leaving", args=names),
    )
    give = {"type": "give", "deals": [deal.given]}
    return open_table(caller, options, challenge.seat, reservation, lambda t: t.step(None, give))
