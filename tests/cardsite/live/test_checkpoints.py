"""SQLite's log is copied only by the writer, and only while nothing can commit."""

CHECKPOINT = """
import asyncio, os, sqlite3
from django.db import connection
from django.db.backends.signals import connection_created
from cardsite.live import checkpoints, database
from cardsite.live.models import Receipt

path, result = connection.settings_dict["NAME"], {"others": []}

def try_to_write(execute, sql, *rest):
    if "wal_checkpoint" in sql:
        try:
            sqlite3.connect(path, timeout=0).execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            result["others"].append(str(error))
    return execute(sql, *rest)

def watch(connection, **_):
    connection.execute_wrappers.append(try_to_write)

async def write(first):
    for key in range(first, first + 2 * checkpoints.WRITES_BETWEEN):
        await database.write(Receipt.objects.create, key=key)
    return os.path.getsize(f"{path}-wal")

result["automatic"] = connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone()[0]
connection_created.connect(watch)
checkpoints.WRITES_BETWEEN = 10
result["sizes"] = [asyncio.run(write(100 * n)) for n in range(3)]
asyncio.run(database.write(int))
"""


def test_the_log_stays_small_and_nobody_can_write_during_a_checkpoint(make_site):
    found = make_site().python(CHECKPOINT)
    assert found["automatic"] == 0
    assert found["others"] == ["database is locked"] * 6
    assert found["sizes"][-1] < 1.5 * found["sizes"][0]
