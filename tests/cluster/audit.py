"""Checks a site's database against what its players sent and were told. It runs in the site."""

import json
from collections import Counter
from pathlib import Path

import orjson
from django.db import connection
from django.db.models import Sum

from blackjack.models import Round
from cards_core.battleship import rules as battleship
from cards_core.chips import TENTHS
from cardsite.extras.slots import spins
from cardsite.extras.slots.models import Spin
from cardsite.live import receipts
from cardsite.live.models import Receipt
from cardsite.lobby.models import Room, Tally
from cardsite.lobby.play import store
from cardsite.wallet.ledger import FIRST_CHIPS
from cardsite.wallet.models import Entry, Wallet
from doudizhu.events.models import Event
from doudizhu.models import Part, Result, Standing


def audit(path):
    """Returns what is wrong, and counts of what was checked."""
    told = json.loads(Path(path).read_text())
    event = Event.objects.get()
    checks = [
        *(_file(), _moves(told["seats"]), _rooms(), _scores(), _tallies()),
        *(_event(event, told["round"]), *map(_spins, told["spinners"]), _chips()),
    ]
    rounds = Round.objects.exclude(net=None).values("room_code", "number").distinct()
    finished = Counter(f"{each.variant} deals" for each in Result.objects.only("variant"))
    finished["blackjack rounds"] = rounds.count()
    finished["battleship games"] = _sum(Tally.objects, "wins")
    finished["event rounds"] = event.round - 1
    return {"problems": [problem for check in checks for problem in check], "finished": +finished}


def _file():
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            yield from (damage for (damage,) in cursor.fetchall() if damage != "ok")


def _moves(logs):
    bets = Counter()
    for log in logs:
        room = Room.objects.get(code=log["code"])
        stored = {move.key: move for move in room.moves.all()}
        for action_id, action in log["sent"].items():
            key = receipts.hash_key(log["user_id"], action_id)
            move, versions = stored.get(key), log["acks"].get(action_id)
            if versions and versions != [move and move.version]:
                yield f"{action} was acknowledged as {versions}, but is stored as {move}"
            if move:
                bets[log["user_id"]] += action["type"] == "bet"
                kind = "value" if action["type"] == "ready" else action["type"]
                steps = [step["type"] for _, step in orjson.loads(move.steps)["steps"]]
                if steps.count(kind) != 1 and (room.game, kind) != ("battleship", "value"):
                    yield f"{action} made the steps {steps}"
    # A retry that was taken for a new bet would be in the ledger, whatever its move's key.
    for user_id, count in bets.items():
        paid = Entry.objects.filter(wallet_id=user_id, kind="bet").count()
        if paid != count:
            yield f"User {user_id} made {count} bets, and paid for {paid}"


def _rooms():
    for room in Room.objects.all():
        table = store.table_of(room)
        versions = room.moves.filter(version__lte=room.version).values_list("version", flat=True)
        if sorted(versions) != list(range(1, room.version + 1)):
            yield f"{room} has a gap or a double in its moves"
        replayed, stored = (
            table.game.rules.dump(state) for state in (store.replay(table), table.state)
        )
        if orjson.dumps(replayed) != orjson.dumps(stored):
            yield f"{room}'s moves do not give its state"
        if room.game == "doudizhu":
            finished = table.state.number - table.state.in_play
            if Result.objects.filter(room=room, number__lte=finished).count() != finished:
                yield f"{room} has not scored each of its {finished} deals"
            parts = Part.objects.filter(result__room=room, result__number__lte=finished)
            for index, seat in table.taken():
                if seat.total != _sum(parts.filter(seat=index), "score"):
                    yield f"{room}'s seat {index} has a wrong total"


def _scores():
    for result in Result.objects.annotate(total=Sum("parts__score")).exclude(total=0):
        yield f"The scores of {result} sum to {result.total}"
    for standing in Standing.objects.all():
        parts = Part.objects.filter(user=standing.user_id, result__variant=standing.variant)
        deals = standing.landlord_deals + standing.farmer_deals
        if (standing.total, deals) != (_sum(parts, "score"), parts.count()):
            yield f"User {standing.user_id}'s standing is not the sum of their deals"


