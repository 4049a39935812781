"""A new site's memory, from its first start through deals against strong bots, and then idle.

python -m tests.benchmarks.server_memory [--idle MINUTES] [--toy]      (Linux only)

The figure is the proportional set size that the site's processes would have on a machine of their
own: each one's private memory, and each mapped file once.
"""

import argparse
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress

import psutil

from tests.harness import playing
from tests.harness.site import MANAGE, Site
from tests.harness.sockets import RoomSocket


def megabytes(server):
    private, files = 0, Counter()
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            for mapping in process.memory_maps():
                private += mapping.anonymous
                files[mapping.path] = max(files[mapping.path], mapping.rss - mapping.anonymous)
    return (private + files.total()) >> 20


def play_doudizhu(site, player, level):
    code = playing.call(site, player, "rooms", {"game": "doudizhu"})["code"]
    with RoomSocket(site, player, code) as seat:
        for _ in range(2):
            seat.do("add_bot", level=level)
        seat.do("ready")
        seat.do("auto")
        seat.until(lambda snapshot: snapshot["game"]["phase"] == "finished")
    playing.act(site, player, code, "leave")


def wait_for_compiling(site, server):
    """Until the bots are in numba's cache, and no worker has run for two seconds."""
    while True:
        before = {each.pid: sum(each.cpu_times()) for each in server.children()}
        time.sleep(2)
        with suppress(psutil.NoSuchProcess):
            after = {each.pid: sum(each.cpu_times()) for each in server.children()}
            if after == before and any(site.data_dir.rglob("*.nbc")):
                return


def measure(site, idle_minutes, is_toy):
    server, sizes, is_done = psutil.Process(site.process.pid), [], threading.Event()

    def sample():
        while not is_done.wait(0.5):
            sizes.append(megabytes(server))

    def report(stage):
        sizes.append(megabytes(server))
        print(f"{stage:<46}{sizes[-1]:>5} MB now{max(sizes):>6} MB at the peak", flush=True)

    threading.Thread(target=sample, daemon=True).start()
    site.wait().http.get("/").raise_for_status()
    report("first page")
    (player,) = site.players("mei")
    if not is_toy:
        play_doudizhu(site, player, "strong")
        wait_for_compiling(site, server)
        report("a deal while the bots compile")
        play_doudizhu(site, player, "strong")
        report("a deal against strong bots")
    playing.blackjack_round(site, player)
    playing.solitaire_game(site, player)
    report("Blackjack and Solitaire")
    time.sleep(60 * idle_minutes)
    report(f"idle for {idle_minutes:g} minutes")
    is_done.set()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--idle", type=float, default=10, metavar="MINUTES")
    parser.add_argument("--toy", action="store_true", help="no bots, and no wait")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, command=MANAGE, CARDSITE_SEARCH_WORKERS="0" if options.toy else "1")
        site.environment.pop("NUMBA_CACHE_DIR", None)
        try:
            measure(site.start(wait=False), 0 if options.toy else options.idle, options.toy)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
