"""The fault test at full length, in parts of 100 faults, each on a new site with its own seed."""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial

from tests.cluster import fault_injection
from tests.cluster.cluster import Cluster
from tests.cluster.lone_server import LoneServer
from tests.harness.services import Postgres, Redis
from tests.harness.site import Site, copy_prepared_data

PART = 100


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", type=int, nargs="?", default=PART)
    parser.add_argument("seed", type=int, nargs="?", default=1, help="the first part's")
    parser.add_argument("--sqlite", action="store_true", help="not PostgreSQL and Redis")
    parser.add_argument("--toy", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    if options.toy:
        options.faults, options.sqlite = 1, True
    totals = defaultdict(Counter)
    for seed, done in enumerate(range(0, options.faults, PART), start=options.seed):
        count, began = min(PART, options.faults - done), time.monotonic()
        for name, counts in run_part(count, seed, options).items():
            totals[name] += counts
        seconds = time.monotonic() - began
        print(f"Seed {seed}: every check held after {count} faults in {seconds:.0f} s.", flush=True)
    for name, counts in totals.items():
        print(f"{name}: {dict(counts)}")


def run_part(fault_count, seed, options):
    with ExitStack() as stack:
        folder = copy_prepared_data(stack.enter_context(tempfile.TemporaryDirectory()))
        # Loading the bots' searches after each kill would take most of the time.
        make_site = partial(Site, folder, CARDSITE_SEARCH_WORKERS="0")
        if options.sqlite:
            servers = LoneServer(make_site)
        else:
            postgres, redis = Postgres().start(), Redis().start()
            stack.callback(postgres.remove)
            stack.callback(redis.stop)
            servers = Cluster(make_site, postgres, redis)
        servers = stack.enter_context(servers)
        return fault_injection.run(servers, fault_count, seed, play_out=not options.toy)


if __name__ == "__main__":
    main()
