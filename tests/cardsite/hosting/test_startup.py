"""Starting on a database that is new, missing, damaged or from a later release."""

import re
from contextlib import ExitStack

import psycopg
import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from cardsite.hosting import startup
from tests.harness import playing
from tests.harness.site import Site
from tests.harness.waiting import free_port, wait_until


def refusal(site, *command):
    done = site.run(*(command or ("serve", "--port", "0")), check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def test_a_database_from_a_newer_release_is_refused(transactional_db):
    MigrationRecorder(connection).record_applied("lobby", "9999_later")
    with pytest.raises(CommandError, match=r"newer release .* lobby\.9999_later"):
        startup.migrate()
    MigrationRecorder(connection).flush()


def test_a_damaged_sqlite_file_is_named(make_site):
    site = make_site()
    for path in site.data_dir.glob("cardsite.sqlite3*"):
        path.write_bytes(b"not a database" * 100)
    assert "CARDSITE_DATA_DIR" in refusal(site)


def test_a_missing_database_is_named_without_its_password(make_site, postgres):
    line = refusal(
        make_site(DATABASE_URL=f"postgres://postgres:hunter2@127.0.0.1:{postgres.port}/no")
    )
    assert "DATABASE_URL" in line
    assert '"no" does not exist' in line
    assert "hunter2" not in line


def test_processes_that_start_at_once_make_one_site_which_outlives_redis(
    make_site, postgres, redis
):
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    first, second = make_site(**shared), make_site(**shared)
    with ExitStack() as running:
        for site in (first, second):
            running.callback(site.start(wait=False).stop)
        first.wait()
        second.wait()
        with psycopg.connect(shared["DATABASE_URL"]) as database:
            applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
        assert len(applied) == len(set(applied)) > 20

        (mei,) = first.players("mei")
        cookie = {"Cookie": f"sessionid={mei.session}"}
        assert second.http.get("/friends/", headers=cookie).status_code == 200

        wait_until(lambda: "/setup/" in first.log and "/setup/" in second.log)
        assert len({re.search(r"/setup/\S+", site.log)[0] for site in (first, second)}) == 1
        first.python("from cardsite.hosting.admin import saved; saved.save({'name': 'Friday'})")
        for site in (first, second):
            assert site.http.get("/manifest.webmanifest").json()["name"] == "Friday"

        alone = make_site(DATABASE_URL=shared["DATABASE_URL"])
        assert "Another process is serving" in refusal(alone)
        mistyped = make_site(**shared | {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"})
        assert "REDIS_URL: cannot reach Redis" in refusal(mistyped)

        redis.stop()
        first.stop()
        first.start()
        assert "Serving without it" in first.log
        for site, name in ((first, "bo"), (second, "lin")):
            site.http.get("/accounts/signup/")
            form = {"username": name, "password1": "a long password"}
            form["csrfmiddlewaretoken"] = site.http.cookies["cardsite_csrf"]
            assert site.http.post("/accounts/signup/", data=form).status_code == 302
            assert playing.blackjack_round(site, mei)["game"]["phase"] == "finished"
    assert "Traceback" not in first.log + second.log, first.log + second.log


def test_sqlite_syncs_each_commit_fully_and_makes_no_checkpoint_by_itself(db):
    for pragma, value in {"synchronous": 2, "fullfsync": 1, "wal_autocheckpoint": 0}.items():
        assert connection.cursor().execute(f"PRAGMA {pragma}").fetchone() == (value,)


@pytest.mark.parametrize("names", ["blakjack", "doudizhu blackjack solitaire battleship"])
def test_games_that_are_off_must_be_games_and_leave_one_on(monkeypatch, names):
    monkeypatch.setenv("CARDSITE_GAMES_OFF", f"{names} tictactoe, slots, matchsticks")
    with pytest.raises(CommandError, match=r"^CARDSITE_GAMES_OFF must name some"):
        startup.prepare_database()


# Each table's columns, constraints and rows, whatever their order and generated names.
DESCRIBE = """
from django.db import connection
look, result = connection.introspection, {}
with connection.cursor() as cursor:
    # Django's own migration gives this one's id more bits than its model does.
    for table in set(look.table_names()) - {"auth_group_permissions"}:
        columns = look.get_table_description(cursor, table)
        constraints = look.get_constraints(cursor, table).values()
        result[table] = [
            sorted(str(column) for column in columns),
            sorted(str(sorted(each.items())) for each in constraints),
            cursor.execute(f"SELECT count(*) FROM {table}").fetchone(),
        ]
"""


@pytest.mark.parametrize("is_sqlite", [True, False])
def test_a_new_database_is_what_its_migrations_would_have_made(tmp_path, postgres, is_sqlite):
    direct, migrated = (
        Site(tmp_path / name, **{} if is_sqlite else {"DATABASE_URL": postgres.new_database()})
        for name in ("direct", "migrated")
    )
    direct.python("from cardsite.hosting import startup; startup.migrate()")
    migrated.run("migrate")
    assert direct.python(DESCRIBE) == migrated.python(DESCRIBE)
