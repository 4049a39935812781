"""Makes rooms and games. It runs in the site, which spares thousands of requests."""

import secrets

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.logins import Caller
from accounts.models import ApiToken, User
from cardsite.lobby import pruning
from cardsite.lobby.models import Move, Room
from cardsite.lobby.play import rooms
from cardsite.models import Installation
from doudizhu.models import Part, Result, Review, new_slug
from solitaire import games as solitaire_games
from tests.benchmarks.server.long_history import copies


@transaction.atomic
def open_rooms(count, bots=0, cookies=False):
    """Each room's code, and the headers that log its players in."""
    names = [f"p{bots}x{number}" for number in range(count * (3 - bots))]
    people = iter(User.objects.bulk_create(User(username=name, name_key=name) for name in names))
    opened = []
    for _ in range(count):
        users = [next(people) for _ in range(3 - bots)]
        host, *guests = (Caller(user.pk, user.username) for user in users)
        code = rooms.open_room(host, "doudizhu", {"turn_seconds": 300}).code
        for guest in guests:
            rooms.perform(code, guest, {"type": "join"})
        for _ in range(bots):
            rooms.perform(code, host, {"type": "add_bot", "level": "strong"})
        opened.append([code, [(_cookie if cookies else _token)(user) for user in users]])
    return opened


def _token(user):
    return {"Authorization": f"Bearer {ApiToken.issue(user)}"}


def _cookie(user):
    client = Client()
    client.force_login(user)
    return {"Cookie": f"sessionid={client.session.session_key}"}


@transaction.atomic
def finish_solitaire(user_id, count):
    """The paths of finished games, none of whose deals the rival has played."""
    user, paths = User.objects.get(pk=user_id), []
    for _ in range(count):
        game = solitaire_games.start(user, "classic", practice=False)
        for turn in range(25):
            solitaire_games.place(game, turn, turn)
        paths.append(game.get_absolute_url())
    return paths


@transaction.atomic
def repeat_deal(code, count):
    """Makes a room's one finished deal into so many."""
    result = Result.objects.get(room__code=code)
    results = copies(result, ({"number": n, "slug": new_slug()} for n in range(2, count + 1)))
    for part in Part.objects.filter(result=result):
        copies(part, ({"result": each} for each in results))


def end_reviews():
    Review.objects.all().delete()


def put_off_backup():
    """A site that has none makes one soon after its start."""
    Installation.objects.update(backup_made_at=timezone.now())


@transaction.atomic
def add_old_room(moves):
    """A room that is due to be pruned. Returns its code."""
    closed_at = timezone.now() - 2 * pruning.KEEP
    room = Room.objects.create(code="OLD", document="{}", status="closed", closed_at=closed_at)
    steps = Move.objects.last().steps
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO lobby_move (room_id, version, kind, steps, made_at, key, digest)"
            " VALUES (%s, %s, 'play', %s, 0, %s, '')",
            ((room.pk, version, steps, secrets.token_hex(16)) for version in range(moves)),
        )
    return room.code
