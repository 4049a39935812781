"""The time from `cardsite serve` to the home page, on a first start and on a restart.

python -m tests.benchmarks.start_time [--against CHECKOUT] [--runs N] [--toy]

With another release's checkout, the two take turns, on the same Python and libraries.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.harness.site import ROOT, Site
from tests.harness.waiting import is_listening, wait_until


def seconds_to_first_page(site):
    site.http  # noqa: B018 - made before the clock starts
    began = time.monotonic()
    site.start(wait=False)
    try:
        wait_until(lambda: is_listening(site.port) or site.process.poll(), 120, "the server")
        site.http.get("/").raise_for_status()
        return time.monotonic() - began
    finally:
        site.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--toy", action="store_true", help="one run")
    options = parser.parse_args()
    checkouts = [ROOT, *filter(None, [options.against])]
    times = defaultdict(list)
    for _ in range(1 if options.toy else options.runs):
        for checkout in checkouts:
            with tempfile.TemporaryDirectory() as folder:
                site = Site(folder, command=[sys.executable, "manage.py"], cwd=checkout)
                for start in ("first start", "restart"):
                    times[start, checkout].append(seconds_to_first_page(site))
    for start in ("first start", "restart"):
        ours, *theirs = (statistics.median(times[start, checkout]) for checkout in checkouts)
        against = "".join(f", against {each:.2f} s: {ours / each:.2f}×" for each in theirs)
        print(f"{start}: {ours:.2f} s{against}")


if __name__ == "__main__":
    main()
