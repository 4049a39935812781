"""The deals that an event's tables finish: holding them back, releasing them, adding them up."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from cards_core.competition import standings
from cards_core.doudizhu import game
from cards_core.doudizhu.game import GameState
from cardsite.lib import sql
from cardsite.lobby.table import Table
from doudizhu import results
from doudizhu.events.models import Entrant, Event, PlayedDeal, RoundTable
from doudizhu.models import Result

_SAVE_LINE = """
    UPDATE events_entrant SET place = %s, score = %s, points = %s, deals = %s, missed = %s
    WHERE id = %s
"""


def on_deal_finished(
    table: Table[GameState], finished: results.Finished, result: Result | None, **_: Any
) -> None:
    """Only adds a row. The clock takes it in, since the event can't be locked after a room."""
    if table.reservation and (seated := RoundTable.objects.filter(room_id=table.id).first()):
        seated.played.create(
            number=finished.number,
            scores=game.scores(table.state),
            result=result,
            held=None if result else finished._asdict(),
        )


class Deal(NamedTuple):
    """One deal of one round, at the tables that have finished it. It has no cards."""

    round: int
    number: int
    played: list[standings.Played]
    # Whether every table has finished it.
    is_complete: bool
    # The ids of its ``PlayedDeal`` rows: all, those that are held back, and those that are new.
    ids: list[int]
    held: list[int]
    new: list[int]


def after_round(event: Event, round_number: int) -> list[Deal]:
    """The deals of the later rounds, in order."""
    later = event.tables.filter(round__gt=round_number)
    tables = {row.pk: row for row in later.values_list("pk", "round", "lineup", named=True)}
    tables_in = Counter(table.round for table in tables.values())
    played = PlayedDeal.objects.filter(table__in=later).order_by("table")
    fields = ("pk", "table_id", "number", "scores", "result_id", "is_new")
    by_deal = defaultdict(list)
    for row in played.values_list(*fields, named=True):
        if row.table_id in tables:  # Without the lock, a round may have started meanwhile.
            by_deal[tables[row.table_id].round, row.number].append(row)
    return [
        Deal(
            *key,
            played=[standings.Played(tables[row.table_id].lineup, row.scores) for row in rows],
            is_complete=len(rows) == tables_in[key[0]],
            ids=[row.pk for row in rows],
            held=[row.pk for row in rows if row.result_id is None],
            new=[row.pk for row in rows if row.is_new],
        )
        for key, rows in sorted(by_deal.items())
    ]


def take_in(event: Event, deals: list[Deal]) -> None:
    """Marks new deals as seen, and releases the first whose cards nobody has still to play.

    Storing a deal of 20 tables is enough for one transaction, so any others stay new.
    """
    due = [deal for deal in deals if deal.held and (deal.is_complete or event.is_finished)]
    PlayedDeal.objects.filter(pk__in=[pk for deal in deals for pk in deal.new]).update(is_new=False)
    if due:
        _release(event, due[0].held)
        PlayedDeal.objects.filter(pk__in=[deal.held[0] for deal in due[1:]]).update(is_new=True)


def update_standings(event: Event, deals: list[Deal]) -> None:
    """In a duplicate event even a score would tell of the cards, so it waits for every table."""
    totals = standings.Totals.load(event.totals)
    first_unsettled = min([event.round, *(deal.round for deal in deals if deal.held)])
    for deal in deals:
        if deal.is_complete or not event.is_duplicate:
            totals.add(deal.played)
        if deal.round < first_unsettled and deal.number == event.deals:
            event.totals, event.summed_rounds = totals.dump(), deal.round
    entrants = {each.pk: each for each in event.entrants.order_by("pk")}
    changes = []
    for line in rank(event, totals, list(entrants.values())):
        old = entrants[line.player]
        new = [line.place, line.score, line.points, line.deals, line.missed]
        if new != [old.place, old.score, old.points, old.deals, old.missed]:
            changes.append((_SAVE_LINE, [*new, old.pk]))
    if changes:
        sql.run(*changes)


def rank(event: Event, totals: standings.Totals, entrants: list[Entrant]) -> list[standings.Line]:
    return totals.rank(
        [each.pk for each in entrants if is_listed(event, each)],
        {each.pk for each in entrants if each.is_removed},
        is_duplicate=event.is_duplicate,
        edition=event.edition,
    )


def is_listed(event: Event, entrant: Entrant) -> bool:
    """Whether the standings have a line for them. The first edition placed every line."""
    return entrant.was_seated or (entrant.is_in and event.edition > 1)


def may_watch(user_id: int | None, result: Result) -> bool:
    """Whether it is a table's play of a duplicate deal, in an event that the user may see."""
    played = PlayedDeal.objects.filter(result=result, table__event__is_duplicate=True).first()
    return played is not None and played.table.event.is_shown_to(user_id)


def _release(event: Event, deal_ids: list[int]) -> None:
    users = dict(Entrant.objects.filter(event=event).values_list("pk", "user_id"))
    for deal in PlayedDeal.objects.filter(pk__in=deal_ids).select_related("table"):
        assert deal.held
        # Since it was played, a guest may have logged in, or an account been deleted.
        user_ids = [users.get(each) for each in deal.table.lineup]
        finished = results.Finished(**deal.held)._replace(
            user_ids=user_ids, is_open=not event.has_parent
        )
        deal.result, deal.held = results.store(finished), None
        deal.save(update_fields=["result", "held"])
