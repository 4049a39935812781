"""A search worker: a process that runs the pickled jobs on its standard input, one at a time.

``multiprocessing`` would keep a tracker process beside the workers, and cannot end one job.
This module is also the worker's program, so it imports nothing of Django.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    def __init__(self, niceness: int, numba_cache: Path) -> None:
        environment = {"NUMBA_CACHE_DIR": str(numba_cache), **os.environ}
        environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Ctrl-C is for the server, which then ends its workers.
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Callable[[], T], timeout: float | None = None) -> T:
        """Raises the job's error, ``BrokenExecutor`` if the process dies, or ``TimeoutError``."""
        assert self._process.stdin
        assert self._process.stdout
        request = pickle.dumps(job)
        began_at = time.monotonic()
        watchdog = threading.Timer(timeout or 0, self.kill)
        if timeout:
            watchdog.start()
        try:
            self._process.stdin.write(request)
            self._process.stdin.flush()
            result, error = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.kill()
            if timeout and time.monotonic() - began_at >= timeout:
                raise TimeoutError from None
            raise BrokenExecutor("The search's process was killed.") from None
        finally:
            watchdog.cancel()
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # Closes the pipes.
            pass


def main() -> None:
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: queue.SimpleQueue[Callable[[], Any]] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=[jobs], daemon=True).start()
    while True:
        job = jobs.get()
        reply: tuple[Any, Exception | None]
        try:
            reply = job(), None
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = None, error
        try:
            replies.write(pickle.dumps(reply))
            replies.flush()
        except BrokenPipeError:
            os._exit(0)


def _read_jobs(jobs: queue.SimpleQueue[Callable[[], Any]]) -> None:
    """In a thread, so that a worker ends in mid-job too when its server is killed."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    except (EOFError, pickle.UnpicklingError):
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)


if __name__ == "__main__":
    main()
