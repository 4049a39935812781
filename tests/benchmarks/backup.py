"""What a backup of a large site costs: python -m tests.benchmarks.backup [DEALS] [--toy]

One real deal's result and its three seats are copied DEALS times (default 1,000,000).
"""

import argparse
import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from tests.harness import playing
from tests.harness.services import Postgres
from tests.harness.site import Site, copy_prepared_data


def multiply(database, table, deals, **changed):
    """Adds a copy of the table's rows for each further deal, whose number is ``n``."""
    names = [row[1] for row in database.execute(f"PRAGMA table_info({table})") if row[1] != "id"]
    values = [changed.get(name, name) for name in names]
    database.execute(
        f"WITH RECURSIVE deals(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM deals WHERE n < {deals})"
        f" INSERT INTO {table} ({', '.join(names)}) SELECT {', '.join(values)} FROM deals, {table}"
    )


def measure(title, site, *arguments):
    process = subprocess.Popen([*site.command, *arguments], env=site.environment)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{title}: {seconds:.0f} s of CPU, {usage.ru_maxrss >> 10} MB at most", flush=True)


def main(deals, with_postgresql):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        site, file = (
            Site(copy_prepared_data(folder / "site"), CARDSITE_SEARCH_WORKERS="0").start(),
            folder / "site.jsonl.gz",
        )
        try:
            players = site.players("mei", "bo", "lin")
            playing.finish_doudizhu(site, players, playing.start_doudizhu(site, players))
        finally:
            site.stop()
        with closing(sqlite3.connect(site.data_dir / "cardsite.sqlite3")) as database, database:
            multiply(database, "doudizhu_result", deals, number="n", slug="'d' || n")
            multiply(database, "doudizhu_part", deals, result_id="n")

        measure("backup of SQLite", site, "backup", file)
        measure("restore into SQLite", site, "restore", file, "--replace")
        if not with_postgresql:
            return
        postgres = Postgres().start()
        try:
            moved = Site(folder / "moved", DATABASE_URL=postgres.new_database())
            measure("restore into PostgreSQL", moved, "restore", file)
            measure("backup of PostgreSQL", moved, "backup", file)
        finally:
            postgres.remove()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", nargs="?", type=int, default=1_000_000)
    parser.add_argument("--toy", action="store_true", help="100 deals, and SQLite alone")
    options = parser.parse_args()
    main(100 if options.toy else options.deals, with_postgresql=not options.toy)
