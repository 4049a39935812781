"""An account is deleted in batches, and a crash on the way only delays its end."""

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.data import deletion
from accounts.models import Mail, User
from solitaire import games
from solitaire.models import Deal, Game


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 2)


def test_no_statement_deletes_more_than_a_batch(host):
    Mail.objects.bulk_create(Mail(user=host) for _ in range(5))
    with CaptureQueriesContext(connection) as queries:
        deletion.delete(host)
    assert sum(q["sql"].startswith('DELETE FROM "accounts_mail"') for q in queries) == 3
    assert not Mail.objects.exists()


def test_a_deletion_that_was_cut_short_locks_the_account_and_is_finished(
    as_user, host, monkeypatch
):
    client = as_user(host)
    for _ in range(5):
        games.start(host, "classic")

    def crash(_seconds):
        raise SystemExit

    with monkeypatch.context() as patched:
        patched.setattr(deletion.time, "sleep", crash)
        with pytest.raises(SystemExit):
            deletion.delete(host)
    assert Game.objects.count() == 3
    assert not get_user(client).is_authenticated
    assert client.get(host.get_absolute_url()).status_code == 404
    deletion.finish_interrupted()
    assert not User.objects.exists()
    assert not Deal.objects.exists()


@pytest.mark.parametrize("delete", [deletion.delete, User.delete])
def test_a_players_deals_go_with_them_unless_another_has_played_them(host, guest, delete):
    _alone, shared = games.start(host, "classic"), games.start(host, "classic")
    answer = games.join(guest, shared.deal, Game.Kind.CHALLENGE, shared)
    delete(host)
    assert (Game.objects.get(), Deal.objects.get()) == (answer, shared.deal)
