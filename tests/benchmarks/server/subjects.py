"""Starts each server that is measured, with its rooms ready to connect."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from tests.benchmarks.server.load import Room
from tests.benchmarks.server.seats import BoardgameSeat, CardsiteSeat, EchoSeat
from tests.harness.environment import NUMBA_CACHE
from tests.harness.services import Postgres, Redis
from tests.harness.site import ROOT, Site, copy_prepared_data
from tests.harness.waiting import free_port, is_listening, wait_until

PEER = Path(__file__).parent / "boardgame"
# Enough to reach any point of a deal.
DEAL_MOVES = 50


@dataclass
class Subject:
    process: psutil.Process
    rooms: list[Room]
    # PostgreSQL and Redis.
    services: list[psutil.Process] = field(default_factory=list)
    site: Site | None = None
    warm_up_moves: int = DEAL_MOVES

    def start_again(self):
        """After ``site.stop()``."""
        self.process = psutil.Process(self.site.start().process.pid)

    def cpu(self):
        """The seconds that the server has used, and that its services have."""
        return cpu_of([self.process]), cpu_of(
            each for service in self.services for each in [service, *service.children()]
        )


def cpu_of(processes):
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


@contextmanager
def echo(count):
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-v", "0", "-p", str(port)]
    with _running([*command, "tests.benchmarks.server.echo:application"], port) as process:
        rooms = [Room([EchoSeat(port, room, seat) for seat in range(3)]) for room in range(count)]
        yield Subject(process, rooms, warm_up_moves=3)


@contextmanager
def boardgame(count):
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=PEER, check=True)
    port = free_port()
    with _running(["node", str(PEER / "server.js"), str(port)], port) as process:
        rooms = [Room([BoardgameSeat(port, room, n) for n in range(3)]) for room in range(count)]
        yield Subject(process, rooms)


@contextmanager
def sqlite(count, services=(), *, cookies=False, **environment):
    with tempfile.TemporaryDirectory() as folder:
        # People's rooms need no bots, which would be compiling meanwhile.
        environment.setdefault("CARDSITE_SEARCH_WORKERS", "0")
        site = Site(copy_prepared_data(folder), NUMBA_CACHE_DIR=NUMBA_CACHE, **environment)
        if services:
            site.python("from cardsite.hosting import startup; startup.prepare_database()")
        fill(site, "put_off_backup")
        rooms = open_rooms(site, CardsiteSeat, count, cookies=cookies)
        try:
            yield Subject(psutil.Process(site.start().process.pid), rooms, list(services), site)
        finally:
            site.stop()
    assert "Traceback" not in site.log, site.log


@contextmanager
def postgresql(count):
    with ExitStack() as stack:
        postgres, redis = Postgres().start(), Redis().start()
        stack.callback(postgres.remove)
        stack.callback(redis.stop)
        postmaster = int((postgres.folder / "data/postmaster.pid").read_text().split()[0])
        services = map(psutil.Process, [postmaster, redis.process.pid])
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        yield stack.enter_context(sqlite(count, services, **urls))


def open_rooms(site, seat, count, bots=0, cookies=False):
    opened = fill(site, "open_rooms", count, bots, cookies)
    return [Room([seat(site.port, code, each) for each in logins]) for code, logins in opened]


def fill(site, function, *arguments):
    """Calls a function of ``filling`` in the site."""
    return site.python(
        f"from tests.benchmarks.server import filling\nresult = filling.{function}(*{arguments!r})"
    )


def allow_many_sockets():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))


def wait_for_compiling(process):
    def is_idle():
        before = cpu_of(process.children()), process.children()
        time.sleep(0.5)
        return before == (cpu_of(process.children()), process.children())

    wait_until(is_idle, 600, "the bots to compile")


@contextmanager
def _running(command, port):
    environment = os.environ | {"NODE_ENV": "production"}
    process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL)
    try:
        wait_until(lambda: is_listening(port), 120, command[0])
        yield psutil.Process(process.pid)
    finally:
        process.kill()
        process.wait()
