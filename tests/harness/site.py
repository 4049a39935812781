"""A real Cardsite under Daphne, in its own process."""

import hashlib
import json
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import httpx
from django.core.files import locks

from tests.harness import forking
from tests.harness.environment import without_site_settings
from tests.harness.waiting import free_port, is_listening, wait_until

ROOT = Path(__file__).resolve().parents[2]
# As a site's ``command``, this gives it fresh interpreters, as a host would have, and not forks.
MANAGE = [sys.executable, str(ROOT / "manage.py")]

_PREPARE = """
from cardsite.hosting import assets, startup
startup.prepare_database()
assets.collect()
# Or, from the next day on, every site that is copied from this would make a backup.
from django.utils import timezone
from cardsite.models import Installation
Installation.objects.update(backup_made_at=timezone.now())
"""

_IMPORT_THE_SITE = """
import sys, django
from django.conf import settings
from django.utils.module_loading import import_string
django.setup()
import cardsite.urls
for name in settings.MIDDLEWARE:
    import_string(name)
assert "twisted.internet.reactor" not in sys.modules, "The forks would share one event loop."
"""

_MAKE_PLAYERS = """
from django.test import Client
from accounts.models import ApiToken, User
result = []
for name in {names!r}:
    user = User.objects.create_user(name)
    client = Client()
    client.force_login(user)
    result.append([user.pk, name, ApiToken.issue(user), client.session.session_key])
"""


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    token: str
    session: str

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}


class Site:
    def __init__(self, data_dir, *, host="127.0.0.1", command=None, cwd=ROOT, **environment):
        self.data_dir = Path(data_dir)
        self.host = host
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = command or MANAGE
        self._is_forked = command is None
        # Code that a forked command runs first, to put a stand-in in place.
        self.prelude = ""
        self._shell = self._shell_is_for = self._preloaded = None
        self.cwd = cwd
        self.environment = without_site_settings() | {
            "DJANGO_SETTINGS_MODULE": "cardsite.settings",
            "CARDSITE_DATA_DIR": str(data_dir),
            "CARDSITE_BOT_PAUSE_MS": "50",
            "PYTHONUNBUFFERED": "1",
            **environment,
        }
        self.process = None
        self._log = tempfile.NamedTemporaryFile(suffix=".log")  # noqa: SIM115

    @cached_property
    def http(self):
        # It speaks plain HTTP, and loading the certificates would take longer than most tests.
        return httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def preload(self):
        """For a site that is to start many times: imports its code once, with today's settings."""
        start = partial(forking.with_libraries().start, **self._place)
        self._preloaded = forking.Forker(_IMPORT_THE_SITE, start)

    def start(self, *flags, wait=True):
        arguments = ["serve", "--host", self.host, "--port", self.port, *flags]
        self.process = self._command(arguments, stdout=self._log, stderr=self._log)
        return self.wait() if wait else self

    def wait(self):
        def is_up():
            assert self.process.poll() is None, self.log
            return is_listening(self.port)

        wait_until(is_up, 120, "the server to start")
        self.http.get("/healthz")
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            try:
                self.process.wait(60)
            finally:
                self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def run(self, *arguments, check=True, stdin=None):
        """Runs a `cardsite` command on this site's data."""
        done = _finish(partial(self._command, arguments, stdin=stdin))
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """Runs code against this site's database, and returns what it left in ``result``."""
        script = f"result = None\n{code}\nimport json\nprint(json.dumps(result))"
        if self._is_forked:
            done = _finish(partial(self._django().start, script, **self._place))
        else:
            done = self.run("shell", "--no-imports", "-c", f"exec({script!r}, {{}})")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    def script(self, code):
        """Runs code in a process that has not set Django up, and returns what it printed."""
        done = _finish(partial(forking.with_libraries().start, code, **self._place))
        assert done.returncode == 0, done.stderr
        return done.stdout

    def players(self, *names):
        """Makes accounts, each with a token and a login."""
        return [Player(*row) for row in self.python(_MAKE_PLAYERS.format(names=names))]

    def api(self, player, method, path, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.http.request(
            method, f"/api/v1/{path}", json=body, headers=player.headers | headers
        )

    @property
    def _place(self):
        return {"env": self.environment, "cwd": self.cwd}

    def _command(self, arguments, **streams):
        command = [*self.command, *map(str, arguments)]
        if not self._is_forked:
            return subprocess.Popen(command, **self._place, **streams)
        code = f"import sys, cardsite.cli; sys.argv = {command[1:]!r}; cardsite.cli.main()"
        code = f"{self.prelude}\n{code}"
        return (self._preloaded or forking.with_libraries()).start(code, **self._place, **streams)

    def _django(self):
        """Django boots once for a site, and again only if its settings have changed."""
        if self._shell_is_for != self._settings():
            start = partial(forking.with_libraries().start, **self._place)
            self._shell = forking.Forker("import django; django.setup()", start)
            self._shell.start("", **self._place).wait()  # It may have made the key.
            self._shell_is_for = self._settings()
        return self._shell

    def _settings(self):
        key = Path(self.environment["CARDSITE_DATA_DIR"], "secret_key")
        return dict(self.environment), key.exists() and key.read_text()


def copy_prepared_data(folder):
    """Fills a data folder as a first start would, from one that is kept between runs."""
    kept = ROOT / ".site_cache"
    kept.mkdir(exist_ok=True)
    stamp, digest = kept / "prepared-from", _digest_of_sources()
    with (kept / "tests.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != digest:
            for path in kept.glob("*.sqlite3*"):
                path.unlink()
            Site(kept).python(_PREPARE)
            stamp.write_text(digest)
        Path(folder).mkdir(exist_ok=True)
        for path in [kept / "secret_key", *kept.glob("*.sqlite3*")]:
            shutil.copy(path, folder)
    Path(folder, "static").symlink_to(kept / "static")
    return folder


def _digest_of_sources():
    """Of all that a prepared folder depends on. Its last backup must be recent, too."""
    patterns = "[a-z]*/**/migrations/*.py", "[a-z]*/**/static/**/*.*", "requirements.lock"
    files = {path for each in patterns for path in ROOT.glob(each)}
    times = sorted((str(path), path.stat().st_mtime) for path in files)
    return hashlib.sha256(repr([times, time.time() // 3600]).encode()).hexdigest()


def _finish(start):
    scratch = partial(tempfile.TemporaryFile, "w+")
    with scratch() as stdout, scratch() as stderr:
        process = start(stdout=stdout, stderr=stderr)
        try:
            process.wait(180)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess([], process.returncode, stdout.read(), stderr.read())
