"""An event as its pages and the web API show it to one viewer. Nothing here knows any card."""

import math
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts import presence
from accounts.models import User
from cards_core import Refusal
from cards_core.competition import duplicate
from cardsite.lobby import bots, games, options
from cardsite.lobby.pages.home_items import Waiting
from cardsite.lobby.play import store
from cardsite.lobby.table import Seat
from doudizhu.events import deals, entries, organising, tables
from doudizhu.events.models import Entrant, Event, PlayedDeal


class SeatLine(NamedTuple):
    name: str
    # None for a bot.
    entrant: Entrant | None


class TableLine(NamedTuple):
    number: int
    room: str
    seats: list[SeatLine]
    deals_played: int
    is_done: bool
    is_ended: bool


def seat_lines(lineup: list[int | None], entrants: dict[int, Entrant]) -> list[SeatLine]:
    return [
        SeatLine(entrants[each].name, entrants[each])
        if each
        else SeatLine(bots.name(tables.BOT_LEVEL, seat, len(lineup)), None)
        for seat, each in enumerate(lineup)
    ]


def describe(event: Event) -> list[str]:
    """Its length and its rules, as short phrases."""
    rounds = ngettext("%(count)s round", "%(count)s rounds", event.rounds)
    length = ngettext("%(count)s deal a round", "%(count)s deals a round", event.deals)
    return [
        *([gettext("Duplicate")] if event.is_duplicate else []),
        rounds % {"count": event.rounds},
        length % {"count": event.deals},
        *options.describe_options(games.named("doudizhu"), event.options),
    ]


def waiting_for(user: User) -> list[Waiting]:
    """For the home page. A club puts its own evenings there."""
    entered = Entrant.objects.filter(user=user, status=Entrant.Status.IN).values("event")
    own = Event.objects.filter(Q(organiser=user) | Q(pk__in=entered), has_parent=False)
    return [
        Waiting(str(e), e.get_status_display(), e.get_absolute_url(), gettext("Go"), "trophy")
        for e in own.filter(finished_at=None).order_by("-pk")[:3]
    ]


@dataclass
class Overview:
    event: Event
    user_id: int | None = None

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {each.pk: each for each in self.event.entrants.all()}

    @cached_property
    def standings(self) -> list[Entrant]:
        listed = [each for each in self.entrants.values() if deals.is_listed(self.event, each)]
        return sorted(listed, key=lambda each: (each.place or math.inf, each.is_removed, each.pk))

    @property
    def placed(self) -> int:
        return sum(each.place is not None for each in self.standings)

    @cached_property
    def has_scores(self) -> bool:
        return any(each.deals for each in self.standings)

    @property
    def has_missed(self) -> bool:
        return any(each.missed for each in self.standings)

    @property
    def players_missing(self) -> int:
        return max(0, entries.fewest(self.event) - len(self.standings))

    @property
    def has_one_table(self) -> bool:
        return len(self.standings) <= self.event.seats

    @property
    def is_organiser(self) -> bool:
        return self.user_id in self.event.organiser_ids

    @property
    def may_invite(self) -> bool:
        is_in = self.is_organiser or (self.own is not None and self.own.is_in)
        return is_in and not self.event.is_finished and not self.event.has_parent

    @property
    def club_url(self) -> str | None:
        """For members only, since the club's link lets people in."""
        if self.event.parent and self.user_id:
            with suppress(Refusal):
                self.event.parent.admit(self.user_id)
                return self.event.parent.club_url()
        return None

    @cached_property
    def waiting_at_club(self) -> bool:
        parent = self.event.parent
        return self.is_organiser and parent is not None and parent.has_people_waiting()

    @property
    def may_resume(self) -> bool:
        return self.user_id is not None and organising.may_resume(self.event, self.user_id)

    @property
    def may_add_round(self) -> bool:
        has_room = self.is_organiser and self.event.rounds < duplicate.MOST_ROUNDS
        return has_room and (not self.event.is_finished or organising.may_go_on(self.event))

    @property
    def stamp(self) -> str:
        """It changes whenever this viewer's page would."""
        online = sorted(self.online) if self.is_organiser else []
        offers = [self.may_resume, self.may_add_round, self.event.needs_invitation]
        unstored = repr([online, offers, self.is_replaced_by_bot, self.waiting_at_club])
        return f"{self.event.version}-{zlib.crc32(unstored.encode())}"

    @property
    def removable(self) -> list[Entrant]:
        spared = {None, *self.event.organiser_ids}
        return [e for e in self.standings if e.user_id not in spared and not e.is_removed]

    @property
    def winners(self) -> list[Entrant]:
        return [each for each in self.standings if each.place == 1 and self.has_scores]

    @property
    def seated_standings(self) -> list[tuple[Entrant, int | None]]:
        """Each line with the number of its player's table."""
        numbers = {seat.entrant: table.number for table in self.tables for seat in table.seats}
        return [(each, numbers.get(each)) for each in self.standings]

    @cached_property
    def own(self) -> Entrant | None:
        everyone = self.entrants.values()
        return next((e for e in everyone if self.user_id and e.user_id == self.user_id), None)

    @cached_property
    def tables(self) -> list[TableLine]:
        if not self.event.is_playing:
            return []
        counted = tables.current(self.event).annotate(count=Count("played"))
        return [
            TableLine(
                table.number,
                table.room.code,
                seat_lines(table.lineup, self.entrants),
                table.count,
                table.count == self.event.deals,
                table.is_ended,
            )
            for table in counted.order_by("number")
        ]

    @property
    def tables_playing(self) -> int:
        return sum(not table.is_done for table in self.tables)

    @cached_property
    def own_table(self) -> TableLine | None:
        if self.own is None or not self.own.is_in:
            return None
        return next((t for t in self.tables if any(s.entrant == self.own for s in t.seats)), None)

    @cached_property
    def own_seat(self) -> Seat | None:
        """If the viewer has deals to play, and has not left their table."""
        if self.own_table is None or self.own_table.is_done or self.own_table.is_ended:
            return None
        return store.load(self.own_table.room).table.member(self.user_id)

    @property
    def is_replaced_by_bot(self) -> bool:
        return self.own_seat is not None and self.own_seat.auto

    @property
    def was_table_ended(self) -> bool:
        """Whether the organiser ended the viewer's table in the latest round."""
        ended = self.event.tables.filter(round=self.event.round, is_ended=True)
        return self.own is not None and any(self.own.pk in table.lineup for table in ended)

    @property
    def next_round_in(self) -> int | None:
        event = self.event
        if not event.is_playing or event.paused_at or event.due_at is None:
            return None
        return max(0, math.ceil((event.due_at - timezone.now()).total_seconds()))

    @cached_property
    def online(self) -> set[int]:
        return presence.online(each.user_id for each in self.standings if each.user_id)

    @property
    def tags(self) -> list[str]:
        return describe(self.event)

    @cached_property
    def open_deals(self) -> list[tuple[int, int]]:
        """The round and number of each duplicate deal that may be shown."""
        if not self.event.is_duplicate:
            return []
        released = PlayedDeal.objects.filter(table__event=self.event, result__isnull=False)
        return sorted(released.values_list("table__round", "number").distinct())