def _tallies():
    games = Counter()
    for room in Room.objects.filter(game="battleship"):
        state, seats = battleship.new_state(), store.table_of(room).seats
        for move in room.moves.order_by("version"):
            for seat, step in orjson.loads(move.steps)["steps"]:
                state = battleship.apply(state, seat, step)
                if (winner := battleship.winner(state)) is not None:
                    games[seats[winner].user_id, "wins"] += 1
                    games[seats[1 - winner].user_id, "losses"] += 1
    tallied = Counter()
    for tally in Tally.objects.all():
        tallied[tally.user_id, "wins"] += tally.wins
        tallied[tally.user_id, "losses"] += tally.losses
    if tallied != games:
        yield f"Battleship's games make {games}, but were tallied as {tallied}"


def _spins(log):
    played = Spin.objects.filter(entry__wallet_id=log["user_id"]).select_related("entry")
    sent = {receipts.hash_key(log["user_id"], key): key for key in log["sent"]}
    answers = Receipt.objects.filter(scope="spin").values_list("answer", "key")
    keys = {spin_id: sent[key] for spin_id, key in answers if key in sent}
    stored, net = {}, 0
    for number, spin in enumerate(played.order_by("pk"), start=1):
        key = keys.pop(spin.pk, None)
        if key is None:
            yield f"Spin {spin.pk} was played twice, or never asked for"
        stored[key] = spins.describe(spin)
        net += spin.win - spin.bet
        paid = (spin.win - spin.bet) * TENTHS
        if (spin.number, spin.net, spin.entry.amount) != (number, net, paid):
            yield f"Spin {spin.pk} does not agree with the ledger, or with the spins before it"
    for key, result in log["results"].items():
        if stored.get(key) != result:
            yield f"A spin was answered with {result}, but is stored as {stored.get(key)}"


def _event(event, round_seen):
    if event.round < round_seen:
        yield f"Round {round_seen} was announced, but the event is at round {event.round}"
    entrants, tables = list(event.entrants.all()), list(event.tables.all())
    if Room.objects.filter(opened_by=None).count() != len(tables):
        yield "A room was opened for the event, and belongs to no round"
    points, scores = Counter(), Counter()
    for number in range(1, event.round + 1):
        own = [table for table in tables if table.round == number]
        seated = sorted(each for table in own for each in table.lineup if each)
        if seated != sorted(entrant.pk for entrant in entrants):
            yield f"Round {number} seated {seated}"
        results = list(Result.objects.filter(room__in=[table.room_id for table in own]))
        if len(results) < len(own):
            if number < event.round:
                yield f"Round {number + 1} started before round {number} was over"
            continue
        for part in Part.objects.filter(result__in=results):
            others = [each.record["scores"][part.seat] for each in results if each != part.result]
            points[part.user_id] += sum((part.score > x) + (part.score == x) / 2 for x in others)
            scores[part.user_id] += part.score
    for each in entrants:
        if (each.points, each.score) != (points[each.user_id], scores[each.user_id]):
            yield f"{each}'s line of the event's standings is not the sum of their deals"


def _chips():
    for wallet in Wallet.objects.all():
        balance = 0
        for entry in wallet.entries.order_by("pk"):
            balance += entry.amount
            if entry.balance != balance:
                yield f"{wallet}'s entry {entry.pk} does not follow from the one before"
        if wallet.balance != balance:
            yield f"{wallet} has {wallet.balance}, and a ledger of {balance}"
        staked = sum(
            _sum(
                wallet.entries.filter(room_code=each.room_code, round_number=each.number), "amount"
            )
            for each in wallet.history.filter(net=None)
        )
        played = Spin.objects.filter(entry__wallet=wallet)
        spun = (_sum(played, "win") - _sum(played, "bet")) * TENTHS
        won = balance - staked - spun - FIRST_CHIPS
        if not wallet.winnings == _sum(wallet.history, "net") == won:
            yield f"{wallet}'s winnings are not what their rounds paid"


def _sum(rows, field):
    return rows.aggregate(total=Sum(field))["total"] or 0
