"""Places in a locked club: joining, leaving, approval, organisers, claims and merges."""

from django.db.models import Q

from accounts import guests
from accounts.friends import blocked_between
from accounts.models import User, users
from accounts.sockets import notify
from cards_core import Refusal
from doudizhu.challenges import entries as challenge_entries
from doudizhu.challenges.models import Entry
from doudizhu.clubs import standing_table
from doudizhu.clubs.models import Club, Correction, Evening, Member, Result
from doudizhu.events import entries
from doudizhu.events.changes import change as change_event
from doudizhu.events.models import Entrant, Event

MOST_MEMBERS = 500
MOST_WAITING = 100
MOST_CLUBS_A_USER = 100

Status = Member.Status


def place_to_claim(club: Club, name: str) -> Member | None:
    """The place that has the name. It is refused if an organiser's word could not move it."""
    place = club.members.filter(name_key=users.name_key(name)).select_related("user").first()
    if place and place.status == Status.REMOVED:
        raise Refusal("name_in_club", name=place.name)
    if place and place.has_password:
        raise Refusal("place_has_account", name=place.name)
    return place


def require_space(club: Club, count: int = 1) -> None:
    if club.present.count() + count > MOST_MEMBERS:
        raise Refusal("club_full", limit=MOST_MEMBERS)


def join(club: Club, user_id: int, name: str) -> None:
    """Someone who has been a member gets their place back. A place's name is a claim to it."""
    own = club.members.filter(user_id=user_id).first()
    if own and own.status in (Status.IN, Status.WAITING):
        return
    if (own and own.status == Status.REMOVED) or is_blocked(club, user_id):
        raise Refusal("club_not_open_to_you")
    if Member.objects.filter(user_id=user_id, status=Status.IN).count() >= MOST_CLUBS_A_USER:
        raise Refusal("too_many_clubs", limit=MOST_CLUBS_A_USER)
    if own is None:
        own = Member(club=club, user_id=user_id, name=name, claims=place_to_claim(club, name))
        own.name_key = "" if own.claims else users.name_key(name)
    if own.claims or club.needs_approval:
        if club.members.filter(status=Status.WAITING).count() >= MOST_WAITING:
            raise Refusal("too_many_waiting")
        own.status = Status.WAITING
        for organiser_id in club.organiser_ids():
            notify(organiser_id, "club")
    else:
        require_space(club)
        own.status = Status.IN
    own.save()


def is_blocked(club: Club, user_id: int) -> bool:
    return not blocked_between(user_id).isdisjoint(club.organiser_ids())


def leave(club: Club, user_id: int) -> None:
    own = club.members.filter(user_id=user_id, status__in=[Status.IN, Status.WAITING]).first()
    if own:
        set_organiser(club, own, is_organiser=False)
        withdraw(club, own, Status.LEFT)


def remove(club: Club, member: Member) -> None:
    """Whoever a place with no user is for may still join."""
    if member.is_in:
        set_organiser(club, member, is_organiser=False)
        withdraw(club, member, Status.REMOVED if member.user_id else Status.LEFT)


def decline(club: Club, member: Member) -> None:
    """They may ask again. Another organiser may have let them in meanwhile."""
    if member.status == Status.WAITING:
        withdraw(club, member, Status.LEFT)


def withdraw(club: Club, member: Member, status: Status) -> None:
    """Their results stay. They leave any evening that is under way, and the standing table."""
    if user_id := member.user_id:

        def leave_event(event: Event) -> None:
            if entrant := event.entrants.filter(user_id=user_id, status=Entrant.Status.IN).first():
                entries.withdraw(event, entrant, Entrant.Status.LEFT)

        for code in _unfinished_events(club):
            change_event(code, leave_event)
        standing_table.bar(club, user_id)
        notify(user_id, "club")
    Evening.coming.through.objects.filter(member=member).delete()
    member.status, member.is_organiser, member.reminder_language = status, False, ""
    has_results = Result.objects.filter(Q(member=member) | Q(played_by=member)).exists()
    if status == Status.LEFT and not has_results:
        member.delete()
    else:
        member.save()


