"""Search lanes, with real processes that fail, die and are stopped."""

import asyncio
import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import psutil
import pytest

from cards_core import Refusal
from cards_core.doudizhu import IllegalPlay, classify
from cardsite.live import compute
from cardsite.live.compute import Lane
from tests.harness.site import ROOT
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.slow

SERVER = """
import os, sys, time
from cardsite.live import compute
print(compute.live.submit(os.getpid).result(), flush=True)
jobs = [compute.live.submit(time.sleep, 600) for _ in range(9)]
jobs[-1].cancel()
compute.background.submit(time.sleep, 600)  # Its process is still starting.
print(flush=True)
sys.stdin.read()
compute.stop()
"""


@pytest.fixture
def lane():
    opened = Lane(niceness=0, backlog=8, idle_seconds=60)
    yield opened
    opened.stop()


def test_a_job_runs_in_another_process_and_its_error_comes_back_whole(lane):
    worker = lane.submit(os.getpid).result()
    assert worker != os.getpid()
    with pytest.raises(IllegalPlay) as raised:
        lane.submit(classify, "3X").result()
    assert (raised.value.code, raised.value.params) == ("unknown_rank", {"rank": "X"})
    assert "in count_ranks" in raised.value.__notes__[0]
    assert lane.submit(os.getpid).result() == worker


def test_a_killed_worker_costs_only_its_own_job_though_another_was_cancelled(lane):
    worker = psutil.Process(lane.submit(os.getpid).result())
    doomed = lane.submit(os._exit, 1)
    waiting = [lane.submit(abs, -number) for number in range(6)]
    assert waiting.pop(4).cancel()
    assert isinstance(doomed.exception(20), BrokenExecutor)
    assert [job.result(20) for job in waiting] == [0, 1, 2, 3, 5]
    assert not worker.is_running()


def test_a_worker_that_was_killed_while_idle_costs_no_job(lane):
    worker = psutil.Process(lane.submit(os.getpid).result())
    worker.kill()
    wait_until(lambda: worker.status() == psutil.STATUS_ZOMBIE and worker.num_threads() == 1)
    assert lane.submit(abs, -1).result(20) == 1


def test_an_idle_worker_ends_and_the_next_job_starts_another():
    lane = Lane(niceness=0, backlog=8, idle_seconds=0.2)
    worker = lane.submit(os.getpid).result()
    wait_until(lambda: not psutil.pid_exists(worker))
    assert lane.submit(os.getpid).result(20) != worker
    lane.stop()


def test_one_user_cannot_fill_a_lane(lane):
    for _ in range(compute.JOBS_PER_USER):
        lane.schedule(partial(time.sleep, 0.1), user_id=1)
    with pytest.raises(Refusal, match="busy"):
        lane.ask(1, abs, -1)
    assert lane.ask(2, abs, -2) == 2
    assert lane.ask(1, abs, -1) == 1


def test_only_a_search_without_a_budget_waits_for_the_bots_to_compile(lane, monkeypatch):
    monkeypatch.setattr(compute, "live", lane)
    monkeypatch.setattr(compute, "_warm", set())
    lane.preloads.append(partial(time.sleep, 0.1))
    assert asyncio.run(compute.search(partial(abs, -1), 1)) is None
    assert asyncio.run(compute.search(partial(abs, -1), None)) == 1


def test_loading_counts_against_no_budget(lane, monkeypatch):
    lane.preloads.append(partial(time.sleep, 1.2))
    monkeypatch.setattr(compute, "live", lane)
    monkeypatch.setattr(compute, "_warm", set(lane.preloads))
    assert asyncio.run(compute.search(partial(abs, -1), 1)) == 1
    with pytest.raises(TimeoutError):
        asyncio.run(compute.search(partial(time.sleep, 600), 0.1))


def test_a_full_lane_refuses_until_a_job_is_cancelled(lane):
    jobs = [lane.submit(time.sleep, 600) for _ in range(8)]
    with pytest.raises(Refusal, match="busy"):
        lane.submit(abs, -1)
    assert jobs[-1].cancel()
    assert not lane.submit(abs, -1).done()


def test_what_a_person_waits_for_goes_before_a_full_queue_of_what_can_wait(lane):
    patient = [lane.schedule(time.monotonic, can_wait=True) for _ in range(8)]
    urgent = lane.submit(time.monotonic)
    # The first may have begun.
    assert urgent.result(20) < min(job.result(20) for job in patient[1:])


def test_an_overdue_job_is_ended_and_frees_its_worker(lane):
    overdue = lane.schedule(partial(time.sleep, 600), timeout=0.1)
    assert lane.submit(abs, -1).result(20) == 1
    assert isinstance(overdue.exception(0), TimeoutError)


def test_a_stop_answers_every_job_and_refuses_more(lane):
    jobs = [lane.submit(time.sleep, 600) for _ in range(3)]
    lane.stop()
    assert all(isinstance(job.exception(20), BrokenExecutor) for job in jobs)
    with pytest.raises(Refusal, match="busy"):
        lane.submit(abs, -1)


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_server_that_ends_in_mid_search_says_nothing_and_leaves_no_worker(is_killed):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", SERVER], cwd=ROOT, text=True, **pipes) as server:
        assert int(server.stdout.readline()) != server.pid
        server.stdout.readline()
        if is_killed:
            time.sleep(0.5)
            server.kill()
        # The workers share these pipes, which therefore end only once every worker has.
        output, errors = server.communicate(timeout=20)
    assert (output, errors) == ("", "")
