"""The check that the record of a duplicate event is true: its deals, and its standings."""

from cards_core.competition import duplicate, standings
from cards_core.doudizhu import records
from cards_core.doudizhu.records import FalseRecord, Record

RULES = ("variant", "bidding", "doubling", "landlord_double", "open_hand")


def verify(event: Record) -> None:
    """Checks a well-formed record, in which a table's ``players`` are indexes of ``standings``."""
    if duplicate.commitment(event["hashes"]) != event["commitment"]:
        raise FalseRecord("the deals' hashes do not give the commitment")
    order = [(deal["round"], deal["deal"]) for deal in event["deals"]]
    if order != _in_order(event)[: len(order)]:
        raise FalseRecord("a deal that was committed to is missing, repeated or out of order")
    for deal in event["deals"]:
        seated = [each for table in deal["tables"] for each in table["players"] if each is not None]
        if len(seated) != len(set(seated)):
            raise FalseRecord(f"{_name(deal)}: a player holds two hands")
        for number, table in enumerate(deal["tables"], start=1):
            try:
                _verify_table(event, deal, table["record"])
            except FalseRecord as error:
                raise FalseRecord(f"{_name(deal)}, table {number}: {error}") from None
    _verify_standings(event)


def _in_order(event: Record) -> list[tuple[int, int]]:
    return [
        (round_number, deal_number)
        for round_number, row in enumerate(event["hashes"], start=1)
        for deal_number in range(1, len(row) + 1)
    ]


def _name(deal: Record) -> str:
    return f"round {deal['round']}, deal {deal['deal']}"


def _verify_table(event: Record, deal: Record, record: Record) -> None:
    records.verify(record)
    if record["hash"] != event["hashes"][deal["round"] - 1][deal["deal"] - 1]:
        raise FalseRecord("it is not the deal that was committed to")
    if any(record["values"]):
        raise FalseRecord("a value was added to the shuffle")
    first = event["deals"][0]["tables"][0]["record"]
    if any(record.get(rule) != first.get(rule) for rule in RULES):
        raise FalseRecord("it was not played by the rules of the first table")
    seats = records.variant_of(record).seats
    bidder = (duplicate.first_bidder(deal["deal"], seats) + record["redeals"]) % seats
    if record["bids"][0]["seat"] != bidder:
        raise FalseRecord(f"seat {bidder} should have bid first")


def _verify_standings(event: Record) -> None:
    """A record's format is the edition of the rules that ranked it."""
    played = [
        [standings.Played(table["players"], table["record"]["scores"]) for table in deal["tables"]]
        for deal in event["deals"]
    ]
    lines, edition = event["standings"], event["format"]
    removed = {index for index, line in enumerate(lines) if line.get("removed")}
    players = range(len(lines))
    for line in standings.rank(
        players, played, is_duplicate=True, removed=removed, edition=edition
    ):
        stated = lines[line.player]
        for field in ("score", "points", "place"):
            if stated[field] != (true := getattr(line, field)):
                where = f"line {line.player + 1} of the standings"
                raise FalseRecord(f"'{field}' should be {true} in {where}")
