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
