"""The results of a locked club's evenings: played on the site, pasted, and corrected."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.utils import timezone

from accounts import guests
from accounts.logins import Caller
from accounts.models import users
from cards_core import Refusal
from cards_core.competition import score_lists, seasons
from cardsite.lib import sql
from doudizhu.clubs import changes, members
from doudizhu.clubs.models import Club, Evening, Member, Result
from doudizhu.clubs.schemas import PastedResults
from doudizhu.events.models import Event

MOST_EVENINGS, MOST_RESULTS = 2000, 200_000
_NAMES_IN_A_REFUSAL = 10

# The ORM would hold the lock five times as long for 500 rows.
_INSERT = """
    INSERT INTO clubs_result
        (evening_id, played_by_id, member_id, played_score, score, tiebreak, percent)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
"""
_SAVE_PERCENT = "UPDATE clubs_result SET percent = %s WHERE id = %s"


class Score(NamedTuple):
    member_id: int | None
    score: float
    tiebreak: float = 0


def take_event(club: Club, evening: Evening, event: Event) -> None:
    placed = list(event.entrants.filter(place__isnull=False))
    places = places_of(club, [each.user_id for each in placed])
    scores = [
        Score(places.get(each.user_id), each.score)
        if each.points is None
        else Score(places.get(each.user_id), each.points, each.score)
        for each in placed
    ]
    evening.results.all().delete()
    store(club, evening, scores)
    evening.scored_at = event.finished_at if scores else None


def places_of(club: Club, user_ids: Collection[int | None]) -> dict[int | None, int]:
    """Each player's place in the club. If two have held one, the first holder's play counts."""
    places = club.members.exclude(status=Member.Status.WAITING)
    holders: dict[int, int | None] = dict(
        places.filter(user__in=user_ids).values_list("pk", "user_id")
    )
    unplaced = set(user_ids) - set(holders.values())
    holders.update(places.filter(moved_from__in=unplaced).values_list("pk", "moved_from"))
    return {user_id: place for place, user_id in holders.items()}


def store(club: Club, evening: Evening, scores: list[Score]) -> None:
    percents = seasons.percentages({index: each[1:] for index, each in enumerate(scores)})
    inserts = [
        (_INSERT, [evening.pk, member_id, member_id, score, score, tiebreak, percents[index]])
        for index, (member_id, score, tiebreak) in enumerate(scores)
    ]
    if inserts:
        sql.run(*inserts)
    evening.scored_at = timezone.now() if scores else None
    club.note_new_results(evening.date)


def paste(club: Club, caller: Caller, asked: PastedResults, key: str = "") -> None:
    """Adds an evening with real cards. It reads the text first, and then takes the lock."""
    changes.organiser(club, caller.user_id)
    stored = Result.objects.filter(evening__club=club)
    if club.evenings.count() >= MOST_EVENINGS or stored.count() >= MOST_RESULTS:
        raise Refusal("too_many_results", evenings=MOST_EVENINGS, results=MOST_RESULTS)
    pasted = _read(club, asked.text)
    changes.organise(club, caller, lambda locked: _add(locked, asked, pasted), key, asked)


def _read(club: Club, text: str) -> dict[str, score_lists.Entry]:
    """By the key of each name."""
    known = _places_by_name(club)
    by_key: dict[str, score_lists.Entry] = {}
    for entry in score_lists.read(text, lambda name: users.name_key(name) in known):
        try:
            entry = entry._replace(name=guests.read_name(entry.name))
        except Refusal:
            raise Refusal("not_a_name", line=entry.line, text=entry.name[:60]) from None
        first = by_key.setdefault(users.name_key(entry.name), entry)
        if first is not entry:
            raise Refusal("name_twice", first=first.line, line=entry.line, name=entry.name)
    return by_key


def _add(club: Club, asked: PastedResults, pasted: dict[str, score_lists.Entry]) -> None:
    day = asked.date
    known = _places_by_name(club)
    if new := {key: entry for key, entry in pasted.items() if key not in known}:
        if not asked.add_members:
            shown = list(new.values())[:_NAMES_IN_A_REFUSAL]
            lines, names = _listed(e.line for e in shown), _listed(e.name for e in shown)
            raise Refusal("unknown_names", lines=lines, names=names)
        members.require_space(club, len(new))
        Member.objects.bulk_create(Member(club=club, name=new[k].name, name_key=k) for k in new)
        known = _places_by_name(club)
    same_day = club.evenings.filter(kind=Evening.Kind.CARDS, date=day)
    if same_day.filter(results__percent__isnull=False).exists():
        raise Refusal("date_has_results", date=day.isoformat())
    evening = club.evenings.create(kind=Evening.Kind.CARDS, state=Evening.State.CLOSED, date=day)
    store(club, evening, [Score(known[key], entry.score) for key, entry in pasted.items()])
    evening.save()


def correct(
    club: Club, result: Result, by: Member, reason: str, new: Score, *, is_void: bool
) -> None:
    """Changes its score or whose it is, or voids it. What was played stays beside it."""
    others = result.evening.results.exclude(pk=result.pk).filter(percent__isnull=False)
    twice = others.filter(member=new.member_id).first() if new.member_id else None
    if twice and not is_void:
        raise Refusal("has_a_result", name=str(twice.member))
    result.member_id, result.score = new.member_id, new.score
    result.percent = None if is_void else 0
    result.save()
    _note_correction(club, result.evening, result, by, reason)


def void_evening(club: Club, evening: Evening, by: Member, reason: str) -> None:
    evening.results.update(percent=None)
    _note_correction(club, evening, None, by, reason)


def _note_correction(
    club: Club, evening: Evening, result: Result | None, by: Member, reason: str
) -> None:
    """It closes the evening, since another round would replace the corrected results."""
    if not evening.scored_at or (evening.event and evening.event.finished_at != evening.scored_at):
        raise Refusal("evening_under_way")
    evening.corrections.create(result=result, by=by, reason=reason)
    evening.close()
    evening.save()
    counted = evening.results.filter(percent__isnull=False).values_list("pk", "score", "tiebreak")
    if percents := seasons.percentages({pk: merit for pk, *merit in counted}):
        sql.run(*((_SAVE_PERCENT, [percent, pk]) for pk, percent in percents.items()))
    club.note_new_results(evening.date)


def _places_by_name(club: Club) -> dict[str, int]:
    return dict(club.members.exclude(name_key="").values_list("name_key", "pk"))


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
