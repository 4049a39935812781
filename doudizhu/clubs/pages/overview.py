"""A club as one viewer sees it. Each part reads a bounded number of rows, however old the club."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import presence
from accounts.friends import blocked_between
from accounts.models import User
from cards_core import Refusal
from cards_core.competition.seasons import Line
from cardsite.lobby.pages.home_items import Waiting
from cardsite.lobby.play import store
from doudizhu.clubs import reminders, schedule, seasons, weekly_challenge
from doudizhu.clubs.models import Club, Evening, Member, Result, Season
from doudizhu.events.models import Entrant

M = TypeVar("M", bound=Model)

_NAMES_SHOWN = 24
_LINES_SHOWN, _EVENINGS_SHOWN = 8, 4


class Cell(NamedTuple):
    percent: float
    counts: bool

    @property
    def shown(self) -> str:
        return f"{self.percent:.0f}"


class Row(NamedTuple):
    line: Line
    member: Member
    cells: list[Cell | None]


class Grid(NamedTuple):
    """Some lines of a season's table, by some of its evenings."""

    season: Season
    evenings: Sequence[Evening]
    rows: list[Row]

    @classmethod
    def of(cls, season: Season, lines: Sequence[Line], evenings: Sequence[Evening]) -> "Grid":
        members = season.club.members.in_bulk([line.member for line in lines])
        results = Result.objects.filter(evening__in=evenings, percent__isnull=False)
        found = results.filter(member__in=members).values_list("member", "evening", "percent")
        percents = {(member, evening): percent for member, evening, percent in found}

        def cell(line: Line, evening_id: int) -> Cell | None:
            percent = percents.get((line.member, evening_id))
            return None if percent is None else Cell(percent, line.counts(percent, evening_id))

        rows = [
            Row(line, members[line.member], [cell(line, each.pk) for each in evenings])
            for line in lines
            if line.member in members  # One may have been merged since the club was read.
        ]
        return cls(season, evenings, rows)


def row_of(rows: QuerySet[M], pk: object) -> M:
    """The row whose id a form or an address gives."""
    is_id = str(pk).isdecimal() and len(str(pk)) < 19
    row = rows.filter(pk=pk).first() if is_id else None
    if row is None:
        raise Refusal("not_found")
    return row


def waiting_for(user: User) -> list[Waiting]:
    """For the home page: people to let in, and the next evening of each of the user's clubs."""
    own = Member.objects.filter(user=user, status=Member.Status.IN).values("club")
    asking = Member.objects.filter(club__in=own.filter(is_organiser=True), status="waiting")
    note = _("Someone is waiting for you to let them into the club.")
    requests = [
        Waiting(club.name, note, club.get_absolute_url(), _("Go"), "people")
        for club in Club.objects.filter(pk__in=asking.values("club"))[:3]
    ]
    coming = schedule.upcoming().filter(club__in=own).exclude(state=Evening.State.CANCELLED)
    next_ones: dict[int, Evening] = {}
    for evening in coming.select_related("club")[: 3 * schedule.PLANNED_AHEAD]:
        next_ones.setdefault(evening.club_id, evening)
    return requests + [
        Waiting(
            each.club.name,
            each.when,
            each.club.get_absolute_url(),
            _("Check in") if each.event_id else _("Go"),
            "people",
        )
        for each in list(next_ones.values())[:3]
    ]