def approve(club: Club, member: Member) -> None:
    """Lets in someone who waits or was removed, or moves to them the place that they claim."""
    place = member.claims or member
    if place != member and place_to_claim(club, place.name) != place:
        raise Refusal("not_found")
    if not place.is_in:
        require_space(club)
    if place != member:
        member.delete()
        _move(club, place, member.user, place)
        place.user, place.reminder_language = member.user, ""
    place.status = Status.IN
    place.save()
    if place.user_id:
        notify(place.user_id, "club")


def set_organiser(club: Club, member: Member, *, is_organiser: bool) -> None:
    if is_organiser and not (member.is_in and member.user_id):
        raise Refusal("cannot_organise")
    if not is_organiser and club.organiser_ids() == {member.user_id}:
        raise Refusal("last_organiser")
    member.is_organiser = is_organiser
    member.save()


def find_successor(club: Club, leaver: Member) -> bool:
    """Makes sure of another organiser: the oldest member, with a password if any has one."""
    others = club.present.filter(user__is_active=True).exclude(pk=leaver.pk)
    successor = others.order_by("-is_organiser", "user__is_guest", "pk").first()
    if successor:
        set_organiser(club, successor, is_organiser=True)
    return successor is not None


def rename(club: Club, member: Member, typed: str) -> None:
    name = guests.read_name(typed)
    if club.members.filter(name_key=users.name_key(name)).exclude(pk=member.pk).exists():
        raise Refusal("name_in_club", name=name)
    member.name, member.name_key = name, users.name_key(name)
    member.save()


def merge(club: Club, kept: Member, other: Member) -> None:
    """One place, with the first one's name. An account keeps it; of guests, the last seen does."""
    if kept.has_password and other.has_password:
        raise Refusal("two_accounts")
    both = Result.objects.filter(percent__isnull=False)
    shared = both.filter(member=kept, evening__in=both.filter(member=other).values("evening"))
    if clash := shared.first():
        raise Refusal("both_played", date=str(clash.evening))
    holder = max(kept, other, key=_claim_to_merged_place)
    for place in (kept, other):
        _move(club, place, holder.user, kept)
    kept.user, kept.reminder_language = holder.user, holder.reminder_language
    kept.status = holder.status
    absorb(club, kept, other)
    if not club.organiser_ids():
        raise Refusal("last_organiser")


def absorb(club: Club, kept: Member, other: Member) -> None:
    """Gives ``kept`` all that ``other`` has, and deletes it. An evening of both counts once."""
    counted = kept.results.filter(percent__isnull=False).values("evening")
    other.results.exclude(evening__in=counted, percent__isnull=False).update(member=kept)
    Result.objects.filter(played_by=other).update(played_by=kept)
    Correction.objects.filter(by=other).update(by=kept)
    for evening in club.evenings.filter(coming=other):
        evening.coming.add(kept)
    kept.is_organiser = kept.is_in and (kept.is_organiser or other.is_organiser)
    other.delete()
    kept.save()
    club.note_new_results()


def _claim_to_merged_place(place: Member) -> tuple[bool, bool, bool, float]:
    seen_at = place.user and (place.user.last_login or place.user.date_joined)
    is_held = place.is_in and place.user is not None
    return place.has_password, is_held, place.is_in, seen_at.timestamp() if seen_at else 0


def _move(club: Club, place: Member, user: User | None, new_place: Member) -> None:
    """What the place's user has begun goes to ``user``. Nothing outside the club does."""
    old = place.user
    if old is None or user is None or old == user:
        return

    def hand_over(event: Event) -> None:
        if entrant := event.entrants.filter(user=old).first():
            entries.hand_over(event, entrant, user)

    for code in _unfinished_events(club):
        change_event(code, hand_over)
    challenge_entries.hand_over(Entry.objects.filter(user=old, challenge__evening__club=club), user)
    new_place.moved_from = old.pk
    standing_table.hand_over(club, old, user, new_place.name)
    notify(old.pk, "club")


def _unfinished_events(club: Club) -> list[str]:
    under_way = club.evenings.filter(state=Evening.State.OPEN, event__isnull=False)
    return list(under_way.filter(event__finished_at=None).values_list("event__code", flat=True))
