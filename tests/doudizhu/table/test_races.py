"""Rooms that change at the same time, on PostgreSQL."""

import psycopg

_PLAY_A_RATED_DEAL = """
from django.db import connection, transaction
from accounts.models import User
from cardsite.lobby.play import changes
from doudizhu.models import Result
from tests.doudizhu.rooms import Room

connection.cursor().execute("SET lock_timeout = '1s'")
users = [User.objects.get_or_create(username=name)[0] for name in ("mei", "bo", "lin")]
with transaction.atomic():
    room = Room(None, *users, hints=False).start()
changes.change(room.code, "test", room.table.game.play_out)
result = Result.objects.filter(is_rated=True).count()
"""

_OPEN_TWO_ROOMS = """
from accounts.logins import Caller
from accounts.models import User
from cardsite.hosting import startup
from cardsite.lobby.play import rooms

startup.prepare_database()
host = Caller.of(User.objects.create(username="mei"))
result = [rooms.open_room(host, "doudizhu", {}).code for _ in range(2)]
"""

_CHANGE_TOGETHER = """
from django.db import connection
from cardsite.lobby.play.changes import Change, change_together

connection.cursor().execute("SET lock_timeout = '1s'")
outcomes = change_together([Change(code, "test", lambda table: None, None) for code in {}])
result = [outcome is not None for outcome in outcomes]
"""


def test_a_batch_does_not_wait_for_a_locked_room(make_site, postgres):
    url = postgres.new_database()
    site = make_site(DATABASE_URL=url)
    codes = site.python(_OPEN_TWO_ROOMS)
    with psycopg.connect(url) as other_move:
        other_move.execute("SELECT 1 FROM lobby_room WHERE code = %s FOR UPDATE", codes[:1])
        assert site.python(_CHANGE_TOGETHER.format(codes)) == [False, True]
    assert site.python(_CHANGE_TOGETHER.format(codes)) == [True, True]


def test_a_rated_deal_does_not_wait_for_the_landlords_edge(make_site, postgres):
    url = postgres.new_database()
    site = make_site(DATABASE_URL=url)
    site.python("from cardsite.hosting import startup; startup.prepare_database()")
    edge = "SELECT points FROM doudizhu_landlordedge"
    assert site.python(_PLAY_A_RATED_DEAL) == 1
    with psycopg.connect(url) as other_deal:
        [(points,)] = other_deal.execute(f"{edge} FOR UPDATE")
        assert abs(points) == 0.5
        assert site.python(_PLAY_A_RATED_DEAL) == 2
