"""What each release stored still opens, whole, and its games go on."""

import shutil
from pathlib import Path

from tests.harness import playing
from tests.harness.site import Player

CHECK = """
import json
from django.contrib.contenttypes.models import ContentType
from django.db.models import Sum
from django.test import Client
from accounts.models import ApiToken, User
from cardsite.wallet.models import Wallet
from cards_core.doudizhu import records
from cardsite.lobby.play import rooms
from cardsite.lobby.play import store
from cardsite.lobby.models import Room
from doudizhu.models import Part, Result, Standing
from solitaire.models import Game

tables = [store.table_of(room) for room in Room.objects.order_by("pk")]
for table in tables:
    dump = table.game.rules.dump
    replayed, stored = (json.dumps(dump(s)) for s in (store.replay(table), table.state))
    assert replayed == stored, table.code
records.verify(Result.objects.get().record)
totals = {each.user_id: each.total for each in Standing.objects.filter(variant="classic")}
assert totals == dict(Part.objects.exclude(user=None).values_list("user", "score")) != {}
for wallet in Wallet.objects.all():
    assert wallet.balance == wallet.entries.aggregate(sum=Sum("amount"))["sum"]
assert not ContentType.objects.filter(app_label="blackjack", model__in=["wallet", "entry"])

def login(user):
    client = Client()
    client.force_login(user)
    return [user.pk, user.username, ApiToken.issue(user), client.session.session_key]

result = {
    "players": [login(user) for user in User.objects.order_by("pk")[:3]],
    "rooms": [table.code for table in tables],
    "solitaire": [game.get_absolute_url() for game in Game.objects.order_by("pk")],
}
# A room that nobody has been in for a day would close as soon as the site started.
from accounts import presence
for table in tables:
    for _, seat in table.people():
        presence.touch_http(seat.user_id, table.code)
    rooms.sync_presence(table.code)
"""


def test_a_releases_backup_restores_and_its_games_go_on(make_site, release):
    site = make_site()
    site.run("restore", Path(__file__).with_name(f"{release.name}.jsonl.gz"))
    play_on(site)


def test_a_releases_data_folder_opens_with_its_key_and_its_games_go_on(make_site, release):
    site = make_site()
    for path in site.data_dir.glob("*.sqlite3*"):
        path.unlink()
    shutil.copytree(release / "data", site.data_dir, dirs_exist_ok=True)
    site.python("from cardsite.hosting import startup; startup.prepare_database()")
    play_on(site)
    assert (site.data_dir / "secret_key").read_text() == (release / "data/secret_key").read_text()


def play_on(site):
    found = site.python(CHECK)
    players = mei, bo, _ = [Player(*row) for row in found["players"]]
    _, doudizhu, blackjack, *others = found["rooms"]
    site.start()
    try:
        if others:
            play_the_others_on(site, players, *others)
        assert sum(playing.finish_doudizhu(site, players, doudizhu)) == 0
        dealt = playing.call(site, bo, f"blackjack/games/{blackjack}/bet", {"amount": 5})
        assert [hand["bet"] for hand in dealt["game"]["hands"]] == [10, 5]
        for player, path, placed in zip((mei, bo), found["solitaire"], (25, 12), strict=True):
            cookie = {"Cookie": f"sessionid={player.session}"}
            grid = site.http.get(f"{path}state/", headers=cookie).json()["grid"]
            assert sum(card is not None for card in grid) == placed
    finally:
        site.stop()


def play_the_others_on(site, players, wild, battleship, event_table):
    mei = players[0]
    for player in players:
        playing.act(site, player, event_table, "ready")
    assert len(playing.look(site, mei, event_table)["game"]["hand"]) == 17
    snapshot = playing.look(site, mei, wild)
    assert snapshot["game"]["wild"]
    assert [each["name"] for each in snapshot["bench"]] == ["on the bench"]
    assert sum(playing.finish_doudizhu(site, players, wild)) == 0
    assert playing.look(site, mei, battleship)["game"]["phase"] == "placing"
    assert playing.call(site, mei, "doudizhu/puzzles/daily", method="GET")
