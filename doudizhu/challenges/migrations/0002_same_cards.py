"""Makes each "Play these cards" link of 0.2.0 a challenge of one deal, with its results."""

import json
import secrets
from collections import Counter
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
# Those links never closed.
OPEN_FOR = timedelta(days=365)


def move_links(apps: Any, _editor: Any) -> None:
    old_links = apps.get_model("doudizhu", "Challenge").objects.select_related("part__result")
    in_play = rooms_in_play(apps) if old_links.exists() else {}
    for old in old_links.iterator():
        deal = make_deal(apps, old)
        counts: Counter[str] = Counter()
        for part in first_tries(apps, old):
            is_counted = not (had_stand_in(part) or knew_cards(apps, part.user_id, part.result))
            is_counted &= part != old.part or not part.result.is_retry
            entry = deal.challenge.entries.create(
                user_id=part.user_id, percent=0 if is_counted else None
            )
            entry.attempts.create(
                deal=deal,
                result=part.result,
                started_at=part.result.finished_at,
                ended_at=part.result.finished_at,
                score=part.score,
                is_counted=is_counted,
                is_program=part.is_program,
            )
            counts[str(part.score)] += is_counted
        for room, user_id in in_play.get(old.pk, ()):
            entry, is_new = deal.challenge.entries.get_or_create(user_id=user_id)
            if is_new:
                played = apps.get_model("doudizhu", "Part").objects.filter(user=user_id)
                knew = played.filter(result__record__hash=deal.hash).exists()
                entry.attempts.create(
                    deal=deal, room=room, started_at=room.opened_at, is_counted=not knew
                )
        deal.counts = dict(+counts)
        deal.save()


def make_deal(apps: Any, old: Any) -> Any:
    challenges = apps.get_model("challenges", "Challenge").objects
    rooms = apps.get_model("lobby", "Room").objects
    result, record, code = old.part.result, old.part.result.record, ""
    while not code or challenges.filter(code=code).exists() or rooms.filter(code=code).exists():
        code = "".join(secrets.choice(ALPHABET) for _ in range(6))
    switches = ("doubling", "landlord_double", "open_hand")
    challenge = challenges.create(
        code=code,
        kind="friends",
        opener_id=old.part.user_id,
        source=result,
        old_slug=old.slug,
        options={
            "variant": result.variant,
            "bidding": record["bidding"],
            "big_joker": result.big_joker,
            "counter": True,
            "guests": True,
            **{name: record.get(name, False) for name in switches},
        },
        seat=old.part.seat,
        deal_count=1,
        bots_version=0,
        closes_at=timezone.now() + OPEN_FOR,
        due_at=timezone.now(),
    )
    given = {name: record[name] for name in ("secret", "values", "redeals")}
    given["first"] = record["bids"][0]["seat"]
    deal = challenge.deals.create(number=1, given=given, hash=record["hash"])
    for level in ("easy", "normal", "strong"):
        deal.bot_plays.create(level=level, due_at=timezone.now())
    return deal


def first_tries(apps: Any, old: Any) -> Any:
    parts = apps.get_model("doudizhu", "Part").objects.select_related("result")
    firsts = {old.part.user_id: old.part}
    for part in parts.filter(result__challenge=old, user__isnull=False).order_by("pk"):
        firsts.setdefault(part.user_id, part)
    return firsts.values()


def had_stand_in(part: Any) -> bool:
    record = part.result.record
    played = [turn - len(record["bids"]) for turn in part.result.auto_turns]
    seats = [(record["landlord"] + turn) % len(record["hands"]) for turn in played if turn >= 0]
    return part.seat in seats


def knew_cards(apps: Any, user_id: int | None, result: Any) -> Any:
    earlier = apps.get_model("doudizhu", "Part").objects.filter(result__lt=result.pk)
    return earlier.filter(user=user_id or 0, result__record__hash=result.record["hash"]).exists()


def rooms_in_play(apps: Any) -> dict[int, list[tuple[Any, int]]]:
    """By the id of an old link: each room in which its deal is being played, and by whom."""
    found: dict[int, list[tuple[Any, int]]] = {}
    playing = apps.get_model("lobby", "Room").objects.filter(game="doudizhu", status="playing")
    for room in playing.iterator():
        document = json.loads(room.document)
        if link := (document["state"].get("origin") or {}).get("challenge"):
            people = [seat["user_id"] for seat in document["seats"] if seat and seat["user_id"]]
            found.setdefault(link, []).extend((room, user_id) for user_id in people)
    return found


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial")]
    operations = [migrations.RunPython(move_links, migrations.RunPython.noop)]
