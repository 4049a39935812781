"""A closed challenge's record, for `cardsite verify`."""

from collections import Counter

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from cards_core import Refusal
from cards_core.competition import duplicate, field_records
from cardsite.lib.addresses import public_url
from cardsite.lib.limits import Limit
from doudizhu.challenges import standings
from doudizhu.challenges.models import Challenge, Deal

#: A larger field's record has the leaders' plays, and only the scores of the rest.
MOST_PLAYS = 3000

_DOWNLOADS = Limit("challenge-records", 10, 60)


def record(challenge: Challenge, who: object) -> bytes:
    if not challenge.is_closed:
        raise Refusal("cards_held")
    if not standings.is_final(challenge):
        raise Refusal("par_pending")
    _DOWNLOADS.spend(who)
    lines = standings.leaders(challenge, None, MOST_PLAYS // challenge.deal_count)
    players = {line.entry_id: index for index, line in enumerate(lines)}
    deals = list(challenge.deals.all())
    hashes = [deal.hash for deal in deals]
    return orjson.dumps(
        {
            "format": field_records.FORMAT,
            "game": "doudizhu",
            "challenge": public_url(challenge.get_absolute_url()),
            "commitment": duplicate.commitment([hashes]),
            "hashes": hashes,
            "seat": challenge.seat,
            "standings": [{"place": n.place, "name": n.name, "percent": n.percent} for n in lines],
            "deals": [_deal(deal, players) for deal in deals],
        }
    )


def _deal(deal: Deal, players: dict[int, int]) -> dict[str, object]:
    """The plays stay text, which takes a tenth of the memory of parsed ones."""
    counted = deal.attempts.filter(entry__in=players, is_counted=True, score__isnull=False)
    plays = list(counted.values_list("entry", "score", Cast("result__record", TextField())))
    listed = Counter([*deal.bot_scores.values(), *(score for _entry, score, _text in plays)])
    return {
        "bots": dict(deal.bot_plays.values_list("level", "record")),
        "plays": [
            {"player": players[entry], "record": orjson.Fragment(text)}
            for entry, _score, text in plays
        ],
        "others": sorted((deal.field - listed).elements()),
    }