@dataclass
class Overview:
    club: Club
    user_id: int | None = None

    @cached_property
    def own(self) -> Member | None:
        return self.club.members.filter(user_id=self.user_id).first() if self.user_id else None

    @property
    def former_place(self) -> Member | None:
        moved = self.club.members.filter(moved_from=self.user_id)
        return moved.first() if self.user_id and not self.own else None

    @property
    def is_member(self) -> bool:
        return self.own is not None and self.own.is_in

    @property
    def is_organiser(self) -> bool:
        return self.own is not None and self.own.is_in and self.own.is_organiser

    @property
    def may_look(self) -> bool:
        return self.is_member or self.club.is_public

    @property
    def television_key(self) -> str:
        """A television has no login, so its address holds more than the link that strangers see."""
        return salted_hmac("club-television", self.club.code).hexdigest()[:10]

    @cached_property
    def upcoming(self) -> list[Evening]:
        coming = self.club.evenings.all() & schedule.upcoming()
        has_passed = Q(event=None, starts_at__lte=timezone.now() - schedule.PASSES_AFTER)
        return list(coming.exclude(has_passed).select_related("event"))

    @cached_property
    def evening(self) -> Evening | None:
        """The next one, or the one under way. An old one that was left paused gives way."""
        ahead = [each for each in self.upcoming if not each.is_cancelled]
        opened = [each for each in ahead if each.event]
        return opened[-1] if opened else next(iter(ahead), None)

    @property
    def cancelled(self) -> list[Evening]:
        until = self.evening and self.evening.starts_at
        return [e for e in self.upcoming if e.is_cancelled and (not until or e.starts_at < until)]

    @property
    def club_time(self) -> str:
        """The next evening's hour on the club's clock, if the reader's says otherwise."""
        if self.evening is None:
            return ""
        here, there = (
            timezone.localtime(self.evening.starts_at, z) for z in (None, self.club.zone)
        )
        return "" if here.utcoffset() == there.utcoffset() else f"{there:%H:%M}"

    @cached_property
    def hidden(self) -> set[int]:
        """A block hides where each of the two is, and whether they are coming."""
        return blocked_between(self.user_id) if self.user_id else set()

    @cached_property
    def coming(self) -> dict[int | None, str]:
        """By user: who has checked in or, before the evening opens, who says they will come."""
        if self.evening is None:
            return {}
        names: Any = self.evening.coming.values_list("user_id", "name")
        if event := self.evening.event:
            names = event.entrants.filter(status=Entrant.Status.IN).values_list("user", "username")
        return {user: name for user, name in names.order_by("pk") if user not in self.hidden}

    @property
    def is_coming(self) -> bool:
        return self.user_id is not None and self.user_id in self.coming

    @cached_property
    def online(self) -> set[int]:
        user_ids = filter(None, self.club.present.values_list("user_id", flat=True))
        found = presence.online(user_ids) - self.hidden if self.is_member else set()
        return found | {self.user_id} if self.user_id else found

    @cached_property
    def size(self) -> int:
        return self.club.present.count()

    @property
    def some_members(self) -> list[Member]:
        """Those who are online, and then the others, as far as the page has room."""
        present = self.club.present.order_by("-is_organiser", "pk")
        shown = [*present.filter(user__in=self.online)[:_NAMES_SHOWN], *present[:_NAMES_SHOWN]]
        return list(dict.fromkeys(shown))[:_NAMES_SHOWN]

    @cached_property
    def waiting(self) -> list[Member]:
        waiting = self.club.members.filter(status=Member.Status.WAITING).select_related("claims")
        return list(waiting.order_by("pk")) if self.is_organiser else []

    @cached_property
    def grid(self) -> Grid:
        """The top of the season's table and the viewer's own line, by the latest evenings."""
        season = seasons.current(self.club)
        table = seasons.table(season)
        own = [line for line in table[_LINES_SHOWN:] if self.own and line.member == self.own.pk]
        evenings = list(seasons.evenings_of(season)[:_EVENINGS_SHOWN])
        return Grid.of(season, table[:_LINES_SHOWN] + own, evenings)

    @cached_property
    def past(self) -> list[Evening]:
        return list(seasons.scored(self.club)[:_EVENINGS_SHOWN])

    @property
    def at_standing_table(self) -> list[str]:
        room = self.club.standing_table
        people = store.table_of(room).members() if room and not room.closed_at else ()
        return [each.name for each in people if each.online and each.user_id not in self.hidden]

    @property
    def has_challenge(self) -> bool:
        return self.club.has_challenge or weekly_challenge.current(self.club) is not None

    @property
    def may_be_reminded(self) -> bool:
        return reminders.address_of(self.user_id) is not None
