"""Keeps games, an event and the slot machine in play while faults strike, then checks them."""

import asyncio
import json
import random
import re
import time
from collections import Counter

from tests.cluster.evening import Evening
from tests.cluster.pace import Pace
from tests.cluster.players import RACES, TRY_AGAIN, FlakyPlayer
from tests.cluster.spinners import Spinner
from tests.harness.waiting import wait_until

PATIENCE_SECONDS = 120
RUSH_SECONDS = 0.3


def run(servers, fault_count, seed, *, play_out=True):
    """Returns counts of what happened. Fails if any promise was broken.

    Each of ``servers.FAULTS`` strikes once, in order. Then they are drawn by weight. With
    ``play_out``, play goes on until each room has finished a game, and the event two rounds.
    """
    rng = random.Random(seed)
    kinds = servers.FAULTS
    plan = [*kinds, *rng.choices(list(kinds), list(kinds.values()), k=fault_count)][:fault_count]
    people = servers.sites[0].players("mei", "bo", "lin", "kai")
    seats = _seat_players(servers, people, rng)
    spinners = [Spinner(servers.sites, person, rng) for person in people[:2]]
    evening = Evening(servers, rng)
    asyncio.run(_play(servers, seats, [*spinners, evening], plan, rng, play_out))
    evening.finish()
    seats += evening.players

    # Nobody stays online for ever because their server, or the database, died.
    wait_until(
        lambda: not servers.query("SELECT 1 FROM accounts_presence WHERE lease_id IS NOT NULL"),
        PATIENCE_SECONDS,
        "everybody to be offline",
    )
    for site in servers.sites:
        site.stop()
    audit = _audit(servers.sites[0], seats, spinners, evening)
    problems = audit.pop("problems")
    assert problems == [], problems
    refusals = sum((each.refusals for each in (*seats, *spinners)), Counter())
    assert set(refusals) <= RACES | TRY_AGAIN, refusals
    for site in servers.sites:
        log = site.log
        fault = re.search("Traceback| ERROR ", log)
        assert not fault, log[fault.start() :][:5000]
    return {
        "faults": Counter(plan),
        "acknowledged": Counter(
            actions=sum(len(seat.acks) for seat in seats),
            spins=sum(len(spinner.results) for spinner in spinners),
        ),
        "finished": Counter(audit["finished"]),
        "mishaps": sum((seat.mishaps for seat in seats), Counter()),
        "refusals": refusals,
    }


def _seat_players(servers, people, rng):
    """Each person sits at several tables, so that rooms compete for wallets and standings."""
    mei, bo, lin, kai = people
    # These players can't answer all that auto-play might lead in a variant.
    untimed = {"turn_seconds": None}
    app_style = {"bidding": "rob", "doubling": True}
    tables = [
        ("doudizhu", [mei, bo, lin], {}),
        ("doudizhu", [lin, kai, mei], {"variant": "wild", **untimed}),
        ("doudizhu", [bo, kai, lin], {"variant": "no_shuffle", **app_style, **untimed}),
        ("doudizhu", people, {"variant": "four", **untimed}),
        ("blackjack", [mei, bo, kai], {}),
        ("blackjack", [kai, bo], {}),
        ("battleship", [lin, kai], {}),
        ("doudizhu", [mei], {}),
    ]
    seats = []
    for game, seated, options in tables:
        code, pace = servers.open_room(game, seated, **options), Pace(rng)
        seats += [FlakyPlayer(servers.sites, person, code, pace) for person in seated]
    for bot in "ab":  # In the last room, only the clock keeps the deal going.
        action = {"id": bot, "type": "add_bot", "level": "easy"}
        servers.sites[0].api(mei, "POST", f"rooms/{code}/actions", action).raise_for_status()
    return seats


async def _play(servers, seats, others, plan, rng, play_out):
    everybody = [*seats, *others]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each.play()) for each in everybody]
        await _all_move_on(everybody, 2)
        for done, fault in enumerate(plan):
            _hurry(everybody, everybody)
            await asyncio.sleep(rng.uniform(0, RUSH_SECONDS))
            striking = group.create_task(_strike(servers, seats, fault, rng))
            await asyncio.sleep(RUSH_SECONDS / 2)
            _hurry([], everybody)
            await striking
            # Half the time, the next fault strikes a site that is still getting over this one.
            if done % 2:
                await _all_move_on(everybody, 1)
        await _all_move_on(everybody, 3)
        if play_out:
            await asyncio.gather(*map(_play_out, {each.pace: each for each in everybody}.values()))
        for task in tasks:
            task.cancel()


async def _strike(servers, seats, fault, rng):
    if fault == "cut_players_off":
        for seat in rng.sample(seats, len(seats) // 2):
            seat.cut_off()
    else:
        await asyncio.to_thread(getattr(servers, fault), rng)


async def _all_move_on(players, turns):
    """No room is stuck, and every seat hears that it is not."""
    goals = {player: player.progress + turns for player in players}
    deadline = time.monotonic() + PATIENCE_SECONDS
    while stuck := [player for player in players if player.progress < goals[player]]:
        assert time.monotonic() < deadline, stuck
        _hurry(stuck, players)
        await asyncio.sleep(0.05)
    _hurry([], players)


async def _play_out(player):
    while not player.has_played_out:
        await _all_move_on([player], 1)


def _hurry(chosen, players):
    """The others play at leisure, so that a server that is starting has the processor."""
    quick = {each.pace for each in chosen}
    for pace in {each.pace for each in players}:
        (pace.hurry.set if pace in quick else pace.hurry.clear)()


def _audit(site, seats, spinners, evening):
    told = {
        "seats": [
            {
                "code": each.code,
                "user_id": each.player.id,
                "sent": each.sent,
                "acks": {action_id: sorted(versions) for action_id, versions in each.acks.items()},
            }
            for each in seats
        ],
        "spinners": [
            {"user_id": each.player.id, "sent": each.sent, "results": each.results}
            for each in spinners
        ],
        "round": evening.round,
    }
    path = site.data_dir / "players.json"
    path.write_text(json.dumps(told))
    return site.python(f"from tests.cluster.audit import audit\nresult = audit({str(path)!r})")
