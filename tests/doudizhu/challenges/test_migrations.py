"""A "Play these cards" link that 0.2.0 stored keeps its results, its deal in play and its use."""

import pytest

RELEASED = """
import json, random
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from accounts.logins import Caller
from accounts.models import User
from cards_core.doudizhu import records
from cardsite.hosting import startup
from cardsite.lobby.models import Room
from cardsite.lobby.play import rooms
from doudizhu.models import Result
from doudizhu.replays import retries
from tests.cards_core.doudizhu.deals import random_deal

startup.migrate()
users = {name: User.objects.create_user(name) for name in "mei bo lin fu gus hao new".split()}
record = records.record_of(random_deal(random.Random(3))[-1])
room = Room.objects.create(code="AAAAAA", game="doudizhu")
source = Result(room=room, record=record, big_joker="black", slug="source")
in_play = retries.try_from(Caller.of(users["hao"]), source, 1, 0).code

call_command("migrate", "challenges", "zero", verbosity=0)
old = MigrationLoader(connection).project_state(("doudizhu", "0003_reviews_and_retries")).apps
results = old.get_model("doudizhu", "Result").objects

def played(names, **fields):
    result = results.create(
        room_id=room.pk, number=results.count(), record=record, big_joker="black",
        landlord_won=True, is_open=False, **{"is_rated": False, **fields},
    )
    for seat, name in enumerate(names):
        result.parts.create(
            seat=seat, score=record["scores"][seat], is_landlord=seat == record["landlord"],
            user_id=name and users[name].pk, bot="" if name else "strong",
        )
    return result

part = played(["bo", "mei", "lin"], is_rated=True).parts.get(seat=1)
old.get_model("doudizhu", "Standing").objects.create(user_id=users["mei"].pk, rated_deals=25)
link = old.get_model("doudizhu", "Challenge").objects.create(part=part, slug="old-link")
for name, auto_turns in [("fu", []), ("fu", []), ("bo", []), ("gus", list(range(200)))]:
    played([None, name, None], challenge=link, is_retry=True, auto_turns=auto_turns)
document = json.loads(Room.objects.get(code=in_play).document)
document["state"]["origin"]["challenge"] = link.pk
Room.objects.filter(code=in_play).update(document=json.dumps(document))
call_command("migrate", verbosity=0)

from cards_core.competition import solo
from django.db import transaction
from doudizhu.models import Standing
from tests.doudizhu.challenges.players import Player, quick_bot_action, work_out_par

solo.bot_action = quick_bot_action
hao, new = Player(users["hao"]), Player(users["new"])
page = hao.client.get("/doudizhu/cards/old-link/", follow=True)
code = page.request["PATH_INFO"].split("/")[-2]
is_resumed = hao.sees(code)["room"] == in_play
hao.finish(in_play)
new.play(code)
transaction.atomic(work_out_par)()
standing = Standing.objects.get(user=users["mei"])
result = {
    "page": page.status_code,
    "is_resumed": is_resumed,
    "standings": sorted(line["name"] for line in hao.sees(code)["standings"]),
    "kept": [Player(users[name]).sees(code)["results"][0]["score"] for name in ("fu", "bo", "gus")]
    == [record["scores"][1]] * 3,
    "results": Result.objects.count(),
    "rating": [len(standing.opponents), standing.is_established],
}
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_stored_link_becomes_a_challenge_of_one_deal(make_site, postgres, database):
    options = {"DATABASE_URL": postgres.new_database()} if database == "postgres" else {}
    assert make_site(**options).python(RELEASED) == {
        "page": 200,
        "is_resumed": True,
        "standings": ["fu", "hao", "mei", "new"],
        "kept": True,
        "results": 7,
        "rating": [2, False],
    }
