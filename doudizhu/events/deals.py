"""The deals that an event's tables finish: holding them back, releasing them, adding them up."""

from collections import Counter, defaultdict
from typing import Any

from cards_core.competition import standings
from cards_core.doudizhu import game
from cards_core.doudizhu.game import GameState
from cardsite.lobby.table import Table
from doudizhu import results
from doudizhu.events.models import Entrant, Event, PlayedDeal, RoundTable
from doudizhu.models import Result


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


class PlayedDeals:
    """All that an event's tables have finished, without the cards."""

    def __init__(self, event: Event) -> None:
        self.tables = {table.pk: table for table in event.tables.all()}
        self._tables_in = Counter(table.round for table in self.tables.values())
        # By round and number.
        self.by_deal: dict[tuple[int, int], list[PlayedDeal]] = defaultdict(list)
        for deal in PlayedDeal.objects.filter(table__event=event).defer("held"):
            self.by_deal[self.tables[deal.table_id].round, deal.number].append(deal)

    def is_complete(self, round_number: int, number: int) -> bool:
        """Whether every table has finished that deal."""
        return len(self.by_deal.get((round_number, number), ())) == self._tables_in[round_number]


def take_in(event: Event) -> PlayedDeals:
    """Marks new deals as seen, and releases those whose cards nobody has still to play."""
    played = PlayedDeals(event)
    new = [deal.pk for deals in played.by_deal.values() for deal in deals if deal.is_new]
    PlayedDeal.objects.filter(pk__in=new).update(is_new=False)
    for key, deals in sorted(played.by_deal.items()):
        held = [deal.pk for deal in deals if deal.result_id is None]
        if held and (event.is_finished or played.is_complete(*key)):
            _release(event, held)
    return played


def update_standings(event: Event, played: PlayedDeals) -> None:
    """In a duplicate event even a score would tell of the cards, so it waits for every table."""
    counted = [
        [standings.Played(played.tables[deal.table_id].lineup, deal.scores) for deal in deals]
        for key, deals in played.by_deal.items()
        if played.is_complete(*key) or not event.is_duplicate
    ]
    entrants = list(event.entrants.order_by("pk"))
    ranked = [e.pk for e in entrants if e.was_seated or (e.is_in and not event.is_finished)]
    lines = standings.rank(ranked, counted, is_duplicate=event.is_duplicate)
    now = {line.player: (line.place, line.score, line.points, line.deals) for line in lines}
    for entrant in entrants:
        line = now.get(entrant.pk, (None, 0, None, 0))
        if line != (entrant.place, entrant.score, entrant.points, entrant.deals):
            entrant.place, entrant.score, entrant.points, entrant.deals = line
            entrant.save(update_fields=["place", "score", "points", "deals"])


def _release(event: Event, deal_ids: list[int]) -> None:
    users = dict(Entrant.objects.filter(event=event).values_list("pk", "user_id"))
    for deal in PlayedDeal.objects.filter(pk__in=deal_ids).select_related("table"):
        assert deal.held
        # Since it was played, a guest may have logged in, or an account been deleted.
        user_ids = [users.get(each) for each in deal.table.lineup]
        finished = results.Finished(**deal.held)._replace(user_ids=user_ids, is_open=True)
        deal.result, deal.held = results.store(finished), None
        deal.save(update_fields=["result", "held"])
