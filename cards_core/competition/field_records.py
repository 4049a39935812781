"""The check that a closed challenge's record is true: its deals, its field and its standings."""

import math
from collections import Counter, defaultdict

from cards_core.competition import duplicate, field, standings
from cards_core.competition.records import RULES
from cards_core.doudizhu import records
from cards_core.doudizhu.records import FalseRecord, Record
from cards_core.levels import LEVELS

FORMAT = 1


def verify(challenge: Record) -> None:
    """Checks a well-formed record, in which a play's ``player`` is an index of ``standings``."""
    if duplicate.commitment([challenge["hashes"]]) != challenge["commitment"]:
        raise FalseRecord("the deals' hashes do not give the commitment")
    if len(challenge["deals"]) != len(challenge["hashes"]):
        raise FalseRecord("a deal that was committed to is missing")
    percents = defaultdict(list)
    rules: set[tuple[object, ...]] = set()
    for index, deal in enumerate(challenge["deals"]):
        try:
            earned = _verify_deal(deal, challenge["hashes"][index], challenge["seat"])
        except FalseRecord as error:
            raise FalseRecord(f"deal {index + 1}: {error}") from None
        for player, percent in earned.items():
            percents[player].append(percent)
        rules.update(tuple(map(record.get, RULES)) for record in _records(deal))
    if len(rules) > 1:
        raise FalseRecord("not everybody played by the same rules")
    if not set(percents) <= set(range(len(challenge["standings"]))):
        raise FalseRecord("someone who played is not in the standings")
    _verify_standings(challenge, percents)


def _records(deal: Record) -> list[Record]:
    return [*deal["bots"].values(), *(play["record"] for play in deal["plays"])]


def _verify_deal(deal: Record, committed: str, seat: int) -> dict[int, float]:
    """Returns each player's percentage."""
    starts = set()
    for record in _records(deal):
        records.verify(record)
        if record["hash"] != committed:
            raise FalseRecord("it is not the deal that was committed to")
        seats = records.variant_of(record).seats
        if seat >= seats:
            raise FalseRecord(f"it has no seat {seat}")
        starts.add((*record["values"], (record["bids"][0]["seat"] - record["redeals"]) % seats))
    if len(starts) > 1:
        raise FalseRecord("not everybody had the same cards and the same first bidder")
    if deal["plays"] and set(deal["bots"]) != set(LEVELS):
        raise FalseRecord("a bot is missing from the field")
    scores = {play["player"]: play["record"]["scores"][seat] for play in deal["plays"]}
    if len(scores) != len(deal["plays"]):
        raise FalseRecord("a player had two tries")
    whole = Counter([*(record["scores"][seat] for record in _records(deal)), *deal["others"]])
    return {player: field.percent(score, whole) for player, score in scores.items()}


def _verify_standings(challenge: Record, percents: dict[int, list[float]]) -> None:
    lines, deals = challenge["standings"], len(challenge["hashes"])
    means = {player: field.mean(percents[player], deals) for player in range(len(lines))}
    for player, place in standings.places(means).items():
        where = f"line {player + 1} of the standings"
        if not math.isclose(lines[player]["percent"], means[player], abs_tol=1e-6):
            raise FalseRecord(f"'percent' should be {means[player]} in {where}")
        if lines[player]["place"] != place:
            raise FalseRecord(f"'place' should be {place} in {where}")
