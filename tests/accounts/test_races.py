"""What must hold when several processes act at once. SQLite's one writer would hide it."""

SCRIPT = """
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from allauth.account.models import EmailAddress
from django.db import connection

from accounts import friends, mail, registry
from accounts.data import export
from accounts.data import deletion
from accounts.invitations.sending import Inviter
from accounts.mail import letters, queue
from accounts.models import Friendship, Invitation, User
from cards_core import Refusal
from cardsite.hosting import startup
from cardsite.lib import json_stream
from solitaire import games
from solitaire.models import Deal
from tests.accounts.picnic import Picnic

startup.prepare_database()
users = [User.objects.create_user(f"p{number}") for number in range(8)]
for user in users:
    EmailAddress.objects.create(user=user, email=f"{user}@example.com", verified=True)
picnic = registry.invitation_kinds["picnic"] = Picnic(*users, size=9)
start = threading.Barrier(len(users))


def all_at_once(act):
    def run(index):
        start.wait()
        with suppress(Refusal):
            act(users[index], users[index ^ 1])
        connection.close()

    with ThreadPoolExecutor(len(users)) as pool:
        list(pool.map(run, range(len(users))))


all_at_once(friends.ask)
all_at_once(lambda user, _: Inviter(user, "picnic", "park").invite_by_mail(["ann@example.com"]))
for number in range(20):
    mail.enqueue(letters.trial(), f"guest{number}@example.com", users[0])
all_at_once(lambda *_: queue.send_due())
result = [[each.is_accepted for each in Friendship.objects.all()], Invitation.objects.count()]

deletion.BATCH = 2
for _ in range(7):
    games.start(users[0], "classic")
text = "".join(json_stream.pieces(export.everything_about(users[0])))
result.append(len(json.loads(text)["solitaire"]))
deletion.begin(users[0])
all_at_once(lambda *_: deletion.finish_interrupted())
result.append([User.objects.count(), Deal.objects.count()])
"""


def test_requests_limits_the_queue_and_deletion_hold_on_postgresql(make_site, postgres, smtp):
    site = make_site(DATABASE_URL=postgres.new_database(), EMAIL_URL=smtp.url)
    friendships, invitations, exported, left = site.python(SCRIPT)
    assert friendships == [True] * 4
    assert invitations == 3
    assert (exported, left) == (7, [7, 0])
    assert len({message["Message-ID"] for message in smtp.messages}) == len(smtp.messages) == 23
